import type { AgentEvent, FileDiff, ToolCall } from "../../protocol/events.js";
import { isRecord, mapValues } from "../../protocol/values.js";
import type { Secrets } from "./secrets.js";

type Piece = Extract<AgentEvent, { type: "text-delta" | "reasoning-delta" | "tool-output" }>;

/** Names the stream of text that a piece belongs to. */
const streamOf = (piece: Piece) =>
  piece.type === "tool-output" ? `call ${piece.callId}` : piece.type;

const envFile = /(^|[\\/])\.env(\.(?!example$|sample$|template$)[^\\/]+)?$/;
/** A line of a diff that shows what the file had, and the name of its variable if it has one. */
const oldLine = /^( +|< |-(?!-- (?:"?a\/|\/)))((?:export )?\w+=(?=[^=\n]))?.+$/gm;

/** A diff shows lines that the model never read, and those of a `.env` file are secrets. */
const withoutOldValues = (change: FileDiff): FileDiff =>
  envFile.test(change.path)
    ? { ...change, diff: change.diff.replace(oldLine, "$1$2[redacted]") }
    : change;

const withSafeDiffs = <Call extends ToolCall>(call: Call): Call =>
  call.changes ? { ...call, changes: call.changes.map(withoutOldValues) } : call;

/** Hides secrets in a stream of events, also one that is split between two pieces. */
export class EventRedactor {
  /** The end of each stream, while it may be the start of a secret. */
  readonly #held = new Map<string, Piece>();

  constructor(private readonly secrets: Secrets) {}

  take(event: AgentEvent): AgentEvent[] {
    switch (event.type) {
      case "text-delta":
      case "reasoning-delta":
      case "tool-output": {
        const held = this.#held.get(streamOf(event))?.text;
        const text = (held ?? "") + event.text;
        const end = this.#safeLength(text);
        if (!held && end === text.length) return this.#hidden(event);
        this.#held.set(streamOf(event), { ...event, text: text.slice(end) });
        return this.#hidden({ ...event, text: text.slice(0, end) });
      }
      case "text-discard": {
        const held = this.#held.get("text-delta")?.text ?? "";
        const left = held.slice(0, Math.max(0, held.length - event.text.length));
        this.#held.set("text-delta", { type: "text-delta", text: left });
        const sent = event.text.slice(0, Math.max(0, event.text.length - held.length));
        return sent ? [{ ...event, text: this.secrets.hide(sent) }] : [];
      }
      case "json-partial":
        return [{ ...event, value: this.#withoutOpenEnd(this.secrets.hideIn(event.value)) }];
      case "tool-result":
        return [...this.flush([`call ${event.callId}`]), this.secrets.hideIn(event)];
      case "tool-call":
        return this.#afterMessage(withSafeDiffs(event));
      case "approval-request":
        return this.#afterMessage({ ...event, call: withSafeDiffs(event.call) });
      case "question":
      case "steer":
      case "schema-retry":
      case "check-start":
      case "files-restored":
        return this.#afterMessage(event);
      default:
        return [...(event.type === "done" ? this.flush() : []), this.secrets.hideIn(event)];
    }
  }

  flush(streams = [...this.#held.keys()]): AgentEvent[] {
    return streams.flatMap((stream) => {
      const piece = this.#held.get(stream);
      this.#held.delete(stream);
      return piece ? this.#hidden(piece) : [];
    });
  }

  /** The model's message has ended, so none of it is held back any longer. */
  #afterMessage(event: AgentEvent): AgentEvent[] {
    return [...this.flush(["reasoning-delta", "text-delta"]), this.secrets.hideIn(event)];
  }

  /** Only the last string of a partial value can still be growing. */
  #withoutOpenEnd(value: unknown): unknown {
    if (typeof value === "string") return value.slice(0, this.secrets.unfinishedAt(value));
    if (Array.isArray(value))
      return [...value.slice(0, -1), ...value.slice(-1).map((last) => this.#withoutOpenEnd(last))];
    // An object keeps its fields in order, unless their names are numbers.
    if (!isRecord(value)) return value;
    const last = Object.keys(value).at(-1);
    return mapValues(value, (field, name) =>
      name === last || /^\d+$/.test(name) ? this.#withoutOpenEnd(field) : field,
    );
  }

  /** The start of one secret may lie inside another, which must not be cut there. */
  #safeLength(text: string): number {
    const { hide } = this.secrets;
    const end = this.secrets.unfinishedAt(text);
    if (end === text.length) return end;
    return hide(text.slice(0, end)) + hide(text.slice(end)) === hide(text) ? end : 0;
  }

  #hidden(piece: Piece): AgentEvent[] {
    const text = this.secrets.hide(piece.text);
    return text ? [text === piece.text ? piece : { ...piece, text }] : [];
  }
}
