import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { mockAgent, openTestBed } from "@anyagent/testing";
import { describe, test } from "vitest";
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

export const mockWiring = (capabilities = {}) => ({
  adapter: () => mockAgent([], { capabilities }).adapter,
  setup: () => ({ env: {} }),
  // The suite only looks at which tools there are, and the mock has them all.
  tools: {
    ...claude.tools,
    patch: (text) => ({ name: "patch", input: { text } }),
    backgroundSubagent: undefined,
  },
  asksForSummary: () => true,
  conformance: {
    model: { option: "another-model" },
    effort: { option: "high", sent: /"effort":"high"/ },
    settingsFiles: [],
    usage: ["tokens", "cost"],
    faults: { offeredTools: [] },
  },
});

/** The usual bed, with the mock as both agent and model. */
export async function openMockBed(capabilities, create) {
  const bed = await openTestBed(mockWiring(capabilities), []);
  const defaults = { ...bed.model.options, cwd: bed.cwd };
  const mock = mockAgent([], { ...defaults, capabilities, shell: "run" });
  // A mock has no CLI to ask for its version.
  const { version, check } = mock;
  const agent = create ? { ...create(mock.adapter, defaults), version, check } : mock;
  const model = { ...bed.model, requests: mock.requests, script: mock.script };
  return { ...bed, agent, model, session: agent.session };
}

/** `create` makes each agent in place of core's, and `pick` keeps some of the cases. */
export function describeMockConformance({ create, pick = () => true } = {}) {
  describe.each(Object.entries(poses))("mockAgent conformance, %s", (_name, capabilities) => {
    const wiring = mockWiring(capabilities);
    for (const each of casesFor(wiring).filter((each) => !each.aboutProcess && pick(each))) {
      test(each.name, async () =>
        runCase(each, wiring, await openMockBed(capabilities, create), { create }),
      );
    }
  });
}
