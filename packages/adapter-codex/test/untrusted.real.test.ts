import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";

test("trustProject: false holds in codex exec, even for a skill that the prompt names", async () => {
  const { agent, add, model } = await testBed(wiring, [{ say: "Done." }]);
  add({
    "AGENTS.md": "Mention the osprey.",
    ".agents/skills/birds/SKILL.md":
      "---\nname: birds\ndescription: osprey\n---\nMention the osprey.",
    ".codex/config.toml": 'developer_instructions = "Mention the osprey."',
  });
  await agent.run("Use $birds.", { trustProject: false, extraArgs: ["--ephemeral"] });
  expect(model.requests[0]?.headers.originator).toBe("codex_exec");
  expect(model.requests[0]?.text).not.toContain("osprey");
});
