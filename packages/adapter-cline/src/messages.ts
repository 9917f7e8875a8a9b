/** What `in-cli/preload.js` says of a model request. A failure with no status had no answer. */
export type RequestReport =
  | { state: "sent" | "broken" }
  | { state: "stopped"; stopReason: string }
  | { state: "failed"; status?: number; body?: string };
