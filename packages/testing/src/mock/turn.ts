import { randomUUID } from "node:crypto";
import { setImmediate as pause, setTimeout as sleep } from "node:timers/promises";
import type { AdapterEvent, Usage } from "@anyagent/core";
import type { PermissionRequest, Settings, TurnSink } from "@anyagent/core/adapter";
import { addUsage } from "@anyagent/core/protocol";
import { type Call, defaultUsage, type Message } from "../steps.js";
import { failureFor, type MockStep } from "./steps.js";
import { type Outcome, succeeded, type ToolUse } from "./tools.js";

export const replyUsage: Usage = { ...defaultUsage, costUsd: 0.001 };
const contextWindow = 200_000;
const longestTimerMs = 2 ** 31 - 1;
/** How often in a row the mock asks again after a reply that was cut off or dropped. */
const mostRetries = 3;
const stopReasons = { length: "length", filter: "content_filter" };
const phases = { commentary: "commentary", partial_answer: "partial" } as const;

function messagesIn(step: MockStep): Message[] {
  if ("messages" in step) return step.messages;
  return [{ say: "json" in step ? JSON.stringify(step.json) : (step.say ?? "") }];
}

interface TurnContext {
  settings: Settings;
  sink: TurnSink;
  signal: AbortSignal;
  streaming: boolean;
  /** The conversation so far, which the turn adds to. */
  history: string[];
  /** The user's messages that have yet to join it. */
  inbox: string[];
  nextStep(history: string[]): MockStep;
  /** Asks for a summary of the history, if the script has one next. */
  summarize(): string | undefined;
  toolUse(call: MockStep | Call): Promise<ToolUse | undefined>;
}

/** Plays steps as an agent would act on a model's replies, until one ends the turn. */
export class MockTurn {
  #usage: Usage = {};
  #replies = 0;
  #retries = 0;
  /** The subagents that are at work, innermost last. */
  readonly #subagents: { callId: string; history: string[] }[] = [];

  constructor(private readonly context: TurnContext) {}

  /** The conversation of whoever is at work. */
  get #history(): string[] {
    return (this.#subagents.at(-1) ?? this.context).history;
  }

  async play(): Promise<void> {
    const { sink, signal, nextStep, inbox } = this.context;
    let ending: AdapterEvent | undefined;
    while (!ending) {
      // Lets an abort or a limit land before another step is used up.
      await pause(undefined, { signal });
      if (this.#subagents.length === 0) this.#readInbox();
      ending = this.#limitReached() ?? (await this.#take(nextStep(this.#history)));
      if (ending?.type === "done" && inbox.length > 0) ending = undefined;
    }
    sink.emit(ending);
  }

  #readInbox(): void {
    for (const text of this.context.inbox.splice(0)) {
      this.#history.push(text);
      this.context.sink.emit({ type: "steer", text });
    }
  }

