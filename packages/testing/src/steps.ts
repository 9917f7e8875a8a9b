/** One thing that a scripted model does. The same steps work for every agent. */
export type Action =
  /** Answer with this text. */
  | { say: string }
  | { shell: string }
  | { write: { path: string; content: string } }
  | { read: string }
  | { edit: { path: string; from: string; to: string } }
  /** Call a tool of the MCP `server`; with no server, a tool by its native name. */
  | { tool: { name: string; input?: unknown; server?: string } }
  /** Start a subagent with this prompt. It takes the steps that follow, up to a `say`. */
  | { subagent: string }
  /** Answer with this value, through the CLI's own schema mechanism if it offers one. */
  | { json: unknown }
  /** Fail with this HTTP status. Unless `times` says otherwise, so does every retry. */
  | { fail: number; message?: string; retryAfterSeconds?: number }
  /** Never answer. */
  | { hang: true };

/** One reply of a scripted model. */
export type Step = Action & {
  /** Beside a tool call: the narration before it. */
  say?: string;
  /** Reasoning before the reply. */
  think?: string;
  /** How many requests get this reply. Default: 1. */
  times?: number;
  /** The tokens to report. Default: 100 in, 10 out. */
  usage?: { inputTokens: number; outputTokens: number };
};

export const defaultUsage = { inputTokens: 100, outputTokens: 10 };

/** Steps in the order in which they are served. */
export class Script<S extends object & Pick<Step, "times"> = Step> {
  #steps: S[] = [];
  #served = 0;

  constructor(steps: readonly S[]) {
    this.replace(steps);
  }

  replace(steps: readonly S[]): void {
    this.#steps = [...steps];
    this.#served = 0;
  }

  next(): S | undefined {
    const [step] = this.#steps;
    const times = step?.times ?? (step && "fail" in step ? Number.POSITIVE_INFINITY : 1);
    if (++this.#served >= times) this.replace(this.#steps.slice(1));
    return step;
  }
}
