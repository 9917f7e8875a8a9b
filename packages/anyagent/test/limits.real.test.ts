import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { wiring as codex } from "@anyagent/adapter-codex/testing";
import { fallback } from "@anyagent/core";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";

test("Claude Code falls back to Codex under one maxCostUsd, with a price for Codex alone", async () => {
  const first = await testBed(claude, [{ read: "notes.txt" }, { fail: "billing" }]);
  const second = await testBed(codex, [{ shell: "sleep 0.3", times: 12 }]);
  const agent = fallback([first.agent, second.agent]);
  await expect(agent.run("Go.", { maxCostUsd: 0.04 })).rejects.toThrow('in "prices"');

  // Two of Codex's replies cost exactly the limit, so it is Claude's reply that takes them over it.
  const prices = { "scripted-model": { input: 100, output: 1000 } };
  const error = await agent.run("Go.", { maxCostUsd: 0.04, prices }).catch((thrown) => thrown);
  expect(error).toMatchObject({ reason: "limit", option: "maxCostUsd" });
  expect(error.partial.usage.inputTokens).toBe(300);
  expect(error.partial.usage.costUsd).toBeGreaterThan(0.04);
  expect(second.model.requests.length).toBeLessThanOrEqual(3);
});
