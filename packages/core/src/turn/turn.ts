import { addUsage } from "../adapter-kit.js";
import { asAnyAgentError } from "../as-error.js";
import type { Sink } from "../connection/link.js";
import type { Adapter } from "../contract/adapter.js";
import type { AdapterEvent, Failure, ToolCall, Usage } from "../contract/events.js";
import type { RunOptions } from "../contract/options.js";
import type { Verdict } from "../contract/transport.js";
import type { AnyAgentError } from "../errors.js";
import { deferred } from "../timing.js";
import { checkEvent } from "./check-event.js";
import { decide, refusal } from "./permission.js";
import { reportedFailure } from "./reported-failure.js";
import type { Tally } from "./tally.js";
import { OpenCalls } from "./tool-calls.js";
import { Watchdog } from "./watchdog.js";

type EventOf<Type> = Extract<AdapterEvent, { type: Type }>;

export interface Answer {
  text: string;
  json?: unknown;
  raw?: unknown;
}

/** `stillRunning` is true when the agent does not know yet that the turn is over. */
export type Outcome = { answer: Answer } | { error: AnyAgentError; stillRunning: boolean };

export interface TurnContext {
  adapter: Adapter;
  options: RunOptions;
  cwd: string;
  tally: Tally;
  redact(text: string): string;
  /** The session that the CLI was told to continue. */
  expectedSession?: string;
}

const stopped = refusal("The run was stopped.");

/** One prompt and its answer: it checks the adapter's events, passes them on, and folds them. */
export class Turn implements Sink {
  readonly #outcome = deferred<Outcome>();
  readonly #agentEnded = deferred();
  readonly #calls: OpenCalls;
  readonly #watchdog: Watchdog;
  readonly #earlierUsage?: Usage;
  #isOver = false;
  #awaitsReply = true;
  /** Where in the run's text the answer starts: after the latest tool call. */
  #answerStart: number;

