// Enough of the end of what was seen to find that place again.
const overlapLength = 200;

/** What is new in a command's output so far. A CLI may have cut off the start of a long one. */
export function newOutput(seen: string, soFar: string): string {
  if (soFar.startsWith(seen)) return soFar.slice(seen.length);
  const overlap = seen.slice(-overlapLength);
  const at = soFar.lastIndexOf(overlap);
  return at < 0 ? soFar : soFar.slice(at + overlap.length);
}

const keptLength = 64 * 1024;

/** The end of what a running command has printed, for its result if it is ended. */
export class Printed {
  #end = "";
  #leftOut = 0;

  add(text: string): void {
    this.#end += text;
    if (this.#end.length < keptLength * 2) return;
    this.#leftOut += this.#end.length - keptLength;
    this.#end = this.#end.slice(-keptLength);
  }

  withEnding(): string {
    const gap = this.#leftOut > 0 ? `[${this.#leftOut} characters are left out here.]` : "";
    const lines = [gap, this.#end.trimEnd(), "The call was ended before it had finished."];
    return lines.filter(Boolean).join("\n");
  }
}
