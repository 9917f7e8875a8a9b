import type { AgentEvent } from "@anyagent/core";
import type { Attributes, Context, Span, Tracer } from "@opentelemetry/api";
import { defined, markFailed } from "./attributes.js";

type Event<Type> = Extract<AgentEvent, { type: Type }>;

/** The `run_check` spans of one run: one for each attempt of `until`. */
export class CheckSpans {
  #open?: Span;

  constructor(
    private readonly tracer: Tracer,
    private readonly runContext: Context,
    /** Without it, no command, output or path is recorded. */
    private readonly redact?: <Data>(data: Data) => Data,
  ) {}

  start({ attempt, command }: Event<"check-start">): void {
    const attributes = {
      "anyagent.check.attempt": attempt,
      "anyagent.check.command": this.redact?.(command),
    };
    this.#open = this.tracer.startSpan("run_check", { attributes }, this.runContext);
  }

  end({ passed, exitCode, output }: Event<"check">): void {
    this.#open?.setAttributes({
      "anyagent.check.exit_code": exitCode,
      "anyagent.check.output": this.redact?.(output),
    });
    this.stop(passed ? undefined : "check-failed");
  }

  /** Ends the check that is under way, if one is. */
  stop(errorType: string | undefined): void {
    if (this.#open && errorType) markFailed(this.#open, errorType);
    this.#open?.end();
    this.#open = undefined;
  }

  restored({ paths }: Event<"files-restored">): Attributes {
    return defined({
      "anyagent.files.count": paths.length,
      "anyagent.files.paths": this.redact?.(paths),
    });
  }
}
