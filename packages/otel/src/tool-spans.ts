import { isDeepStrictEqual } from "node:util";
import type { AgentEvent, ToolCall } from "@anyagent/core";
import { endedNotice, type HostToolCall } from "@anyagent/core/internal";
import type { Context, Span, Tracer } from "@opentelemetry/api";
import { markFailed } from "./attributes.js";
import { ToolSpan } from "./tool-span.js";

type ToolResult = Extract<AgentEvent, { type: "tool-result" }>;

const lettersOf = (name: string) => name.replace(/[^a-z\d]/gi, "").toLowerCase();

/** How well a CLI's report fits a host tool's call, or 0. MCP carries no id that every CLI reports. */
function fit(call?: ToolCall, hosted?: HostToolCall): number {
  if (!call || !hosted) return 0;
  // Each CLI joins the two names in its own way, and some shorten the result.
  const [called, server] = [call.nativeName, hosted.caller?.split(":")[1] ?? ""];
  if (!lettersOf(called).includes(lettersOf(server))) return 0;
  const hasName = lettersOf(called).endsWith(lettersOf(server + hosted.name));
  return 2 * Number(hasName) + Number(isDeepStrictEqual(call.input, hosted.input));
}

/** The `execute_tool` and `await_approval` spans of one run. */
export class ToolSpans {
  readonly #open = new Set<ToolSpan>();
  /** Kept after a call has ended, since a subagent may work on after the call that started it. */
  readonly #byId = new Map<string, ToolSpan>();
  readonly #waits = new Map<string, { span: Span; call: ToolCall }>();
  readonly #decided = new Set<string | undefined>();

  constructor(
    private readonly tracer: Tracer,
    private readonly runContext: Context,
    /** Without it, no input or result is recorded. */
    private readonly redact?: <Data>(data: Data) => Data,
  ) {}

  start(call: ToolCall): void {
    const { callId, name, input } = call;
    // A CLI may use an id again in a second try at a schema.
    const earlier = this.#byId.get(callId);
    if (earlier && this.#open.delete(earlier)) earlier.end();
    const tool =
      this.#best((each) => (each.call ? 0 : fit(call, each.hosted))) ??
      this.#add(this.#parentOf(call), name);
    tool.call = call;
    tool.describe(name, { "gen_ai.tool.call.id": callId, ...this.#arguments(input) });
    this.#byId.set(callId, tool);
  }

  /** A call that prints is under way. */
  output(callId: string): void {
    this.#byId.get(callId)?.begin();
  }

  host(hosted: HostToolCall): void {
    const { name, input } = hosted;
    let tool = this.#best((each) => (each.hosted ? 0 : fit(each.call, hosted)));
    if (!tool) {
      tool = this.#add(this.runContext, name);
      tool.describe(name, this.#arguments(input));
    }
    tool.host(hosted);
  }

  startWait(requestId: string, call: ToolCall): void {
    const attributes = { "gen_ai.tool.name": call.name, "gen_ai.tool.call.id": call.callId };
    const options = { attributes, startTime: Date.now() };
    const name = `await_approval ${call.name}`;
    const span = this.tracer.startSpan(name, options, this.#parentOf(call));
    this.#waits.set(requestId, { span, call });
  }

  endWait(requestId: string): void {
    const wait = this.#waits.get(requestId);
    if (!wait) return;
    this.#waits.delete(requestId);
    wait.span.end(Date.now());
    const { callId, parentCallId } = wait.call;
    this.#decided.delete(callId);
    // The reply's other calls were waiting behind it, except those that had been let go.
    for (const tool of this.#open) {
      if (tool.call?.parentCallId === parentCallId && !this.#decided.has(tool.call?.callId))
        tool.postpone();
    }
    this.#decided.add(callId);
  }

  end({ callId, output, isError }: ToolResult): void {
    // Why it was stopped is known only when the run ends.
    if (isError && output.endsWith(endedNotice)) return;
    const tool = this.#byId.get(callId);
    if (!tool || !this.#open.delete(tool)) return;
    const span = tool.begin();
    if (isError) markFailed(span, "tool_error", this.redact?.(output));
    else if (this.redact) span.setAttribute("gen_ai.tool.call.result", this.redact(output));
    tool.end();
  }

  /** Ends the calls that did not finish. If the run failed, they failed with it. */
  endAll(errorType: string | undefined): void {
    for (const requestId of this.#waits.keys()) this.endWait(requestId);
    for (const tool of this.#open) {
      if (errorType) markFailed(tool.begin(), errorType);
      tool.end();
    }
  }

  #add(parent: Context, name: string): ToolSpan {
    const tool = new ToolSpan(this.tracer, parent, name);
    this.#open.add(tool);
    return tool;
  }

  #best(score: (tool: ToolSpan) => number): ToolSpan | undefined {
    return [...this.#open].filter(score).sort((a, b) => score(b) - score(a))[0];
  }

  #parentOf({ parentCallId = "" }: ToolCall): Context {
    return this.#byId.get(parentCallId)?.inside() ?? this.runContext;
  }

  #arguments(input: unknown) {
    return { "gen_ai.tool.call.arguments": this.redact && JSON.stringify(this.redact(input)) };
  }
}
