import { addUsage } from "../adapter-kit.js";
import { asAnyAgentError } from "../as-error.js";
import type { Sink } from "../connection/link.js";
import type { Adapter } from "../contract/adapter.js";
import type { AdapterEvent, Failure, PermissionRequest, Usage } from "../contract/events.js";
import type { RunOptions } from "../contract/options.js";
import type { Verdict } from "../contract/transport.js";
import type { AnyAgentError, ErrorCode } from "../errors.js";
import { reasonForFailure } from "../failure-reason.js";
import { serverFailure } from "../mcp-check.js";
import { deferred } from "../timing.js";
import { AnswerAssembler } from "./answer.js";
import { Budget } from "./budget.js";
import { checkEvent } from "./check-event.js";
import { decide, stopped } from "./permission.js";
import { reportedFailure, withoutJson } from "./reported-failure.js";
import type { Tally } from "./tally.js";
import { isHarmless, OpenCalls } from "./tool-calls.js";
import { Watchdog } from "./watchdog.js";

type EventOf<Type> = Extract<AdapterEvent, { type: Type }>;

export interface Answer {
  text: string;
  json?: unknown;
  raw?: unknown;
}

/** `stillRunning` is true when the agent's work would go on after the turn. */
export type Outcome = ({ answer: Answer } | { error: AnyAgentError }) & { stillRunning: boolean };

export interface TurnContext {
  adapter: Adapter;
  options: RunOptions;
  cwd: string;
  tally: Tally;
  redact(text: string): string;
  backlog?(): Promise<void> | undefined;
  /** The session that the CLI was told to continue. */
  expectedSession?: string;
  /** The CLI may run the prompt as a slash command. */
  isCommand: boolean;
}

/** One prompt and its answer: it checks the adapter's events, passes them on, and folds them. */
export class Turn implements Sink {
  readonly #outcome = deferred<Outcome>();
  readonly #agentEnded = deferred();
  readonly #answer: AnswerAssembler;
  readonly #budget: Budget;
  readonly #calls: OpenCalls;
  readonly #watchdog: Watchdog;
  readonly #earlierUsage?: Usage;
  #isOver = false;
  #heardModel = false;
  #madeCalls = false;
  /** A failure that the CLI reported after its answer. */
  lateFailure?: AnyAgentError;

