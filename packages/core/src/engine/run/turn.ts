import type { Adapter } from "../../adapter/adapter.js";
import type { Verdict } from "../../adapter/transport.js";
import type { Capabilities } from "../../protocol/capabilities.js";
import type { AdapterEvent, PermissionRequest, Question } from "../../protocol/events.js";
import type { RunOptions } from "../../protocol/options.js";
import type { TurnListener } from "../connection/managed.js";
import type { Supervisor } from "../connection/supervisor.js";
import { ownNames } from "../connection/tool-names.js";
import type { Files } from "../diffs/files.js";
import type { Confinement } from "../process/confinement.js";
import { PartialJson } from "../schema/partial.js";
import { wellFormed } from "../wire/well-formed.js";
import { AnswerAssembler } from "./answer.js";
import { Caller } from "./caller.js";
import { withGapsMarked } from "./live-output.js";
import type { Meter } from "./meter.js";
import type { Progress } from "./progress.js";
import { ReplyLimit } from "./reply-limit.js";
import type { OpenRequests } from "./requests.js";
import { superviseRetry } from "./retry.js";
import { PendingMessages, type Steering } from "./steering.js";
import { isHarmless, OpenCalls, parentOf } from "./tool-calls.js";

type EventOf<Type> = Extract<AdapterEvent, { type: Type }>;

export interface Answer {
  text: string;
  json?: unknown;
  raw?: unknown;
}

export interface TurnContext {
  adapter: Adapter;
  options: RunOptions;
  cwd: string;
  files: Files;
  progress: Progress;
  meter: Meter;
  requests: OpenRequests;
  steering?: Steering;
  backlog?(): Promise<void> | undefined;
  /** The CLI may run the prompt as a slash command. */
  isCommand: boolean;
  /** The sandbox, which looks in each command and its output for what it has blocked. */
  confinement?: Confinement;
}

/** One prompt and its answer: it passes the adapter's events on, and folds them. */
export class Turn implements TurnListener {
  readonly #answer: AnswerAssembler;
  readonly #replies: ReplyLimit;
  readonly #calls: OpenCalls;
  readonly #caller: Caller;
  readonly #pending = new PendingMessages();
  readonly #withOwnName: ReturnType<typeof ownNames>;
  readonly #partial?: PartialJson;
  #nativeJson = "";
  #heardModel = false;
  #madeCalls = false;
  /** The replies since the last one that may have been cut short, and so have no usage. */
  #unbrokenReplies = 0;

  constructor(
    private readonly supervisor: Supervisor<Answer>,
    private readonly context: TurnContext,
  ) {
    const { adapter, options, cwd, files, progress } = context;
    this.#calls = new OpenCalls(cwd, files, adapter, progress.emit);
    this.#caller = new Caller(supervisor, this.#calls, context);
    this.#withOwnName = ownNames(options.mcp);
    this.#answer = new AnswerAssembler(progress);
    this.#replies = new ReplyLimit(adapter.capabilities, options, progress);
    if (options.partialJson && options.schema)
      this.#partial = new PartialJson((value) => progress.emit({ type: "json-partial", value }));
    void supervisor.outcome.then((outcome) => {
      if ("error" in outcome || outcome.stillRunning)
        for (const result of this.#calls.ended()) this.#onToolResult(result);
      this.#calls.report();
      context.requests.closeAll();
      this.#pending.missAll();
      this.#partial?.stop();
    });
  }

  get isOver(): boolean {
    return this.supervisor.isOver;
  }

  /** An event that the agent does not declare is not proven, and so is left out. */
  get #can(): Capabilities {
    return this.context.adapter.capabilities;
  }

  pulse(): void {
    this.supervisor.pulse();
  }

  fail(cause: unknown): void {
    this.supervisor.fail(cause);
  }

  backlog(): Promise<unknown> | undefined {
    const { isOver, watchdog, outcome } = this.supervisor;
    const backlog = isOver ? undefined : this.context.backlog?.();
    return backlog && watchdog.during(Promise.race([backlog, outcome]));
  }

