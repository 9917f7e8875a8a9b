import assert from "node:assert/strict";
import type { CodingAgent, RunOptions, RunResult } from "@anyagent/core";
import type { TestBed } from "../test-bed.js";
import { streamedText } from "./case.js";

/** Notes each result that a case gets from the bed, to hold its stream against its text. */
export function watchStreams(bed: TestBed): { bed: TestBed; assertAllEndWithTheAnswer(): void } {
  const results: RunResult[] = [];

  function watched({ run }: Pick<CodingAgent, "run">) {
    return ((prompt: string, options?: RunOptions) => {
      const running = run(prompt, options);
      running.then(
        (result) => options?.schema || results.push(result),
        () => {},
      );
      return running;
    }) as CodingAgent["run"];
  }

  const session: TestBed["session"] = (options) => {
    const opened = bed.session(options);
    return Object.assign(opened, { run: watched({ run: opened.run.bind(opened) }) });
  };

  return {
    bed: { ...bed, agent: { ...bed.agent, run: watched(bed.agent) }, session },
    assertAllEndWithTheAnswer() {
      for (const { events, text } of results) {
        const streamed = streamedText(events);
        assert.equal(streamed.slice(streamed.length - text.length), text, "The stream differs.");
      }
    },
  };
}
