import assert from "node:assert/strict";
import type { Adapter, Capabilities, Capability, Wiring } from "@anyagent/core";
import { compareVersions } from "@anyagent/core/internal";
import { capabilityNames, runOptionRows } from "@anyagent/core/protocol";
import { assertHolds, type Case, failure } from "./case.js";

/** What an adapter can do on one release of its CLI, and what only later ones can. */
export function asOf({ capabilities, versions }: Adapter, version: string | undefined) {
  const lacking = capabilityNames.filter((name) => {
    const since = versions?.since?.[name];
    return version && since && compareVersions(version, since) < 0;
  });
  const without = Object.fromEntries(lacking.map((name) => [name, false]));
  return { capabilities: { ...capabilities, ...without } as Capabilities, lacking };
}

/** The wiring for one release: before `usageSince`, usage must be absent. */
export function wiringAsOf(wiring: Wiring, version: string | undefined): Wiring {
  const { usageSince } = wiring.conformance;
  if (!version || !usageSince || compareVersions(version, usageSince) >= 0) return wiring;
  return { ...wiring, conformance: { ...wiring.conformance, usage: [] } };
}

const id = "00000000-0000-4000-8000-000000000000";

/** Options that call on each capability. */
const optionsFor: Partial<Record<Capability, object>> = {
  model: { model: "any" },
  systemPrompt: { systemPrompt: "Be brief." },
  mcp: { mcp: { any: { command: "node" } } },
  trustProject: { trustProject: false },
  structuredOutput: { schema: { type: "object" } },
  resume: { resume: id },
  forkSession: { resume: id, forkSession: true },
  approvals: { onPermission: () => "deny" },
  questions: { onQuestion: () => "" },
  maxTurns: { maxTurns: 1 },
  maxTokens: { maxTokens: 1 },
  maxCostUsd: { maxCostUsd: 1 },
};

/** No option asks for these, so on an old release their events are just absent. */
const onlyEvents: Capability[] = ["diffs", "subagents", "liveOutput", "context"];

export const refusedAsOutdated = (lacking: Capability[]): Case[] =>
  lacking
    .filter((capability) => !onlyEvents.includes(capability))
    .map((capability) => ({
      name: `this release is refused as too old for ${capability}`,
      async run({ agent, adapter, model, facts, add, session }) {
        add({ "note.txt": "x" });
        const [option = capability] =
          runOptionRows.find(([, row]) => row.capability === capability) ?? [];
        const value = { attachments: ["note.txt"], effort: facts.effort?.option }[option as string];
        const use = () => {
          if (capability === "models") return agent.models();
          if (capability === "sessions" || capability === "usageStatus") return agent[capability]();
          if (capability === "history") return agent.history(id);
          if (capability === "compact") return session({ resume: id }).compact();
          if (capability === "liveSession") return session().run("Hello.");
          return agent.run("Hello.", optionsFor[capability] ?? { [option]: value ?? true });
        };
        const { message } = await failure(use(), "Invocation", "outdated");
        assertHolds(
          message,
          adapter.versions?.since?.[capability] ?? "",
          "The version is not named",
        );
        assert.equal(model.requests.length, 0);
      },
    }));
