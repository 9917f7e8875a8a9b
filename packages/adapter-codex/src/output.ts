import { type AdapterEvent, outputGap } from "@anyagent/core/adapter";

/** Stands in the middle of a long result. */
export const omittedBytes = /\n\.\.\. (\d+) bytes omitted \.\.\.\n/;

// Codex drops, without a word, the pieces that it cannot send in time. The earliest that was seen
// to go missing was 256 KiB into a burst.
const burstBytes = 64 * 1024;
const safeBytesPerMs = 128;
const mostPieces = 10_000;

function bytesPrinted(result: string): number {
  const [notice = "", omitted = 0] = omittedBytes.exec(result) ?? [];
  return Buffer.byteLength(result) - notice.length + Number(omitted);
}

/** One command's live output. A flood may have holes at unknown places, so all of it is left out. */
export class LiveOutput {
  #pieces = 0;
  #bytes = 0;
  #burst = 0;
  #heardAt = 0;

  constructor(private readonly callId: string) {}

  *add(text: string): Generator<AdapterEvent> {
    const [bytes, now] = [Buffer.byteLength(text), Date.now()];
    const left = Math.max(0, this.#burst - (now - this.#heardAt) * safeBytesPerMs);
    this.#burst = Math.min(left + bytes, burstBytes * 2);
    this.#heardAt = now;
    this.#bytes += bytes;
    yield this.#event(this.#burst > burstBytes ? outputGap : text);
    if (++this.#pieces === mostPieces) yield this.#event(outputGap);
  }

  /** Only the result shows that a piece never came, such as one printed just as the command began. */
  *end(result: string): Generator<AdapterEvent> {
    if (this.#bytes < bytesPrinted(result)) yield this.#event(outputGap);
  }

  #event(text: string): AdapterEvent {
    return { type: "tool-output", callId: this.callId, text };
  }
}
