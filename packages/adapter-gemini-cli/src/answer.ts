import { join } from "node:path";
import {
  type AdapterEvent,
  findFlag,
  type Host,
  parseJson,
  type Settings,
  valueAt,
} from "@anyagent/core/adapter";
import { setting, systemFolder, userFolder } from "./settings.js";

interface Chunk {
  candidates?: {
    finishReason?: string;
    content?: { parts?: { text?: string; thought?: boolean; functionCall?: unknown }[] };
  }[];
}

const keyMethods: unknown[] = [undefined, "gemini-api-key", "vertex-ai", "gateway"];

/**
 * The file for `--record-responses`, the one place where the CLI tells why the model stopped. With
 * a Google sign-in there is none: the flag would hide the account's admin settings from the CLI.
 */
export function responsesFile(settings: Settings, host: Host): string | undefined {
  const methods = [systemFolder(host), userFolder(host), join(host.cwd, ".gemini")].map((folder) =>
    setting(host, folder, ["security", "auth", "selectedType"]),
  );
  const hasOtherSettings =
    host.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || host.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH;
  if (hasOtherSettings || !methods.every((method) => keyMethods.includes(method))) return undefined;
  return findFlag(settings, "--record-responses")
    ? undefined
    : host.tempFile("responses.jsonl", "");
}

/** Why the model stopped the latest of these recorded replies that had this text. */
export function stopReasonIn(recorded: string, text: string): string | undefined {
  for (const line of recorded.split("\n").reverse()) {
    const chunks = valueAt(parseJson(line), "response");
    if (!Array.isArray(chunks)) continue;
    const candidates = chunks.flatMap((chunk: Chunk) => chunk.candidates?.[0] ?? []);
    const parts = candidates.flatMap(({ content }) => content?.parts ?? []);
    if (parts.map((part) => (part.thought ? "" : (part.text ?? ""))).join("") !== text) continue;
    if (parts.some(({ functionCall }) => functionCall)) return "tool_use";
    const reason = candidates.find(({ finishReason }) => finishReason)?.finishReason;
    return reason ?? (text ? "incomplete" : undefined);
  }
  return undefined;
}

/** A reply's text as the CLI saves it. */
const asSaved = (text: string) =>
  text
    .replace(/[\u200B-\u200F\uFEFF]/g, "")
    .replace(/<!--.*?-->/gs, "")
    .trim();

/**
 * Finds where one turn's replies begin and end. ACP marks only their ends, with a `usage_update`,
 * and says nothing of a call to a tool that is off.
 */
export class Replies {
  #state: "awaited" | "open" | "ended" = "awaited";
  #pieces: string[] = [];

  constructor(private readonly stopReasonOf: (text: string) => string | undefined) {}

  get #text(): string {
    return this.#pieces.join("");
  }

  /** The CLI ended the turn without asking the model, as it does only for a hook or a command. */
  get isAwaited(): boolean {
    return this.#state === "awaited";
  }

  get stopReason(): string | undefined {
    return this.isAwaited ? undefined : this.stopReasonOf(this.#text);
  }

  *request(): Generator<AdapterEvent> {
    this.#state = "awaited";
    this.#pieces = [];
    yield { type: "model-request" };
  }

  /** Takes a piece of a reply, and gives the events that must precede it. */
  *hear(text = ""): Generator<AdapterEvent> {
    if (this.#state === "ended") {
      const { stopReason } = this;
      const phase = stopReason === "MAX_TOKENS" ? undefined : "commentary";
      if (this.#text) yield { type: "message-end", stopReason, phase };
      yield* this.request();
    }
    this.#state = "open";
    if (text) this.#pieces.push(text);
  }

  *end(): Generator<AdapterEvent> {
    yield* this.hear();
    this.#state = "ended";
  }

  /** The reply's text was narration for a call. */
  called(): void {
    this.#pieces = [];
  }

  /** Whether the text ends with the reply that the CLI saved. Earlier tries are then withdrawn. */
  *keepOnly(saved = ""): Generator<AdapterEvent, boolean> {
    if (this.#pieces.length === 0) return true;
    const from = (index: number) => this.#pieces.slice(index).join("");
    const start = this.#pieces.findIndex((_, index) => asSaved(from(index)) === asSaved(saved));
    if (start <= 0) return start === 0;
    const text = from(start);
    yield* this.restart();
    yield* this.hear(text);
    yield { type: "text-delta", text };
    return true;
  }

  *restart(): Generator<AdapterEvent> {
    this.#state = "open";
    this.#pieces = [];
    yield { type: "message-discard" };
  }
}
