import type { ModelRequest, NativeCall, PlanItem } from "@anyagent/core/adapter";

/** One use of a tool. */
export type Call =
  | { shell: string }
  | { write: { path: string; content: string } }
  | { read: string }
  | { edit: { path: string; from: string; to: string } }
  /** Add several files, by path, in one call. */
  | { patch: Record<string, string> }
  /** Call a tool of the MCP `server`; with no server, a tool by its native name. */
  | { tool: Omit<NativeCall, "input"> & { input?: unknown; server?: string } }
  /** Ask the user. The run needs `onQuestion`. */
  | { question: string; options: string[]; multiple?: boolean }
  /** Set the whole todo list. The run needs `todos`. */
  | { todos: PlanItem[] }
  /** Start a subagent with this prompt. It takes the steps that follow, up to a `say`. */
  | { subagent: string };

/** One of several messages in a reply. Only the Responses API has a `phase`. */
export interface Message {
  say: string;
  phase?: "commentary" | "partial_answer" | "final_answer";
}

/** A failure that each API reports with a status and words of its own. */
export type ProviderFailure = "billing" | "unavailable" | "context-full";

/** One thing that a scripted model does. The same steps work for every agent. */
export type Action =
  /** Answer with this text. */
  | { say: string }
  /** Reason, and give no text. */
  | { think: string }
  | { messages: Message[] }
  | Call
  | { calls: Call[] }
  /** Answer with this value, through the CLI's own schema mechanism if it offers one. */
  | { json: unknown }
  /** Answer the CLI's requests for a summary of the history. If it makes none, this is skipped. */
  | { summary: string }
  /** Fail with this HTTP status. Unless `times` says otherwise, so does every retry. */
  | { fail: number | ProviderFailure; message?: string; retryAfterSeconds?: number }
  /** Never answer. */
  | { hang: true };

/** One reply of a scripted model. */
export type Step = Action & {
  /** Beside a tool call: the narration before it. */
  say?: string;
  /** Reasoning before the reply. */
  think?: string;
  /** Ends the reply early: at the token limit, by a filter or refusal, or by a dropped connection. */
  stop?: "length" | "filter" | "drop";
  /** How many requests get this reply. Default: 1. */
  times?: number;
  /** Keeps the step for a request that passes this test, which takes it out of turn. */
  when?(request: Pick<ModelRequest, "body" | "text" | "model">): boolean;
  /** The tokens to report. Default: 100 in, 10 out. */
  usage?: { inputTokens: number; outputTokens: number };
};

export const defaultUsage = { inputTokens: 100, outputTokens: 10 };

type Scripted = object & Pick<Step, "times" | "when">;

/** Steps in the order in which they are served. */
export class Script<S extends Scripted = Step> {
  #left: { step: S; times: number }[] = [];

  constructor(steps: readonly S[]) {
    this.replace(steps);
  }

  replace(steps: readonly S[]): void {
    this.#left = steps.map((step) => ({
      step,
      times: step.times ?? ("fail" in step ? Number.POSITIVE_INFINITY : 1),
    }));
  }

  /** The next step, if that is a summary. */
  get summary(): (S & { summary: string }) | undefined {
    const step = this.#left.find((entry) => !entry.step.when)?.step;
    return step && "summary" in step ? { ...step, summary: String(step.summary) } : undefined;
  }

  next(request: Parameters<NonNullable<Step["when"]>>[0], asksForSummary = false): S | undefined {
    const entry =
      this.#left.find(({ step }) => step.when?.(request)) ??
      this.#left.find(({ step }) => !step.when);
    if (!entry) return undefined;
    const isSummary = "summary" in entry.step;
    if (isSummary && asksForSummary) return entry.step;
    if (isSummary || --entry.times <= 0) this.#left.splice(this.#left.indexOf(entry), 1);
    return isSummary ? this.next(request) : entry.step;
  }
}
