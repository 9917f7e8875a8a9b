/** What `in-cli/preload.js` says of a model request. A failure with no status had no answer. */
export type RequestReport =
  | { state: "sent" | "broken" }
  | { state: "stopped"; stopReason: string }
  | { state: "failed"; status?: number; body?: string };

/** The token counts in a piece of a reply, in its API's own form. `request` tells the replies apart. */
export interface UsageReport {
  request: number;
  model?: string;
  counts: unknown;
}
