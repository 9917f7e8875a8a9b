import type { AnyAgentError } from "../../protocol/error.js";
import type { UserMessage } from "../connection/prompt.js";
import type { SavedRun } from "./history.js";

export const wasRefused = ({ code, reason }: AnyAgentError) =>
  code === "UnsupportedCapability" ||
  code === "InvalidOptions" ||
  reason === "session-not-found" ||
  reason === "not-installed" ||
  reason === "outdated";

/** Whether the prompt itself was at fault, so that any turn which holds it would fail too. */
export const wasRejected = ({ reason }: AnyAgentError) =>
  reason === "blocked" || reason === "context-full";

/** The prompts of a session's failed turns that the CLI may not have saved. The next turn carries them. */
export class Unanswered {
  #messages: UserMessage[] = [];
  /** Set from a failure until it is known what the CLI saved of that turn. */
  #doubt?: { gotReply: boolean };
  #wereInRejectedTurn = false;

  get messages(): readonly UserMessage[] {
    return this.#messages;
  }

  get isInDoubt(): boolean {
    return this.#doubt !== undefined;
  }

  clear(): void {
    this.#messages = [];
    this.#doubt = undefined;
    this.#wereInRejectedTurn = false;
  }

  /** Something else has joined the session, so that no message of ours is its last any more. */
  dropSaved(): void {
    this.#messages = this.#messages.filter(({ isSaved }) => !isSaved);
  }

  /** A turn with these messages has failed. */
  failed(messages: UserMessage[], error: AnyAgentError, gotReply: boolean): void {
    if (wasRefused(error)) return;
    this.dropSaved();
    if (!wasRejected(error)) {
      this.#messages = messages;
      this.#doubt = { gotReply: gotReply || this.#doubt?.gotReply === true };
    }
    // The fault is most likely in the new message. A second time, it may be in one that we carry.
    else if (this.#wereInRejectedTurn) this.clear();
    else this.#wereInRejectedTurn = this.#messages.length > 0;
  }

  /** Lets go of what the CLI has saved. If its turns cannot be read, a reply is taken as the proof. */
  settle(saved: SavedRun[] | undefined): void {
    const gotReply = this.#doubt?.gotReply;
    this.#doubt = undefined;
    if (!saved && gotReply) this.clear();
    const last = saved?.at(-1);
    this.#messages = this.#messages.map((message) => ({ ...message, isSaved: false }));
    // The turn before may have had the same text, and then has an answer.
    if (!last || (!gotReply && last.tries.at(-1)?.events.at(-1)?.type === "done")) return;
    const place = this.#messages.findIndex(({ typed }) => typed.trim() === last.prompt.trim());
    const [own, ...later] = this.#messages.slice(Math.max(place, 0));
    if (place < 0 || !own) return;
    // It is kept only to tell a retry of it.
    this.#messages = later.length > 0 || gotReply ? later : [{ ...own, isSaved: true }];
  }
}
