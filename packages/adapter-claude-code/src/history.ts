import { basename, join } from "node:path";
import {
  type AdapterEvent,
  contentText,
  filesIn,
  type HistoryEvent,
  type Host,
  jsonLines,
  lastBranch,
  type SessionInfo,
  sessionsInFiles,
} from "@anyagent/core/adapter";
import { turnParser } from "./events.js";
import type { AssistantLine, ToolDetails, UserLine } from "./messages.js";
import { claudeHome } from "./settings.js";
import { answerTool } from "./tools.js";

// No request lists or reads sessions, so their files are read: one row of JSON to a line.

type Row = {
  uuid?: string;
  parentUuid?: string | null;
  /** After a compaction, the row that came before it. */
  logicalParentUuid?: string;
  isSidechain?: boolean;
  cwd?: string;
} & (
  | AssistantLine
  | (UserLine & { isMeta?: boolean; isCompactSummary?: boolean; toolUseResult?: ToolDetails })
  | { type: "system"; subtype: "compact_boundary" }
  | { type: "attachment"; attachment: { type: string; commandMode?: string; prompt?: unknown } }
);

export const projects = (host: Host) => join(claudeHome(host), "projects");

const ownNotice = /^(<(local-command-|bash-|task-notification)|\[Request interrupted)/;
const command =
  /^(?=<command-).*?<command-name>(.*?)<\/command-name>(?:.*<command-args>(.*)<\/command-args>)?/s;

/** What the user wrote, if the row is that and not a tool's result or a notice. */
function promptIn(row: Row): string | undefined {
  if (row.type !== "user" || row.isMeta || row.isCompactSummary || row.isSidechain)
    return undefined;
  const { content } = row.message;
  if (typeof content !== "string" && content.some(({ type }) => type === "tool_result"))
    return undefined;
  const text = contentText(content);
  const [, name, args = ""] = command.exec(text) ?? [];
  // A change of model and a compaction leave these, also when nobody typed them.
  if (ownNotice.test(text) || name === "/model" || name === "/compact") return undefined;
  return name ? `${name} ${args}`.trim() : text;
}

function lastTitle(text: string, type: string, field: string): string | undefined {
  const start = text.lastIndexOf(`{"type":"${type}"`);
  const [row] = start < 0 ? [] : jsonLines<Record<string, string>>(text.slice(start));
  return row?.[field];
}

function describe(text: string, path: string) {
  for (const row of jsonLines<Row>(text)) {
    const prompt = promptIn(row);
    if (prompt === undefined || !row.cwd) continue;
    const title =
      lastTitle(text, "custom-title", "customTitle") ??
      lastTitle(text, "ai-title", "aiTitle") ??
      prompt;
    return { id: basename(path, ".jsonl"), title, cwd: row.cwd };
  }
  return undefined;
}

// A longer name is cut, and gets a hash.
export const longestWholeName = 120;

export const projectName = (host: Host) =>
  (host.realPath(host.cwd) ?? host.cwd).normalize().replace(/[^a-zA-Z0-9]/g, "-");

export async function sessions(host: Host, limit: number): Promise<SessionInfo[]> {
  const own = projectName(host);
  const paths = host
    .list(projects(host))
    .filter((name) => name.slice(0, longestWholeName) === own.slice(0, longestWholeName))
    .flatMap((name) => filesIn(host, join(projects(host), name), ".jsonl"));
  return sessionsInFiles(host, paths, limit, describe);
}

/** Each turn's rows. A rewind leaves turns in the file that the conversation no longer has. */
function liveTurns(rows: Row[]): { text: string; rows: Row[] }[] {
  const branch = lastBranch(
    rows,
    (row) => row.uuid,
    (row) => row.parentUuid ?? row.logicalParentUuid,
  );
  const [ancestors, [oldest]] = [new Set(branch), branch];
  const turns: { text: string; rows: Row[]; isLive: boolean }[] = [];
  // Nothing is known to be rewound before a break in the chain.
  let isInChain = !oldest?.parentUuid;
  for (const row of rows) {
    isInChain ||= row === oldest;
    const text = promptIn(row);
    if (text === undefined) turns.at(-1)?.rows.push(row);
    else turns.push({ text, rows: [], isLive: !isInChain || ancestors.has(row) });
  }
  return turns.filter(({ isLive }) => isLive);
}

function* eventsOf(rows: Row[]): Generator<AdapterEvent> {
  const parse = turnParser();
  let json: unknown;
  let hasEnded = false;
  for (const row of rows) {
    if (row.type === "attachment") {
      const { type, commandMode, prompt } = row.attachment;
      if (type === "queued_command" && commandMode === "prompt")
        yield { type: "steer", text: contentText(prompt) };
      continue;
    }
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
  const rows = [...jsonLines<Row>(host.readText(path))].filter(
    (row) => row.uuid && !row.isSidechain,
  );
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
