import { resolve } from "node:path";
import type { Adapter } from "../../adapter/adapter.js";
import type { Verdict } from "../../adapter/transport.js";
import type { AgentEvent, FileDiff, PermissionRequest, ToolCall } from "../../protocol/events.js";
import { Edits, type Ending } from "../diffs/edits.js";
import type { Files } from "../diffs/files.js";
import { changeOf, diffOf, type Outcome } from "../diffs/outcome.js";
import { Printed } from "./live-output.js";

const readingTools = ["read", "grep", "glob", "webSearch"];

/** Whether a call is known to change nothing. */
export const isHarmless = ({ name, nativeName }: ToolCall, { harmlessTools = [] }: Adapter) =>
  readingTools.includes(name) || harmlessTools.includes(nativeName);

export const parentOf = ({ parentCallId }: Pick<ToolCall, "parentCallId"> = {}) =>
  parentCallId ? { parentCallId } : undefined;

const commandWaitMs = 1000;
const toolWaitMs = 100;

interface OpenCall {
  call: ToolCall;
  printed: Printed;
}

/**
 * The tool calls of one turn that still await their results. With `diffs`, the event of a write or
 * an edit waits until the caller is asked about it or it has ended, and later calls keep their places.
 */
export class OpenCalls {
  readonly #calls = new Map<string, OpenCall>();
  readonly #edits: Edits;
  readonly #unreported: ToolCall[] = [];
  /** The diffs that are settled, for the calls whose events are still to come. */
  readonly #diffs = new Map<string, FileDiff[]>();
  readonly #waitingResults: AgentEvent[] = [];
  #asking = 0;

  constructor(
    private readonly cwd: string,
    files: Files,
    private readonly adapter: Adapter,
    private readonly emit: (event: AgentEvent) => void,
  ) {
    this.#edits = new Edits(cwd, files);
  }

  get size(): number {
    return this.#calls.size;
  }

