import { basename, join } from "node:path";
import {
  expandHome,
  filesIn,
  type HistoryEvent,
  type Host,
  jsonLines,
  lastBranch,
  type SessionInfo,
  sessionsInFiles,
  stringOf,
  type ToolCall,
  unescapeCommand,
  valueAt,
} from "@anyagent/core/adapter";
import { asSeenBy, savedValues, userFolder } from "./settings.js";
import { planIn, toolCall } from "./tools.js";

// No request reads a session, so its file is read: one row of JSON to a line.

interface Part {
  text?: string;
  thought?: boolean;
  functionCall?: { id: string; name: string; args?: ToolCall["input"] };
  functionResponse?: { id: string; response?: { output?: unknown; error?: unknown } };
}

interface Row {
  uuid: string;
  parentUuid?: string | null;
  type: string;
  subtype?: string;
  cwd: string;
  message?: { parts?: Part[] };
  toolCallResult?: { status?: string; resultDisplay?: unknown };
  systemPayload?: { customTitle?: string };
}

export function projects(host: Host): string {
  const chosen = host.env.QWEN_RUNTIME_DIR || savedValues(host, "advanced.runtimeOutputDir").at(-1);
  const root = typeof chosen === "string" ? expandHome(chosen, host.home) : userFolder(host);
  return join(root, "projects");
}

/** Each project's folder. A run that ignores the project's settings may save in another place. */
function projectFolders(host: Host): string[] {
  const roots = new Set([projects(host), projects(asSeenBy({ trustProject: false }, host))]);
  return [...roots].flatMap((root) => host.list(root).map((name) => join(root, name)));
}

function promptIn({ type, subtype, message }: Row): string | undefined {
  if (type !== "user" || subtype) return undefined;
  return message?.parts && unescapeCommand(message.parts.map(({ text = "" }) => text).join(""));
}

function describe(text: string, path: string) {
  const rows = [...jsonLines<Row>(text)];
  const first = rows.find(promptIn);
  const title = rows.flatMap((row) => row.systemPayload?.customTitle ?? []).at(-1);
  return (
    first && { id: basename(path, ".jsonl"), cwd: first.cwd, title: title ?? promptIn(first) ?? "" }
  );
}

export async function sessions(host: Host, limit: number): Promise<SessionInfo[]> {
  const flat = (path: string) => path.replace(/[^a-zA-Z0-9]/g, "-").toLowerCase();
  const own = [host.cwd, host.realPath(host.cwd) ?? ""].map(flat);
  const paths = projectFolders(host)
    .filter((folder) => own.includes(basename(folder).toLowerCase()))
    .flatMap((folder) => filesIn(host, join(folder, "chats"), ".jsonl"));
  return sessionsInFiles(host, paths, limit, describe);
}

const cancelled = "[Operation Cancelled] Reason: ";
const stopped =
  /User intentionally cancelled|Request aborted$|The host could not present the required/;

function* partEvents(
  { text, thought, functionCall: call, functionResponse: result }: Part,
  { status, resultDisplay }: Row["toolCallResult"] = {},
): Generator<HistoryEvent> {
  if (text) yield { type: thought ? "reasoning-delta" : "text-delta", text };
  if (call) {
    const shared = toolCall(call.id, call.name, call.args ?? {});
    yield* [{ type: "tool-call", ...shared } as const, ...planIn(shared)];
  }
  if (result) {
    const { output = "", error } = result.response ?? {};
    const told = String(error ?? output);
    if (status === "cancelled" && stopped.test(told)) return;
    const denied = told.startsWith(cancelled);
    // Live, it gives what it shows the user, if that is text, and else what it tells the model.
    const shown = stringOf(resultDisplay) ?? stringOf(valueAt(resultDisplay, "text"));
    yield {
      type: "tool-result",
      callId: result.id,
      output: denied ? told.slice(cancelled.length) : shown || told,
      isError: error !== undefined,
      denied,
    };
  }
}

function* eventsOf(rows: Row[]): Generator<HistoryEvent> {
  let hasAnswer = false;
  let repliesInARow = 0;
  for (const row of rows) {
    if (row.type !== "system") repliesInARow = row.type === "assistant" ? repliesInARow + 1 : 0;
    // After a reply that the token limit cut, it starts again with a higher one, and only then goes on.
    if (row.type === "assistant" && repliesInARow === 2 && hasAnswer)
      yield { type: "message-discard" };
    const [text, parts = []] = [promptIn(row), row.message?.parts];
    if (row.subtype === "chat_compression") yield { type: "compaction" };
    // A notice, such as that a subagent is done, starts another reply.
    if (row.type === "user" && hasAnswer)
      yield text === undefined ? { type: "message-end", phase: "commentary" } : { type: "done" };
    if (text !== undefined) yield { type: "prompt", text };
    else if (row.type === "assistant" || row.type === "tool_result")
      yield* parts.flatMap((part) => [...partEvents(part, row.toolCallResult)]);
    else continue;
    hasAnswer = row.type === "assistant" && !parts.some((part) => part.functionCall);
  }
  if (hasAnswer) yield { type: "done" };
}

export function sessionFile(host: Host, id: string): string | undefined {
  const paths = projectFolders(host).map((folder) => join(folder, "chats", `${id}.jsonl`));
  return /^[\w-]+$/.test(id) ? paths.find(host.exists) : undefined;
}

export async function history(host: Host, id: string): Promise<HistoryEvent[] | undefined> {
  const path = sessionFile(host, id);
  if (!path) return undefined;
  const rows = await host.readRows<Row>(path);
  return [
    ...eventsOf(
      lastBranch(
        rows,
        (row) => row.uuid,
        (row) => row.parentUuid,
      ),
    ),
  ];
}
