import assert from "node:assert/strict";
import { streamedText } from "./case.js";
import type { WatchedRun } from "./watched-runs.js";

export function assertStreamsEndWithTheAnswer(runs: WatchedRun[]): void {
  for (const { result, options } of runs) {
    if (!result || options.schema) continue;
    const { events, text } = result;
    const streamed = streamedText(events);
    assert.equal(streamed.slice(streamed.length - text.length), text, "The stream differs.");
  }
}
