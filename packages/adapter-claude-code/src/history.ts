import { join } from "node:path";
import {
  type AdapterEvent,
  contentText,
  type HistoryEvent,
  type Host,
} from "@anyagent/core/adapter";
import { turnParser } from "./events.js";
import { projects } from "./sessions.js";
import { answerTool } from "./tools.js";
import { isSteer, liveTurns, promptIn, type Row } from "./transcript.js";

/** What Claude saves in place of a reply or a result that an interrupt has prevented. */
const isFiller = (row: Row) =>
  row.type === "assistant"
    ? row.message.model === "<synthetic>" &&
      contentText(row.message.content) === "No response requested."
    : row.type === "user" && String(row.toolUseResult) === "User rejected tool use";

function steerIn(row: Row): string | undefined {
  if (row.type !== "attachment") return isSteer(row) ? promptIn(row) : undefined;
  const { type, commandMode, prompt } = row.attachment;
  return type === "queued_command" && commandMode === "prompt" ? contentText(prompt) : undefined;
}

function* eventsOf(rows: Row[]): Generator<AdapterEvent> {
  const queued = new Map<string, string>();
  const parse = turnParser({ queued });
  let json: unknown;
  let hasEnded = false;
  for (const row of rows.filter((each) => !isFiller(each))) {
    const steer = steerIn(row);
    if (steer !== undefined) {
      queued.set("", steer);
      yield* parse({ type: "command_lifecycle", state: "started", command_uuid: "" }) ?? [];
      hasEnded = false;
    }
    if (row.type === "attachment") continue;
    if (row.type === "assistant") {
      const [block] = row.message.content;
      if (block?.type === "thinking") yield { type: "reasoning-delta", text: block.thinking };
      if (block?.type === "tool_use" && block.name === answerTool) json = block.input;
      hasEnded =
        !row.error &&
        (json !== undefined || !["tool_use", null].includes(row.message.stop_reason ?? null));
    }
    yield* parse(row.type === "user" ? { ...row, tool_use_result: row.toolUseResult } : row) ?? [];
  }
  const result = json === undefined ? undefined : JSON.stringify(json);
  if (hasEnded)
    yield* parse({
      type: "result",
      subtype: "success",
      is_error: false,
      structured_output: json,
      result,
    }) ?? [];
}

/** The text that each write found in its file, by the call's id. */
function originalsIn(rows: Row[]): Map<string, string | null | undefined> {
  return new Map(
    rows.flatMap((row) => {
      const [block] = row.type === "user" ? row.message.content : [];
      const isResult =
        row.type === "user" && typeof block === "object" && block.type === "tool_result";
      return isResult ? [[block.tool_use_id, row.toolUseResult?.originalFile ?? undefined]] : [];
    }),
  );
}

export async function history(host: Host, id: string): Promise<HistoryEvent[] | undefined> {
  const paths = host.list(projects(host)).map((name) => join(projects(host), name, `${id}.jsonl`));
  const path = /^[\w-]+$/.test(id) && paths.find(host.exists);
  if (!path) return undefined;
  const rows = await host.readRows<Row>(path);
  const originals = originalsIn(rows);
  const withOriginal = (event: AdapterEvent): AdapterEvent =>
    event.type === "tool-call"
      ? {
          ...event,
          edits: event.edits?.map((edit) => ({ ...edit, before: originals.get(event.callId) })),
        }
      : event;
  return liveTurns(rows).flatMap(({ text, rows }) => [
    { type: "prompt", text } as const,
    ...[...eventsOf(rows)].map(withOriginal),
  ]);
}
