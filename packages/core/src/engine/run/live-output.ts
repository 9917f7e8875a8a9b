import { outputGap } from "../../adapter/kit/tools.js";
import { endedNotice } from "../connection/managed.js";

// Enough of the end of what was seen to find that place again, and the least that is no accident.
const overlapLength = 200;
const leastOverlap = 16;

/** What is new in a command's output so far, of which a CLI may give only the end. */
function newOutput(seen: string, soFar: string): string {
  const isEnd = soFar.startsWith(outputGap);
  if (seen === "" || (!isEnd && soFar.startsWith(seen))) return soFar.slice(seen.length);
  const text = isEnd ? soFar.slice(outputGap.length) : soFar;
  const overlap = seen.slice(-overlapLength);
  const at = text.lastIndexOf(overlap);
  // Output that repeats itself does not show how far it has moved on.
  if (at >= 0)
    return (text.indexOf(overlap) < at ? outputGap : "") + text.slice(at + overlap.length);
  for (let length = overlap.length - 1; length >= leastOverlap; length--)
    if (text.startsWith(overlap.slice(-length))) return text.slice(length);
  return outputGap + text;
}

/** A result with a mark in place of each of the CLI's own signs of a cut. */
export const withGapsMarked = (output: string, cuts: readonly RegExp[] = []) =>
  cuts.reduce(
    (text, cut) => text.replace(cut, text.search(cut) === 0 ? outputGap.trimStart() : outputGap),
    output,
  );

const keptLength = 64 * 1024;

/** What a running command has printed. */
export class Printed {
  /** The CLI's latest account of all the output so far. */
  #soFar = "";
  #end = "";

  /** Gives what is new. */
  add(given: string, soFar = false): string {
    let text = soFar ? newOutput(this.#soFar, given) : given;
    if (soFar) this.#soFar = given;
    if (this.#end.endsWith(outputGap) && text.startsWith(outputGap))
      text = text.slice(outputGap.length);
    this.#end += text;
    if (this.#end.length > keptLength * 2) this.#end = outputGap + this.#end.slice(-keptLength);
    return text;
  }

  /** The result of a call that is ended. */
  withEnding(): string {
    const printed = this.#end.replace(/^\n+/, "").trimEnd();
    return [printed, endedNotice].filter(Boolean).join("\n");
  }
}