  /** Core enforces the limits that are declared "emulated", and keeps those out of the settings. */
  #limitReached(): AdapterEvent | undefined {
    const { maxTurns = Infinity, maxCostUsd = Infinity } = this.context.settings;
    const reached = (option: string, message: string) =>
      ({ type: "failed", reason: "limit", option, message }) as const;
    if (this.#replies >= maxTurns) return reached("maxTurns", `reached maxTurns (${maxTurns}).`);
    const isOver = (this.#usage.costUsd ?? 0) > maxCostUsd;
    return isOver ? reached("maxCostUsd", `went over maxCostUsd (${maxCostUsd}).`) : undefined;
  }

  async #take(step: MockStep): Promise<AdapterEvent | undefined> {
    const { sink, signal } = this.context;
    if ("fail" in step)
      return step.fail === "context-full" && this.#compact() ? undefined : failureFor(step);
    if ("hang" in step) return sleep(longestTimerMs, undefined, { signal });

    const messages = messagesIn(step);
    const text = messages.map(({ say }) => say).join("\n\n");
    if (this.#subagents.length === 0) this.#speak(step, messages);
    if (step.stop === "drop") return this.#onDrop();
    this.#history.push(text);
    this.#usage = addUsage(this.#usage, step.usage ?? replyUsage);
    sink.emit({ type: "usage", usage: this.#usage });
    const { inputTokens = 0, outputTokens = 0 } = step.usage ?? replyUsage;
    if (this.#subagents.length === 0)
      sink.emit({
        type: "context",
        usedTokens: inputTokens + outputTokens,
        maxTokens: contextWindow,
      });
    if (step.stop === "length" && ++this.#retries <= mostRetries) return undefined;
    this.#retries = 0;

    if (!step.stop && (await this.#makeCalls(step))) return undefined;
    const subagent = this.#subagents.pop();
    if (!subagent) return { type: "done" };
    this.#report(subagent.callId, succeeded(text));
    return undefined;
  }

  /** Swaps the history for a summary, if the script has one next. */
  #compact(): boolean {
    const summary = this.context.summarize();
    if (summary === undefined) return false;
    this.#history.splice(0, Infinity, summary);
    this.context.sink.emit({ type: "compaction" });
    return true;
  }

  #onDrop(): AdapterEvent | undefined {
    const failure = { reason: "unavailable", message: "The connection was dropped." } as const;
    if (++this.#retries > mostRetries) return { type: "failed", ...failure };
    this.context.sink.emit({ type: "retry", ...failure, attempt: this.#retries });
    return undefined;
  }

  #speak({ think, stop }: MockStep, messages: Message[]): void {
    const { sink, streaming } = this.context;
    this.#replies++;
    if (think) sink.emit({ type: "reasoning-delta", text: think });
    for (const [index, { say, phase }] of messages.entries()) {
      const pieces = streaming ? say.split(/(?<=\s)(?=\S)/) : [say];
      for (const piece of pieces) sink.emit({ type: "text-delta", text: piece });
      const endsEarly = index === messages.length - 1 ? stop : undefined;
      if (endsEarly === "drop") return;
      sink.emit({
        type: "message-end",
        stopReason: endsEarly && stopReasons[endsEarly],
        phase: phase && phase !== "final_answer" ? phases[phase] : undefined,
      });
    }
  }

  /** Makes a step's calls, and tells whether it had any. */
  async #makeCalls(step: MockStep): Promise<boolean> {
    const work: (() => void | Promise<void>)[] = [];
    // All are announced first, as they come in one reply.
    for (const each of "calls" in step ? step.calls : [step]) {
      const use = await this.context.toolUse(each);
      if (use) {
        const call = this.#announce(use);
        work.push(() => this.#use(call, use));
      } else if ("subagent" in each) {
        const call = this.#announce({ name: "subagent", input: { prompt: each.subagent } });
        work.push(() => this.#delegate(call));
      }
    }
    for (const next of work) await next();
    return work.length > 0;
  }

  async #use(call: PermissionRequest, { kind, paths, perform }: ToolUse): Promise<void> {
    const { settings, sink, signal } = this.context;
    if (settings.onlyMcpTools && kind !== "mcp" && kind !== "talks") return this.#deny(call);
    const verdict =
      kind === "reads" || kind === "talks" ? undefined : await sink.ask({ ...call, paths });
    if (verdict?.allow === false) return this.#deny(call, verdict.message);
    const failed = (error: unknown) => ({ output: String(error), isError: true });
    const onOutput = (text: string) =>
      sink.emit({ type: "tool-output", callId: call.callId, text });
    const outcome = await perform(signal, onOutput).catch(failed);
    // A turn that was stopped meanwhile saves no result.
    await pause(undefined, { signal });
    this.#report(call.callId, outcome);
  }

  #delegate(call: PermissionRequest): void {
    const { readOnly, onlyMcpTools } = this.context.settings;
    if (readOnly || onlyMcpTools) this.#deny(call);
    else this.#subagents.push({ callId: call.callId, history: [String(call.input.prompt)] });
  }

  #announce({ name, input, edits }: Pick<ToolUse, "name" | "input" | "edits">): PermissionRequest {
    const parentCallId = this.#subagents.at(-1)?.callId;
    const call = { callId: randomUUID(), name, nativeName: name, input, edits, parentCallId };
    this.context.sink.emit({ type: "tool-call", ...call });
    return call;
  }

  #deny(call: PermissionRequest, why = `This run has no tool "${call.name}".`): void {
    this.context.sink.emit({ type: "denied", ...call });
    this.#report(call.callId, { output: why, isError: true });
  }

  #report(callId: string, outcome: Outcome): void {
    this.#history.push(outcome.output);
    this.context.sink.emit({ type: "tool-result", callId, ...outcome });
  }
}
