import type { Capabilities } from "../../protocol/capabilities.js";
import type { Failure } from "../../protocol/events.js";
import type { RunOptions } from "../../protocol/options.js";
import type { Progress } from "./progress.js";

/** The failure of a run that may ask the model no more. */
export const outOfReplies = (
  { maxTurns = Number.POSITIVE_INFINITY }: RunOptions,
  { modelReplies }: Progress,
): Failure | undefined =>
  modelReplies >= maxTurns
    ? { reason: "limit", option: "maxTurns", message: `reached maxTurns (${maxTurns}).` }
    : undefined;

/** Counts the model's replies in one turn, and enforces `maxTurns` where the CLI does not. */
export class ReplyLimit {
  /** This turn's alone. */
  count = 0;
  readonly #isLeftToCli: boolean;
  #awaitsReply = true;
  #requestsAreReported = false;

  constructor(
    capabilities: Capabilities,
    private readonly options: RunOptions,
    private readonly progress: Progress,
  ) {
    // A CLI counts from each prompt, so it knows nothing of the run's earlier turns.
    this.#isLeftToCli = capabilities.maxTurns === "native" && progress.modelReplies === 0;
  }

  /** Tells whether that began a reply. */
  modelSpoke(): boolean {
    if (!this.#awaitsReply) return false;
    this.#awaitsReply = false;
    this.count++;
    this.progress.modelReplies++;
    return true;
  }

  modelRequest(): Failure | undefined {
    this.#requestsAreReported = true;
    this.#awaitsReply = true;
    return outOfReplies(this.options, this.progress);
  }

  /** With no word of requests, the model is taken to be asked again once every call is answered. */
  callsAnswered(): Failure | undefined {
    if (this.#requestsAreReported) return undefined;
    this.#awaitsReply = true;
    return this.#isLeftToCli ? undefined : outOfReplies(this.options, this.progress);
  }
}