  prompted(steer?: (text: string) => unknown): void {
    this.context.steering?.open(async (given) => {
      const text = wellFormed(given);
      return !!steer && !this.isOver && this.#pending.add(text, () => steer(text));
    });
  }

  ask(request: PermissionRequest): Promise<Verdict> {
    return this.#caller.permit(this.#withOwnName(request));
  }

  askUser(question: Question): Promise<string[] | undefined> {
    return this.#caller.answer(question);
  }

  emit(event: AdapterEvent): void {
    this.supervisor.emit(event);
    // After an interrupt these two still count, towards the error's `partial` and the next turn.
    if (event.type === "session") {
      this.context.progress.sessionIsSaved = event.saved;
      if (this.isOver) this.context.progress.lateSessionId = event.sessionId;
    }
    if (event.type === "usage") this.#onUsage(event);
    else if (!this.supervisor.isOver) this.#dispatch(event);
  }

  #dispatch(event: Exclude<AdapterEvent, { type: "usage" }>): void {
    switch (event.type) {
      case "text-delta":
      case "reasoning-delta":
        if (event.text !== "") this.#onDelta(event);
        break;
      case "json-delta":
        this.#modelSpoke();
        this.#nativeJson += event.text;
        this.#partial?.grew(() => this.#nativeJson);
        break;
      case "message-end":
        this.#heardModel = true;
        this.#partial?.flush();
        this.#nativeJson = "";
        this.#answer.endMessage(event);
        if (!this.#answer.failure) this.supervisor.watchdog.recovered();
        break;
      case "message-discard":
        this.#nativeJson = "";
        if (event.all) this.#answer.discardAll();
        else this.#answer.discardMessage();
        break;
      case "model-request":
        this.supervisor.stop(this.#replies.modelRequest());
        break;
      case "session":
        this.#onSession(event);
        break;
      case "tool-call":
        this.#onToolCall(this.#withOwnName(event));
        break;
      case "tool-output":
        if (this.#can.liveOutput) this.#onToolOutput(event);
        break;
      case "tool-result":
        this.#onToolResult(event);
        break;
      case "denied":
        this.context.progress.deny(this.#withOwnName(event));
        break;
      case "approval-missing":
        this.#caller.approvalMissing(event.guard, this.#withOwnName(event).nativeName);
        break;
      case "retry":
        this.#unbrokenReplies = 0;
        this.#answer.discardMessage();
        superviseRetry(event, this.supervisor, this.context.confinement);
        break;
      case "warning":
        this.supervisor.warn(event.message);
        break;
      case "steer":
        this.#onSteer(event);
        break;
      case "plan":
      case "context":
        if (event.type === "plan" ? this.#can.todos : this.#can.context)
          this.context.progress.update(event);
        break;
      case "compaction":
        if (this.#can.compact) this.context.progress.emit(event);
        break;
      case "done":
        this.#onDone(event);
    }
  }

  #onSession({ sessionId, model }: EventOf<"session">): void {
    const { progress } = this.context;
    if (sessionId === progress.sessionId && (!model || model === progress.model)) return;
    progress.sessionId = sessionId;
    progress.model = model || progress.model;
    progress.emit({ type: "session", sessionId, ...(progress.model && { model: progress.model }) });
  }

  #onDelta(event: EventOf<"text-delta" | "reasoning-delta">): void {
    this.#calls.report();
    this.supervisor.watchdog.answering();
    this.#modelSpoke();
    if (event.type === "text-delta") {
      this.#answer.text(event.text);
      this.#partial?.grew(() => this.#answer.draft);
    } else {
      this.#heardModel = true;
      this.context.progress.emit(event);
    }
  }

  #onSteer(event: EventOf<"steer">): void {
    this.#unbrokenReplies = 0;
    this.#answer.interrupt();
    this.#pending.joined(event.text);
    this.context.progress.emit(event);
  }

  #onToolCall(event: EventOf<"tool-call">): void {
    const { progress, adapter } = this.context;
    this.supervisor.watchdog.recovered();
    this.#madeCalls = true;
    if (!event.bySubagent && !event.parentCallId) {
      this.#modelSpoke();
      this.#answer.interrupt();
    }
    if (!isHarmless(event, adapter)) progress.changingCalls.set(event.callId, event.name);
    this.#calls.open(event);
    if (typeof event.input.command === "string")
      this.context.confinement?.explain(event.input.command);
  }

  #onToolOutput({ callId, text, soFar }: EventOf<"tool-output">): void {
    const event = this.#calls.output(callId, text, soFar);
    if (event) this.context.progress.emit(event);
  }

