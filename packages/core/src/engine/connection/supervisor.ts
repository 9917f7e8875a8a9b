import type { AdapterMeta } from "../../adapter/adapter.js";
import { judged } from "../../adapter/failures/reasons.js";
import { reportedFailure, withoutJson } from "../../adapter/failures/reported-failure.js";
import { deferred } from "../../async/timing.js";
import type { AnyAgentError, ErrorCode } from "../../protocol/error.js";
import type { AdapterEvent, Failure } from "../../protocol/events.js";
import type { RunOptions } from "../../protocol/options.js";
import { asAnyAgentError } from "../../protocol/wrap.js";
import type { Secrets } from "../secrets/secrets.js";
import { checkEvent } from "./check-event.js";
import { refusal, type TurnListener } from "./managed.js";
import { serverFailure } from "./mcp-check.js";
import { Watchdog } from "./watchdog.js";

/** `stillRunning` is true when the agent's work would go on afterwards. */
export type Outcome<Value> = ({ value: Value } | { error: AnyAgentError }) & {
  stillRunning: boolean;
};

export interface Expectations {
  meta: AdapterMeta;
  options: RunOptions;
  secrets: Secrets;
  /** The session that the CLI was told to continue. */
  sessionId?: string;
  warn?(message: string): void;
}

/** Watches an agent while it starts or takes a turn, for all that would make that a failure. */
export class Supervisor<Value> implements TurnListener {
  readonly watchdog: Watchdog;
  readonly #outcome = deferred<Outcome<Value>>();
  readonly #agentEnded = deferred();
  isOver = false;
  /** A failure that the CLI reported after its answer. */
  lateFailure?: AnyAgentError;

  constructor(private readonly expected: Expectations) {
    this.watchdog = new Watchdog(expected.meta.name, expected.options, {
      warn: (message) => this.warn(message),
      fail: (failure) => this.stop(failure),
    });
  }

  get outcome(): Promise<Outcome<Value>> {
    return this.#outcome.promise;
  }

  /** Settles when the agent itself ends the turn, which after an interrupt is later. */
  get agentEnded(): Promise<void> {
    return this.#agentEnded.promise;
  }

  emit(event: AdapterEvent): void {
    checkEvent(event);
    if (event.type === "done") this.#agentEnded.resolve();
    else if (event.type === "failed") this.#onFailed(event);
    else if (event.type === "session") this.#checkSession(event.sessionId);
    else if (event.type === "mcp-failed") this.#onServerFailure(event.server, event.message);
  }

  async ask() {
    return refusal("No turn is running.");
  }

  async askUser() {
    return undefined;
  }

  pulse(): void {
    this.watchdog.pulse();
  }

  warn(message: string): void {
    if (!this.isOver) this.expected.warn?.(this.expected.secrets.hide(message));
  }

  succeed(value: Value, stillRunning = false): void {
    this.#end({ value, stillRunning });
  }

  fail(cause: unknown): void {
    this.#end({ error: asAnyAgentError(cause), stillRunning: true });
  }

  /** Ends it on core's own finding, if there is one. */
  stop(failure: Failure | undefined, stillRunning = true): void {
    if (failure) this.#end({ error: this.#errorFor(failure), stillRunning });
  }

  #onFailed(event: Extract<AdapterEvent, { type: "failed" }>): void {
    const { code, stillRunning = false } = event;
    if (!stillRunning) this.#agentEnded.resolve();
    const error = this.#errorFor(code === "Parse" ? event : judged(event), code);
    if (!this.isOver) this.#end({ error, stillRunning });
    else if (event.evenAfterDone) this.lateFailure ??= error;
  }

  #checkSession(reported: string): void {
    const { sessionId = reported } = this.expected;
    if (reported === sessionId) return;
    const message = `there is no session ${sessionId} to resume.`;
    this.stop({ reason: "session-not-found", message });
  }

  #onServerFailure(server: string, why?: string): void {
    const { options, meta } = this.expected;
    const failure = serverFailure(server, why);
    if (Object.hasOwn(options.mcp ?? {}, server)) this.stop(failure);
    else this.warn(`${meta.name}: ${failure.message}`);
  }

  #errorFor(failure: Failure, code?: ErrorCode): AnyAgentError {
    const { meta, secrets } = this.expected;
    const message = secrets.hide(code === "Parse" ? failure.message : withoutJson(failure.message));
    return reportedFailure(meta, { ...failure, message }, code);
  }

  #end(outcome: Outcome<Value>): void {
    this.isOver = true;
    this.watchdog.stop();
    this.#outcome.resolve(outcome);
  }
}
