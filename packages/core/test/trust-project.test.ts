import { mockAgent } from "@anyagent/testing";
import { expect, onTestFinished, test } from "vitest";
import { removeFolder, scratchFolder } from "../../testing/src/files.js";
import { create } from "../src/index.js";

test("only trustProject: false needs the capability", async () => {
  const agent = mockAgent(() => [{ say: "Done." }], { capabilities: { trustProject: false } });
  await agent.run("hi");
  await agent.run("hi", { trustProject: true });
  await expect(agent.run("hi", { trustProject: false })).rejects.toMatchObject({
    code: "UnsupportedCapability",
    message: "mock does not support trustProject: false.",
  });
  expect(agent.calls.map(({ trustProject }) => trustProject)).toEqual([true, true]);
});

test("questions about the account are put outside an untrusted project", async () => {
  const [cwd, home] = [scratchFolder(), scratchFolder()];
  onTestFinished(async () => void (await Promise.all([cwd, home].map(removeFolder))));
  const { adapter } = mockAgent();
  const models = async (host: { cwd: string }) => [{ id: host.cwd }];
  const options = { cwd, env: { HOME: home, USERPROFILE: home } };
  const ask = (trustProject: boolean) =>
    create({ ...adapter, models }, { ...options, trustProject }).models();
  expect(await ask(true)).toEqual([{ id: cwd }]);
  expect(await ask(false)).toEqual([{ id: home }]);
});