  #onToolResult(event: Omit<EventOf<"tool-result">, "type">): void {
    const { callId, output: told, denied, changes, edits } = event;
    const { progress } = this.context;
    // Each CLI puts words of its own around ours, or in their place.
    const denial = progress.takeDenial(callId);
    const isError = event.isError || denial !== undefined;
    const succeeded = !isError && !progress.denied.has(callId);
    const closed = this.#calls.close(callId, { changes, edits, succeeded });
    if (denied && closed.call) progress.deny(closed.call);
    const cuts = closed.call?.name === "bash" ? this.context.adapter.outputCuts : undefined;
    const output = denial ?? withGapsMarked(told, cuts);
    this.#calls.tell({ type: "tool-result", callId, output, isError, ...parentOf(closed.call) });
    if (isError || closed.call?.name !== "read") this.context.confinement?.explain(told);
    for (const change of closed.changes) this.#calls.tell({ type: "file-change", ...change });
    if (this.#calls.size === 0) this.supervisor.stop(this.#replies.callsAnswered());
  }

  #onUsage(event: EventOf<"usage">): void {
    const { progress, meter } = this.context;
    if (!meter.record(event) || this.supervisor.isOver) return;
    progress.emit({ type: "usage", usage: progress.usage ?? {} });
    this.supervisor.stop(meter.excess());
  }

  #modelSpoke(): void {
    // Several CLIs give a reply's usage only once its calls have run.
    if (this.#replies.modelSpoke() && ++this.#unbrokenReplies === 2) this.#requireUsage();
  }

  /** A limit on spending must not pass for held where there is nothing to hold against it. */
  #requireUsage(stillRunning = true): void {
    const { meter, isCommand } = this.context;
    const { maxTokens, maxCostUsd } = this.#can;
    // A CLI that keeps the limit itself need tell nothing, and a command may answer without the model.
    const isDue = (maxTokens || maxCostUsd === "emulated") && (stillRunning || !isCommand);
    if (isDue && this.#replies.count > 0) this.supervisor.stop(meter.silence(), stillRunning);
  }

  #onDone({ text: given, stopReason, json, raw, stillRunning = false }: EventOf<"done">): void {
    const { progress, isCommand } = this.context;
    if (json !== undefined) this.#partial?.grew(() => JSON.stringify(json));
    this.#partial?.flush();
    this.#answer.endMessage({ stopReason });
    const { failure } = this.#answer;
    // A failed message stays as it was streamed, for `partial`.
    const text = failure && !given ? "" : this.#answer.finish(given);
    const isEmpty = json === undefined && text.trim() === "";
    // A command may have nothing to say, and so may a program that is not known to ask a model.
    const owesAnswer = this.#heardModel || (stopReason !== undefined && !isCommand);
    if (!failure) this.#requireUsage(false);
    for (const warning of this.context.meter.warnings) this.supervisor.warn(warning);
    if (failure) {
      this.supervisor.stop({ ...failure, raw }, false);
    } else if (isEmpty && owesAnswer && !this.#madeCalls && progress.denied.size === 0) {
      this.supervisor.stop(
        { reason: "no-answer", message: "the model gave no answer.", raw },
        false,
      );
    } else {
      const refused = isEmpty ? progress.denied.size : 0;
      if (refused > 0)
        this.supervisor.warn(`The agent gave no answer after ${refused} refused call(s).`);
      if (stillRunning)
        this.supervisor.warn("A command that runs in the background ends with the turn.");
      // A message that the CLI still holds would reach the next turn of this process.
      this.supervisor.succeed({ text, json, raw }, stillRunning || this.#pending.size > 0);
    }
  }
}
