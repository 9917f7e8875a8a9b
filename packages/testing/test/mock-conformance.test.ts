import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { mockAgent, openTestBed } from "@anyagent/testing";
import { describe, expect, test } from "vitest";
import { casesFor, runCase } from "../src/conformance/index.js";

const poses = {
  "all native": {},
  "emulating all that core can": {
    systemPrompt: "emulated",
    structuredOutput: "emulated",
    attachments: "emulated",
    maxTurns: "emulated",
    maxCostUsd: "emulated",
    streaming: false,
    forkSession: false,
  },
};

describe.each(Object.entries(poses))("mockAgent conformance, %s", (_name, capabilities) => {
  const wiring = {
    adapter: () => mockAgent([], { capabilities }).adapter,
    setup: () => ({ env: {} }),
    // The suite only looks at which tools there are, and the mock has them all.
    tools: { ...claude.tools, patch: claude.tools.shell, backgroundSubagent: undefined },
    asksForSummary: () => true,
    conformance: {
      model: { option: "another-model" },
      effort: { option: "high", sent: /"effort":"high"/ },
      settingsFiles: [],
      usage: ["tokens", "cost"],
      faults: { offeredTools: [] },
    },
  };

  /** The usual bed, with the mock as both agent and model. */
  async function openBed() {
    const bed = await openTestBed(wiring, []);
    const agent = mockAgent([], { ...bed.model.options, cwd: bed.cwd, capabilities, shell: "run" });
    const model = { ...bed.model, requests: agent.requests, script: agent.script };
    return { ...bed, agent, model, session: agent.session };
  }

  const cases = casesFor(wiring);
  for (const each of cases.filter(({ aboutProcess }) => !aboutProcess)) {
    test(each.name, async () => runCase(each, wiring, await openBed()));
  }

  test("leaves out only the cases about a CLI's process", () => {
    expect(cases.filter(({ aboutProcess }) => aboutProcess).map(({ name }) => name)).toEqual([
      "raw.spawn delivers the prompt and gives the native output",
      "a sandbox stops each attempt that succeeds without it",
      "ordinary work goes on in a sandbox, over turns, an abort and a resume",
      "a sandbox with nothing to write can run git diff and call host tools",
      "a session's turns share one warm process, until their options change",
      "a turn whose process dies fails once, and the next resumes (Linux)",
      "a model server that cannot be reached is reason unavailable",
      "the model is offered no tool that the adapter does not list",
      "nothing runs between turns, and the next turn gets its own answer",
      "readOnly leaves out instructions that link outside the project, or is refused",
      "onlyMcpTools leaves out instructions that link outside the project, or is refused",
      "an mcp server that cannot start fails the run, by its name",
    ]);
  });
});
