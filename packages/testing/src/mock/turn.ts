import { randomUUID } from "node:crypto";
import { setImmediate as pause, setTimeout as sleep } from "node:timers/promises";
import {
  type AdapterEvent,
  addUsage,
  type Settings,
  type ToolCall,
  type TurnSink,
  type Usage,
} from "@anyagent/core";
import { defaultUsage } from "../steps.js";
import { failureFor, type MockStep } from "./steps.js";
import { type Outcome, succeeded, type ToolUse } from "./tools.js";

const replyUsage: Usage = { ...defaultUsage, costUsd: 0.001 };
const longestTimerMs = 2 ** 31 - 1;

interface TurnContext {
  settings: Settings;
  sink: TurnSink;
  signal: AbortSignal;
  streaming: boolean;
  /** The conversation so far, which the turn adds to. */
  history: string[];
  nextStep(): MockStep;
  toolUse(step: MockStep): Promise<ToolUse | undefined>;
}

/** Plays steps as an agent would act on a model's replies, until one ends the turn. */
export class MockTurn {
  #usage: Usage = {};
  #replies = 0;
  /** The calls of the subagents that are at work, innermost last. */
  readonly #subagents: string[] = [];

  constructor(private readonly context: TurnContext) {}

  async play(): Promise<void> {
    const { sink, signal, nextStep } = this.context;
    let ending: AdapterEvent | undefined;
    while (!ending) {
      // Lets an abort or a limit land before another step is used up.
      await pause(undefined, { signal });
      ending = this.#limitReached() ?? (await this.#take(nextStep()));
    }
    sink.emit(ending);
  }

  /** Core enforces the limits that are declared "emulated", and keeps those out of the settings. */
  #limitReached(): AdapterEvent | undefined {
    const { maxTurns = Infinity, maxCostUsd = Infinity } = this.context.settings;
    const reached = (message: string) => failureFor({ fail: "limit", message });
    if (this.#replies >= maxTurns) return reached(`reached maxTurns (${maxTurns}).`);
    const isOver = (this.#usage.costUsd ?? 0) > maxCostUsd;
    return isOver ? reached(`went over maxCostUsd (${maxCostUsd}).`) : undefined;
  }

  async #take(step: MockStep): Promise<AdapterEvent | undefined> {
    const { sink, signal, history, toolUse } = this.context;
    if ("fail" in step) return failureFor(step);
    if ("hang" in step) return sleep(longestTimerMs, undefined, { signal });

    const text = "json" in step ? JSON.stringify(step.json) : (step.say ?? "");
    history.push(text);
    if (this.#subagents.length === 0) this.#speak(step.think, text);
    this.#usage = addUsage(this.#usage, step.usage ?? replyUsage);
    sink.emit({ type: "usage", usage: this.#usage });

    const use = await toolUse(step);
    if (use) await this.#use(use);
    else if ("subagent" in step) this.#delegate(step.subagent);
    else {
      const subagent = this.#subagents.pop();
      if (!subagent) return { type: "done", text };
      this.#report(subagent, succeeded(text));
    }
    return undefined;
  }

  #speak(thought: string | undefined, text: string): void {
    const { sink, streaming } = this.context;
    this.#replies++;
    if (thought) sink.emit({ type: "reasoning-delta", text: thought });
    const pieces = streaming ? text.split(/(?<=\s)(?=\S)/) : [text];
    for (const piece of pieces) sink.emit({ type: "text-delta", text: piece });
  }

  async #use({ name, input, kind, perform }: ToolUse): Promise<void> {
    const { settings, sink, signal } = this.context;
    const call = this.#announce(name, input);
    if (settings.onlyMcpTools && kind !== "mcp") return this.#deny(call);
    const verdict = kind === "reads" ? undefined : await sink.ask(call);
    if (verdict?.allow === false) return this.#deny(call, verdict.message);
    const failed = (error: unknown) => ({ output: String(error), isError: true });
    this.#report(call.callId, await perform(signal).catch(failed));
  }

  #delegate(prompt: string): void {
    const { readOnly, onlyMcpTools } = this.context.settings;
    const call = this.#announce("subagent", { prompt });
    if (readOnly || onlyMcpTools) this.#deny(call);
    else this.#subagents.push(call.callId);
  }

  #announce(name: string, input: ToolCall["input"]): ToolCall {
    const call = { callId: randomUUID(), name, nativeName: name, input };
    this.context.sink.emit({ type: "tool-call", ...call });
    return call;
  }

  #deny(call: ToolCall, why = `This run has no tool "${call.name}".`): void {
    this.context.sink.emit({ type: "denied", ...call });
    this.#report(call.callId, { output: why, isError: true });
  }

  #report(callId: string, outcome: Outcome): void {
    this.context.history.push(outcome.output);
    this.context.sink.emit({ type: "tool-result", callId, ...outcome });
  }
}
