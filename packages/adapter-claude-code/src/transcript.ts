import { contentText } from "@anyagent/core/adapter";
import type { AssistantLine, ToolDetails, UserLine } from "./messages.js";

// No request lists or reads sessions, so their files are read: one row of JSON to a line.

export type Row = {
  uuid?: string;
  parentUuid?: string | null;
  isSidechain?: boolean;
  cwd?: string;
} & (
  | (AssistantLine & { message: { model?: string } })
  | (UserLine & {
      isMeta?: boolean;
      isCompactSummary?: boolean;
      /** The prompt was sent as plain text, so it is no command and no notice, whatever it says. */
      queueSkipSlashCommands?: boolean;
      toolUseResult?: ToolDetails;
    })
  | { type: "system"; subtype: "compact_boundary" }
  | { type: "attachment"; attachment: { type: string; commandMode?: string; prompt?: unknown } }
);

// Claude saves a message that came too late to join a reply as it saves a prompt, under our id for it.
const steerEnding = "57ee57ee";
export const asSteerId = (uuid: string) => uuid.slice(0, -steerEnding.length) + steerEnding;
export const isSteer = (row: Row) => row.uuid?.endsWith(steerEnding) ?? false;

const ownNotice = /^(<(local-command-|bash-|task-notification)|\[Request interrupted)/;
const command =
  /^(?=<command-).*?<command-name>(.*?)<\/command-name>(?:.*<command-args>(.*)<\/command-args>)?/s;
const editorContext = /^<(ide_\w+|system-reminder|browser_instruction)>.*<\/\1>\s*$/s;

/** An editor sends what it has open in blocks of their own, ahead of the one that the user typed. */
function typedText(content: UserLine["message"]["content"]): string {
  if (typeof content === "string") return content;
  const texts = content.map((block) => contentText([block])).filter(Boolean);
  return texts.filter((text, n) => n === texts.length - 1 || !editorContext.test(text)).join("\n");
}

/** What the user wrote, if the row is that and not a tool's result or a notice. */
export function promptIn(row: Row): string | undefined {
  if (row.type !== "user" || row.isMeta || row.isCompactSummary || row.isSidechain)
    return undefined;
  const { content } = row.message;
  if (typeof content !== "string" && content.some(({ type }) => type === "tool_result"))
    return undefined;
  const text = typedText(content);
  if (row.queueSkipSlashCommands) return text;
  const [, name, args = ""] = command.exec(text) ?? [];
  // A change of model and a compaction leave these, also when nobody typed them.
  if (ownNotice.test(text) || name === "/model" || name === "/compact") return undefined;
  return name ? `${name} ${args}`.trim() : text;
}

interface SavedTurn {
  text: string;
  rows: Row[];
  /** The turn that it continues. */
  before?: SavedTurn;
  /** The message that it follows. Two turns that follow the same one are two branches. */
  after: string;
}

/**
 * The turns that the conversation has. A rewind leaves others in the file, on a branch of their own.
 * The chain of parents cannot say more than that: a compaction breaks it, and may even loop it.
 */
export function liveTurns(rows: Row[]): SavedTurn[] {
  const turns: SavedTurn[] = [];
  const places = new Map<string, { turn?: SavedTurn; lastMessage: string }>();
  let latest: SavedTurn | undefined;
  for (const row of rows) {
    // A second compaction can write earlier rows again.
    if (!row.uuid || row.isSidechain || places.has(row.uuid)) continue;
    const parent = places.get(row.parentUuid ?? "");
    const isFirst = row.parentUuid === null && row.type !== "system";
    const after = parent?.lastMessage ?? (isFirst ? "" : row.uuid);
    const text = latest && isSteer(row) ? undefined : promptIn(row);
    latest = parent?.turn ?? latest;
    if (text === undefined) latest?.rows.push(row);
    else {
      latest = { text, rows: [], before: parent?.turn, after };
      turns.push(latest);
    }
    const isMessage = row.type === "user" || row.type === "assistant";
    places.set(row.uuid, { turn: latest, lastMessage: isMessage ? row.uuid : after });
  }
  const chosen = new Map(turns.map((turn) => [turn.after, turn]));
  for (let turn = latest; turn; turn = turn.before) chosen.set(turn.after, turn);
  const live = new Set<SavedTurn>();
  for (const turn of turns)
    if (chosen.get(turn.after) === turn && (!turn.before || live.has(turn.before))) live.add(turn);
  return [...live];
}
