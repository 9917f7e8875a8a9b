import { acp } from "@anyagent/acp";
import { create } from "@anyagent/core";
import { expect, test } from "vitest";
import { realCli, testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";
import { testSharedQuirks } from "./quirks.js";

testSharedQuirks(wiring, ".opencode");

test("a run with the plugin switched off fails before the model is asked", async () => {
  const { agent, model } = await testBed(wiring, [{ shell: "touch ran" }]);
  const run = agent.run("Work.", { extraArgs: ["--pure"], onPermission: () => "deny" });
  await expect(run).rejects.toThrow("did not load AnyAgent's plugin");
  expect(model.requests).toEqual([]);
});

test("acp() drives it with no knowledge of it", async () => {
  const { model, cwd, read } = await testBed(wiring, [{ shell: "touch ran" }, { say: "Done." }]);
  const adapter = acp({ id: "plain", command: realCli(wiring), args: ["acp"] });
  const agent = create(adapter, { ...model.options, cwd });
  const result = await agent.run("Work.", { model: "scripted/second", effort: "high" });
  expect([result.text, read("ran")]).toEqual(["Done.", ""]);
  expect(model.requests[0].body).toMatchObject({ model: "second", reasoning_effort: "high" });
  expect(result.usage.costUsd).toBeCloseTo(0.00024, 8);
});

test("authStatus tells a saved login from a saved key", async () => {
  const { agent, model, cwd } = await testBed(wiring, []);
  const statusWith = (openai) => {
    const env = { ...model.options.env, OPENCODE_AUTH_CONTENT: JSON.stringify({ openai }) };
    return create(agent.adapter, { ...model.options, env, cwd, bin: realCli(wiring) }).authStatus();
  };
  const login = { type: "oauth", access: "dummy", refresh: "dummy", expires: 4e12 };
  expect(await statusWith(login)).toMatchObject({ billing: "subscription" });
  expect(await statusWith({ type: "api", key: "dummy" })).toMatchObject({ billing: "api-key" });
});
