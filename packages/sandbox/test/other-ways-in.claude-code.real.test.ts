import { readdirSync } from "node:fs";
import { wiring } from "@anyagent/adapter-claude-code/testing";
import { create } from "@anyagent/core";
import { Agent, Runner } from "@anyagent/runner";
import "@anyagent/sandbox";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";

test("an agent with a default sandbox answers questions, also when the host works in the home", async () => {
  const { options, model, cwd } = await testBed(wiring, []);
  const agent = create(wiring.adapter(), { ...options, cwd: model.home, sandbox: true });
  const { auth } = await agent.check({ cwd, readOnly: true });
  expect(auth).toMatchObject({ state: "authenticated", billing: "api-key" });
  expect((await agent.models()).map(({ id }) => id)).toContain("haiku");
  await expect(agent.run("Work.")).rejects.toThrow("must hide");
  expect(model.requests).toEqual([]);
});

test("Runner takes the option", async () => {
  const { options, model, folder } = await testBed(wiring, []);
  const outside = folder("outside");
  model.script([{ shell: `touch ${outside}/escaped` }, { say: "Done." }]);
  const codingAgent = { ...model.options, bin: options.bin, onlyMcpTools: false, sandbox: true };
  const agent = new Agent({
    name: "Helper",
    instructions: "Be brief.",
    provider: "claude-code",
    codingAgent,
  });
  await new Runner().run(agent, { message: "Work." });
  expect(model.requests.at(-1).text).toMatch(/cannot touch .*escaped/);
  expect(readdirSync(outside)).toEqual([]);
});
