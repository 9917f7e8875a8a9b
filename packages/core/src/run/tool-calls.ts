import { resolve } from "node:path";
import type { Adapter } from "../contract/adapter.js";
import type { FileChange, ToolCall } from "../contract/events.js";
import { statSync } from "../process/node-modules.js";

// File times come from a coarser clock than Date.now().
const clockSlackMs = 4;

const readingTools = ["read", "grep", "glob", "webSearch"];

/** Whether a call is known to change nothing. */
export const isHarmless = ({ name, nativeName }: ToolCall, { harmlessTools = [] }: Adapter) =>
  readingTools.includes(name) || harmlessTools.includes(nativeName);

/** The tool calls of one turn that still await their results. */
export class OpenCalls {
  readonly #calls = new Map<string, { call: ToolCall; change?: FileChange }>();
  readonly #written = new Set<string>();
  readonly #startedAt = Date.now();

  constructor(private readonly cwd: string) {}

  get size(): number {
    return this.#calls.size;
  }

  open(call: ToolCall): void {
    const { name, input } = call;
    const writes = (name === "write" || name === "edit") && typeof input.path === "string";
    const path = writes ? resolve(this.cwd, input.path ?? "") : undefined;
    const change = path === undefined ? undefined : { path, kind: this.#kindOfWrite(path) };
    this.#calls.set(call.callId, { call, change });
  }

  /** Gives the call, and the files that it changed if it succeeded. */
  close(callId: string, succeeded: boolean, reported: FileChange[] | undefined) {
    const { call, change } = this.#calls.get(callId) ?? {};
    this.#calls.delete(callId);
    const changes = (succeeded ? (reported ?? (change ? [change] : [])) : []).map(
      ({ path, kind }) => ({ path: resolve(this.cwd, path), kind }),
    );
    for (const { path } of changes) this.#written.add(path);
    return { call, changes };
  }

  /** The CLI may have written the file before we hear of the call, hence the birth time. */
  #kindOfWrite(path: string): FileChange["kind"] {
    try {
      const isNew = statSync(path).birthtimeMs > this.#startedAt + clockSlackMs;
      return isNew && !this.#written.has(path) ? "added" : "modified";
    } catch {
      return "added";
    }
  }
}