  /** The result of each call that is still open, for a turn that ends them. A subagent's come first. */
  ended(): { callId: string; output: string; isError: true }[] {
    return [...this.#calls]
      .sort(
        ([, one], [, other]) => Number(!one.call.parentCallId) - Number(!other.call.parentCallId),
      )
      .map(([callId, { printed }]) => ({ callId, output: printed.withEnding(), isError: true }));
  }

  open(given: PermissionRequest): void {
    const call = this.#describe(given);
    this.#calls.set(call.callId, { call, printed: new Printed() });
    if (!this.#diffs.has(call.callId)) this.#edits.announce(given);
    if (call.name === "read" && call.input.path && this.adapter.capabilities.diffs)
      this.#edits.noteRead(call.input.path);
    this.#unreported.push(call);
    this.report(0);
    const { callId } = call;
    if (this.#placeOf(callId) < 0) return;
    const reportIf = (isDue: () => boolean, ms: number) =>
      setTimeout(() => this.#asking === 0 && isDue() && this.#reportUpTo(callId), ms).unref();
    // Some CLIs give the results of a reply all at once, and a command must not run unseen till then.
    if (this.#isCommand(call)) reportIf(() => true, commandWaitMs);
    // Whoever serves that tool may hold its answer until they have seen the rest of the reply.
    const tool = [...this.#calls.values()].find(
      ({ call: other }) => other !== call && other.name !== "bash" && this.#isCommand(other),
    );
    if (tool) reportIf(() => this.#calls.has(tool.call.callId), toolWaitMs);
  }

  /** Has a call decided while the CLI holds it back. `isShown`: the caller will see it. */
  decide<Decided extends { verdict: Verdict }>(
    given: PermissionRequest,
    isShown: boolean,
    decide: (call: ToolCall) => Promise<Decided>,
  ): Promise<Decided> {
    const { callId } = given;
    return this.#edits.hold(given, async () => {
      const parentCallId = given.parentCallId ?? this.#calls.get(callId)?.call.parentCallId;
      const call = this.#describe({ ...given, parentCallId });
      const changes = isShown ? this.#settle(callId) : undefined;
      if (isShown) this.#reportUpTo(callId);
      this.#asking++;
      const decided = await decide({ ...call, ...(changes && { changes }) });
      this.#asking--;
      if (decided.verdict.allow) return decided;
      if (!isShown) this.#settle(callId);
      this.#edits.forget(callId);
      return decided;
    });
  }

  /** Gives the events of the first `count` calls that wait, and of those that need wait no longer. */
  report(count = Number.POSITIVE_INFINITY): void {
    for (let call = this.#unreported[0], n = 0; call; call = this.#unreported[0], n++) {
      const { callId } = call;
      if (n >= count && this.#hasDiffs(callId) && !this.#diffs.has(callId)) return;
      const changes = this.#diffs.get(callId) ?? this.#settle(callId);
      this.#unreported.shift();
      this.emit({ type: "tool-call", ...call, ...(changes && { changes }) });
      for (const event of this.#waitingResults.splice(0)) this.emit(event);
    }
  }

  /** Gives a closed call's events. A reader must not see every call answered while one is to come. */
  tell(event: AgentEvent): void {
    const { length } = this.#unreported;
    if (length > 0 && length === this.size) this.#waitingResults.push(event);
    else this.emit(event);
  }

  /** Gives the event for what is new, unless the call has ended. */
  output(callId: string, given: string, soFar = false): AgentEvent | undefined {
    const open = this.#calls.get(callId);
    if (!open) return undefined;
    this.#reportUpTo(callId);
    const text = open.printed.add(given, soFar);
    return text ? { type: "tool-output", callId, text, ...parentOf(open.call) } : undefined;
  }

  /** Gives the call, and the files that it changed if it succeeded. */
  close(callId: string, ending: Ending) {
    const { call } = this.#calls.get(callId) ?? {};
    const isQuiet = ![...this.#calls.values()].some((other) => this.#isCommand(other.call));
    if (call && this.#isCommand(call)) this.#edits.lookAgain();
    // Those before it have not ended, so they are told as they are expected to go.
    this.report(this.#placeOf(callId));
    const outcomes = this.#edits.end(callId, ending, isQuiet);
    if (outcomes.length > 0 && this.#placeOf(callId) >= 0 && this.adapter.capabilities.diffs)
      this.#diffs.set(callId, this.#diffsOf(outcomes));
    this.#reportUpTo(callId);
    this.#diffs.delete(callId);
    this.#calls.delete(callId);
    const found = new Map(outcomes.map((outcome) => [outcome.path, changeOf(outcome)]));
    // Without `edits`, only the CLI knows which files a call has changed.
    const reported = ending.changes?.map(({ path: given, kind, unknown }) => {
      const path = resolve(this.cwd, given);
      return (kind !== "deleted" && found.get(path)) || { path, kind, ...(unknown && { unknown }) };
    });
    const isWhole = this.adapter.capabilities.diffs && outcomes.length > 0;
    const changes = reported && !isWhole ? reported : [...found.values()];
    return { call, changes: ending.succeeded ? changes : [] };
  }

  /** Whether a call could change any file without saying so. A subagent's own calls each count. */
  #isCommand(call: ToolCall): boolean {
    if (isHarmless(call, this.adapter) || /^(write|edit)$/.test(call.name)) return false;
    return ![...this.#calls.values()].some((other) => other.call.parentCallId === call.callId);
  }

  #hasDiffs(callId: string): boolean {
    return Boolean(this.adapter.capabilities.diffs) && this.#edits.has(callId);
  }

  #diffsOf(outcomes: Outcome[]): FileDiff[] {
    return outcomes.flatMap((outcome) => diffOf(outcome, this.cwd));
  }

  #settle(callId: string): FileDiff[] | undefined {
    if (this.#hasDiffs(callId)) this.#diffs.set(callId, this.#diffsOf(this.#edits.expect(callId)));
    return this.#diffs.get(callId);
  }

  #placeOf(callId: string): number {
    return this.#unreported.findIndex((call) => call.callId === callId);
  }

  #reportUpTo(callId: string): void {
    this.report(this.#placeOf(callId) + 1);
  }

  #describe(given: PermissionRequest): ToolCall {
    const { callId, name, nativeName, input } = given;
    const { subagents } = this.adapter.capabilities;
    return { callId, name, nativeName, input, ...(subagents && parentOf(given)) };
  }
}