  constructor(private readonly context: TurnContext) {
    const { adapter, options, cwd, tally } = context;
    this.#calls = new OpenCalls(cwd);
    this.#earlierUsage = tally.usage;
    this.#answerStart = tally.textLength;
    this.#watchdog = new Watchdog(adapter.meta.name, options, {
      warn: (message) => this.#warn(message),
      fail: (failure) => this.#stop(failure),
    });
  }

  get outcome(): Promise<Outcome> {
    return this.#outcome.promise;
  }

  /** Settles when the agent itself ends the turn, which after an interrupt is later. */
  get agentEnded(): Promise<void> {
    return this.#agentEnded.promise;
  }

  pulse(): void {
    this.#watchdog.pulse();
  }

  fail(cause: unknown): void {
    this.#end({ error: asAnyAgentError(cause), stillRunning: true });
  }

  async ask(call: ToolCall): Promise<Verdict> {
    if (this.#isOver) return stopped;
    const decision = decide(call, this.context.options).catch((error: unknown) => {
      this.fail(error);
      return stopped;
    });
    const verdict = await this.#watchdog.during(
      Promise.race([decision, this.outcome.then(() => stopped)]),
    );
    if (this.#isOver) return stopped;
    if (!verdict.allow) this.context.tally.deny(call);
    return verdict;
  }

  emit(event: AdapterEvent): void {
    checkEvent(event);
    if (event.type === "done" || (event.type === "failed" && !event.stillRunning))
      this.#agentEnded.resolve();
    if (event.type === "usage") this.#onUsage(event.usage);
    else if (!this.#isOver) this.#dispatch(event);
  }

  #dispatch(event: Exclude<AdapterEvent, { type: "usage" }>): void {
    const { tally, adapter } = this.context;
    switch (event.type) {
      case "text-delta":
      case "reasoning-delta":
      case "tool-call":
        this.#onModelOutput(event);
        break;
      case "session":
        this.#onSession(event);
        break;
      case "tool-result":
        this.#onToolResult(event);
        break;
      case "denied":
        tally.deny(event);
        break;
      case "retry":
        this.#warn(event.message);
        this.#watchdog.retrying(event);
        break;
      case "warning":
        this.#warn(event.message);
        break;
      case "failed":
        this.#end({
          error: reportedFailure(adapter.meta, event, event.code),
          stillRunning: event.stillRunning ?? false,
        });
        break;
      case "done":
        this.#onDone(event);
    }
  }

  #onSession({ sessionId, model }: EventOf<"session">): void {
    const { tally, expectedSession } = this.context;
    if (expectedSession !== undefined && sessionId !== expectedSession) {
      const message = `there is no session ${expectedSession} to resume.`;
      this.#stop({ reason: "session-not-found", message });
    } else if (sessionId !== tally.sessionId || (model && model !== tally.model)) {
      tally.sessionId = sessionId;
      tally.model = model || tally.model;
      tally.emit({ type: "session", sessionId, ...(tally.model && { model: tally.model }) });
    }
  }

  #onModelOutput(event: EventOf<"text-delta" | "reasoning-delta" | "tool-call">): void {
    const { tally } = this.context;
    if (event.type !== "tool-call" && event.text === "") return;
    this.#watchdog.recovered();
    if (this.#awaitsReply) {
      this.#awaitsReply = false;
      tally.modelReplies++;
    }
    if (event.type === "text-delta") {
      tally.addText(event.text);
    } else if (event.type === "tool-call") {
      this.#answerStart = tally.textLength;
      this.#calls.open(event);
    }
    tally.emit(event);
  }

  #onToolResult({ callId, output, isError, changes, denied }: EventOf<"tool-result">): void {
    const { tally, adapter, options } = this.context;
    const closed = this.#calls.close(callId, !isError && !tally.denied.has(callId), changes);
    if (denied && closed.call) tally.deny(closed.call);
    tally.emit({ type: "tool-result", callId, output, isError });
    for (const change of closed.changes) tally.emit({ type: "file-change", ...change });
    if (this.#calls.size > 0) return;

    // Every call is answered, so the model is about to be asked again.
    this.#awaitsReply = true;
    const { maxTurns = Number.POSITIVE_INFINITY } = options;
    if (adapter.capabilities.maxTurns === "emulated" && tally.modelReplies >= maxTurns) {
      this.#stop({ reason: "limit", message: `reached maxTurns (${maxTurns}).` });
    }
  }

  /** After an interrupt this still counts, towards the error's `partial`. */
  #onUsage(usage: Usage): void {
    const { tally, adapter, options } = this.context;
    const total = addUsage(this.#earlierUsage, usage);
    if (Object.keys(total).length === 0) return;
    tally.usage = total;
    if (this.#isOver) return;
    tally.emit({ type: "usage", usage: total });
    const { maxCostUsd } = options;
    if (adapter.capabilities.maxCostUsd !== "emulated" || maxCostUsd === undefined) return;
    if (total.costUsd === undefined) {
      const message = "it reports no cost for this model, so maxCostUsd cannot be enforced.";
      this.#stop({ reason: "limit", message });
    } else if (total.costUsd > maxCostUsd) {
      this.#stop({ reason: "limit", message: `went over maxCostUsd (${maxCostUsd}).` });
    }
  }

  #onDone({ text, json, raw }: EventOf<"done">): void {
    const streamed = this.context.tally.text;
    if (text && streamed.length === this.#answerStart)
      this.#onModelOutput({ type: "text-delta", text });
    this.#end({ answer: { text: text ?? streamed.slice(this.#answerStart), json, raw } });
  }

  #warn(message: string): void {
    this.context.tally.emit({ type: "warning", message: this.context.redact(message) });
  }

  #stop(failure: Failure): void {
    this.fail(reportedFailure(this.context.adapter.meta, failure));
  }

  #end(outcome: Outcome): void {
    this.#isOver = true;
    this.#watchdog.stop();
    this.#outcome.resolve(outcome);
  }
}