  constructor(private readonly context: TurnContext) {
    const { adapter, options, cwd, tally } = context;
    this.#calls = new OpenCalls(cwd);
    this.#earlierUsage = tally.usage;
    this.#answer = new AnswerAssembler(tally);
    this.#budget = new Budget(adapter.capabilities, options, tally);
    this.#watchdog = new Watchdog(adapter.meta.name, options, {
      warn: (message) => this.#warn(message),
      fail: (failure) => this.stop(failure),
    });
  }

  get outcome(): Promise<Outcome> {
    return this.#outcome.promise;
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  /** Settles when the agent itself ends the turn, which after an interrupt is later. */
  get agentEnded(): Promise<void> {
    return this.#agentEnded.promise;
  }

  pulse(): void {
    this.#watchdog.pulse();
  }

  backlog(): Promise<unknown> | undefined {
    const backlog = this.#isOver ? undefined : this.context.backlog?.();
    return backlog && this.#watchdog.during(Promise.race([backlog, this.outcome]));
  }

  fail(cause: unknown): void {
    this.#end({ error: asAnyAgentError(cause), stillRunning: true });
  }

  /** Ends the turn on core's own finding, if there is one. */
  stop(failure: Failure | undefined): void {
    if (failure) this.#onFailed({ ...failure, stillRunning: true });
  }

  async ask(call: PermissionRequest): Promise<Verdict> {
    if (this.#isOver) return stopped;
    const decision = decide(call, this.context.options, () => this.#isOver).catch(
      (error: unknown) => this.fail(error),
    );
    const decided = await this.#watchdog.during(
      Promise.race([decision, this.outcome.then(() => {})]),
    );
    if (this.#isOver || !decided) return stopped;
    if (decided.refused) this.context.tally.deny(decided.refused);
    return decided.verdict;
  }

  emit(event: AdapterEvent): void {
    checkEvent(event);
    if (event.type === "done" || (event.type === "failed" && !event.stillRunning))
      this.#agentEnded.resolve();
    // After an interrupt these two still count, towards the error's `partial` and `sessionId`.
    if (event.type === "session") this.context.tally.sessionIsSaved = event.saved;
    if (event.type === "usage") this.#onUsage(event.usage);
    else if (!this.#isOver) this.#dispatch(event);
    else if (event.type === "failed" && event.evenAfterDone) {
      this.lateFailure ??= this.#errorFor(event);
    }
  }

  #dispatch(event: Exclude<AdapterEvent, { type: "usage" }>): void {
    switch (event.type) {
      case "text-delta":
      case "reasoning-delta":
        if (event.text !== "") this.#onDelta(event);
        break;
      case "message-end":
        this.#heardModel = true;
        this.#answer.endMessage(event);
        if (!this.#answer.failure) this.#watchdog.recovered();
        break;
      case "message-discard":
        if (event.all) this.#answer.discardAll();
        else this.#answer.discardMessage();
        break;
      case "model-request":
        this.stop(this.#budget.modelRequest());
        break;
      case "session":
        this.#onSession(event);
        break;
      case "tool-call":
        this.#onToolCall(event);
        break;
      case "tool-result":
        this.#onToolResult(event);
        break;
      case "denied":
        this.context.tally.deny(event);
        break;
      case "mcp-failed":
        this.#onServerFailure(event);
        break;
      case "retry":
        this.#onRetry(event);
        break;
      case "warning":
        this.#warn(event.message);
        break;
      case "failed":
        this.#onFailed({
          ...event,
          reason: event.code === "Parse" ? event.reason : reasonForFailure(event),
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
      this.stop({ reason: "session-not-found", message });
    } else if (sessionId !== tally.sessionId || (model && model !== tally.model)) {
      tally.sessionId = sessionId;
      tally.model = model || tally.model;
      tally.emit({ type: "session", sessionId, ...(tally.model && { model: tally.model }) });
    }
  }

  #onDelta(event: EventOf<"text-delta" | "reasoning-delta">): void {
    this.#watchdog.answering();
    this.#budget.modelSpoke();
    if (event.type === "text-delta") {
      this.#answer.text(event.text);
    } else {
      this.#heardModel = true;
      this.context.tally.emit(event);
    }
  }

  #onToolCall({ bySubagent, ...event }: EventOf<"tool-call">): void {
    const { tally, adapter } = this.context;
    this.#watchdog.recovered();
    this.#madeCalls = true;
    if (!bySubagent) {
      this.#budget.modelSpoke();
      this.#answer.toolCall();
    }
    if (!isHarmless(event, adapter)) tally.changingCalls.add(event.callId);
    this.#calls.open(event);
    tally.emit(event);
  }

  #onToolResult({ callId, output, isError, changes, denied }: EventOf<"tool-result">): void {
    const { tally } = this.context;
    const closed = this.#calls.close(callId, !isError && !tally.denied.has(callId), changes);
    if (denied && closed.call) tally.deny(closed.call);
    tally.emit({ type: "tool-result", callId, output, isError });
    for (const change of closed.changes) tally.emit({ type: "file-change", ...change });
    if (this.#calls.size === 0) this.stop(this.#budget.callsAnswered());
  }

  #onServerFailure({ server, message }: EventOf<"mcp-failed">): void {
    const { options, adapter } = this.context;
    const failure = serverFailure(server, message);
    if (Object.hasOwn(options.mcp ?? {}, server)) this.stop(failure);
    else this.#warn(`${adapter.meta.name}: ${failure.message}`);
  }

  #onRetry({ attempt, maxAttempts, ...given }: EventOf<"retry">): void {
    const failure = { ...given, reason: reasonForFailure(given) };
    this.#answer.discardMessage();
    // No retry brings back credit.
    if (failure.reason === "billing") {
      this.stop(failure);
      return;
    }
    const count = attempt ? ` Retry ${attempt}${maxAttempts ? ` of ${maxAttempts}` : ""}.` : "";
    this.#warn(withoutJson(failure.message) + count);
    this.#watchdog.retrying(failure);
  }

  #onUsage(usage: Usage): void {
    const { tally } = this.context;
    const total = addUsage(this.#earlierUsage, usage);
    if (Object.keys(total).length === 0) return;
    tally.usage = total;
    if (this.#isOver) return;
    tally.emit({ type: "usage", usage: total });
    this.stop(this.#budget.spent(total.costUsd));
  }

  #onFailed({ code, stillRunning = false, ...failure }: Omit<EventOf<"failed">, "type">): void {
    this.#end({ error: this.#errorFor(failure, code), stillRunning });
  }

  #errorFor(failure: Failure, code?: ErrorCode): AnyAgentError {
    const { adapter, redact } = this.context;
    const message = redact(code === "Parse" ? failure.message : withoutJson(failure.message));
    return reportedFailure(adapter.meta, { ...failure, message }, code);
  }

  #onDone({ text: given, stopReason, json, raw, stillRunning = false }: EventOf<"done">): void {
    const { tally, isCommand } = this.context;
    this.#answer.endMessage({ stopReason });
    const { failure } = this.#answer;
    // A failed message stays as it was streamed, for `partial`.
    const text = failure && !given ? "" : this.#answer.finish(given);
    const isEmpty = json === undefined && text.trim() === "";
    // A command may have nothing to say, and so may a program that is not known to ask a model.
    const owesAnswer = this.#heardModel || (stopReason !== undefined && !isCommand);
    if (failure) {
      this.#onFailed({ ...failure, raw });
    } else if (isEmpty && owesAnswer && !this.#madeCalls && tally.denied.size === 0) {
      this.#onFailed({ reason: "no-answer", message: "the model gave no answer.", raw });
    } else {
      const refused = isEmpty ? tally.denied.size : 0;
      if (refused > 0) this.#warn(`The agent gave no answer after ${refused} refused call(s).`);
      if (stillRunning) this.#warn("A command that runs in the background ends with the turn.");
      this.#end({ answer: { text, json, raw }, stillRunning });
    }
  }

  #warn(message: string): void {
    this.context.tally.emit({ type: "warning", message: this.context.redact(message) });
  }

  #end(outcome: Outcome): void {
    this.#isOver = true;
    this.#watchdog.stop();
    this.#outcome.resolve(outcome);
  }
}
