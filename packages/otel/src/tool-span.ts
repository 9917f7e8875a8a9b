import type { ToolCall } from "@anyagent/core";
import type { HostToolCall } from "@anyagent/core/internal";
import {
  type Attributes,
  type Context,
  context,
  type Span,
  SpanKind,
  type Tracer,
  trace,
} from "@opentelemetry/api";

/** The `execute_tool` span of one call. It is made late, since an approval may yet move its start. */
export class ToolSpan {
  /** The CLI's report. A host tool may be called before that comes. */
  call?: ToolCall;
  /** What the host tool was given, if the call has reached one. */
  hosted?: HostToolCall;
  #attributes: Attributes = { "gen_ai.operation.name": "execute_tool" };
  #span?: Span;
  #startTime = Date.now();
  #endTime?: number;

  constructor(
    private readonly tracer: Tracer,
    private readonly parent: Context,
    private name: string,
  ) {}

  describe(name: string, attributes: Attributes): void {
    this.name = name;
    Object.assign(this.#attributes, { "gen_ai.tool.name": name }, attributes);
    this.#span?.updateName(`execute_tool ${name}`).setAttributes(this.#attributes);
  }

  /** Moves the start to now, unless the call is known to be under way. */
  postpone(): void {
    this.#startTime = Date.now();
  }

  /** Fixes the start, and gives the span. */
  begin(): Span {
    const options = {
      kind: SpanKind.INTERNAL,
      attributes: this.#attributes,
      startTime: this.#startTime,
    };
    this.#span ??= this.tracer.startSpan(`execute_tool ${this.name}`, options, this.parent);
    return this.#span;
  }

  /** The context of all that happens within the call. */
  inside(): Context {
    return trace.setSpan(this.parent, this.begin());
  }

  /** Makes this the active span of a host tool, for just as long as that runs. */
  host(call: HostToolCall): void {
    this.hosted = call;
    this.postpone();
    const inside = this.inside();
    call.around((execute) =>
      context.with(inside, execute).finally(() => {
        this.#endTime = Date.now();
      }),
    );
  }

  end(): void {
    this.begin().end(this.#endTime ?? Date.now());
  }
}
