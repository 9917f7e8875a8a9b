import { basename } from "node:path";
import {
  type AnyAgentError,
  contentText,
  findInFile,
  type HistoryEvent,
  type Host,
  isSameFolder,
  jsonLines,
  messagePhase,
  type SessionInfo,
} from "@anyagent/core/adapter";
import { askingFolderName } from "./guards.js";
import type { Item, Page, SavedThread, Turn } from "./messages.js";
import { withServer } from "./probes.js";
import { inStartOrder, type RolloutRow, withEndedCommands } from "./rollout.js";
import { Calls } from "./tools.js";

async function allPages<Entry>(pageAt: (cursor?: string) => Promise<Page<Entry>>, most = Infinity) {
  const entries: Entry[] = [];
  let cursor: string | undefined;
  do {
    const { data, nextCursor } = await pageAt(cursor);
    entries.push(...data);
    cursor = nextCursor ?? undefined;
  } while (cursor && entries.length < most);
  return entries;
}

/** A thread that began in the folder of our stricter rules has its project only in its turns. */
function projectOf({ cwd, path }: SavedThread, host: Host): string {
  if (basename(cwd) !== askingFolderName || !path) return cwd;
  const firstTurn = findInFile(host.readExcerpts(path, "start"), (text) =>
    [...jsonLines<RolloutRow>(text)].find(({ type }) => type === "turn_context"),
  );
  return firstTurn?.payload?.cwd ?? cwd;
}

export function sessions(host: Host, limit: number): Promise<SessionInfo[]> {
  const filter = {
    limit: 100,
    sortKey: "updated_at",
    // By default the list hides what `exec` began, and other providers' threads.
    sourceKinds: ["cli", "vscode", "exec", "appServer"],
    modelProviders: [],
  };
  function ifHere(thread: SavedThread): SessionInfo[] {
    const { id, name, preview, updatedAt } = thread;
    const cwd = projectOf(thread, host);
    if (!isSameFolder(host, cwd, host.cwd)) return [];
    return [{ id, title: name || preview, cwd, updatedAt: new Date(updatedAt * 1000) }];
  }
  return withServer(host, (request) =>
    allPages(async (cursor) => {
      const { data, nextCursor } = await request("thread/list", { ...filter, cursor });
      return { data: data.flatMap(ifHere), nextCursor };
    }, limit),
  );
}

function* eventsOf(
  { items, status }: Turn & { items: Item[] },
  threadId: string,
): Generator<HistoryEvent> {
  const calls = new Calls(threadId);
  let hasPrompt = false;
  for (const item of items) {
    if (item.type === "userMessage") {
      yield { type: hasPrompt ? "steer" : "prompt", text: contentText(item.content) };
      hasPrompt = true;
    } else if (item.type === "agentMessage") {
      yield { type: "text-delta", text: item.text };
      yield {
        type: "message-end",
        phase: item.delivery === "async" ? "commentary" : messagePhase(item.phase),
      };
    } else if (item.type === "reasoning")
      yield { type: "reasoning-delta", text: item.summary?.join("\n\n") ?? "" };
    else if (item.type === "contextCompaction") yield { type: "compaction" };
    else if (item.type === "commandExecution" && item.status === "inProgress") {
      yield* calls.start(item, threadId);
      yield { type: "tool-output", callId: item.id, text: item.aggregatedOutput ?? "" };
    } else yield* [...calls.complete(item, threadId), ...calls.overwrites.release(threadId)];
  }
  if (hasPrompt && status === "completed") yield { type: "done", stillRunning: calls.anyIsRunning };
}

export function history(host: Host, threadId: string): Promise<HistoryEvent[] | undefined> {
  const params = { threadId, itemsView: "full", sortDirection: "asc" };
  return withServer(host, async (request) => {
    try {
      const turns = await allPages((cursor) => request("thread/turns/list", { ...params, cursor }));
      const { path } = (await request("thread/read", { threadId })).thread;
      const rollout = path?.endsWith(".jsonl") ? await host.readRows<RolloutRow>(path) : [];
      const whole = withEndedCommands(inStartOrder(turns, rollout), rollout);
      return whole.flatMap((turn) => [...eventsOf(turn, threadId)]);
    } catch (error) {
      if (
        /not (found|loaded)|no rollout|invalid (thread|session) id/i.test(
          (error as AnyAgentError).message,
        )
      )
        return undefined;
      throw error;
    }
  });
}
