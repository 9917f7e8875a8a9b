import type { AdapterEvent } from "@anyagent/core";
import { resultOf, type ToolUse } from "../tools.js";
import { toolUse } from "./items.js";
import type { Item } from "./messages.js";

type Events = Generator<AdapterEvent>;

/** The tool calls of one turn, its subagents' included. */
export class Calls {
  /** The calls that have no result yet, by id. */
  readonly open = new Map<string, ToolUse & { threadId: string }>();
  readonly #reported = new Set<string>();
  readonly #inBackground = new Set<string>();

  constructor(private readonly mainThreadId: string) {}

  get anyIsRunning(): boolean {
    return this.#inBackground.size + this.open.size > 0;
  }

  *start(item: Item, threadId: string): Events {
    // A search has no query until it has ended.
    if (item.type !== "webSearch") yield* this.#report(item, threadId);
  }

  addOutput(callId: string, text: string): void {
    const use = this.open.get(callId);
    if (use) use.output = (use.output ?? "") + text;
  }

  *complete(item: Item, threadId: string): Events {
    yield* this.#report(item, threadId);
    this.#inBackground.delete(item.id);
    const use = toolUse(item);
    if (use && this.open.delete(item.id)) yield resultOf(use, item.status);
  }

  /** The model goes on while a long command runs in the background, so its call has been answered. */
  *leaveRunning(threadId: string): Events {
    for (const [callId, use] of this.open) {
      if (use.threadId !== threadId || use.call.name !== "bash") continue;
      this.open.delete(callId);
      this.#inBackground.add(callId);
      yield resultOf({ ...use, output: `${use.output ?? ""}\n[still running]` });
    }
  }

  *#report(item: Item, threadId: string): Events {
    const use = toolUse(item);
    if (!use || this.#reported.has(item.id)) return;
    this.#reported.add(item.id);
    this.open.set(item.id, { ...use, threadId });
    yield { type: "tool-call", ...use.call, bySubagent: threadId !== this.mainThreadId };
  }
}
