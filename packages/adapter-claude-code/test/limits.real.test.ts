import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";

// Each reply takes 110 tokens, which at this price is $0.02.
const price = { input: 100, output: 1000 };
const done = { say: "Done." };
const work = { shell: "true; sleep 0.3", times: 12 };

test("a price applies by the alias that was asked for, or by the id that it stands for", async () => {
  const { agent, model } = await testBed(wiring, [{ ...done, times: 2 }]);
  const costWith = async (key) =>
    (await agent.run("hi", { model: "sonnet", prices: { [key]: price } })).usage?.costUsd;
  expect(await costWith("sonnet")).toBe(0.02);
  expect(await costWith(model.requests[0].model)).toBe(0.02);
});

test("a subagent on another model has its own price, and a limit stops it as it goes", async () => {
  const call = wiring.tools.subagent("Look.");
  const delegate = { tool: { ...call, input: { ...call.input, model: "haiku" } } };
  const { agent, model } = await testBed(wiring, [delegate, { ...done, times: 2 }]);
  await agent.run("hi");
  const [large, small] = model.requests.map((request) => request.model);
  const spend = async (prices) => {
    model.requests.length = 0;
    model.script([delegate, work]);
    return agent.run("hi", { prices, maxCostUsd: 0.023 }).catch((error) => error);
  };
  const { partial } = await spend({ [large]: price, [small]: { input: 10, output: 100 } });
  expect([model.requests.length, partial.usage.costUsd]).toEqual([3, 0.024]);
  expect((await spend({ [large]: price })).message).toContain(`no cost for the model "${small}"`);
  expect(model.requests).toHaveLength(2);
});

test("Claude's own limit keeps a budget to the request, in a warm process and after a resume", async () => {
  const { agent, model, session: open } = await testBed(wiring, [done]);
  const each = (await agent.run("hi")).usage.costUsd;
  for (const change of [{}, { effort: "low" }]) {
    const session = open({ budget: { maxCostUsd: each * 3.5 } });
    model.requests.length = 0;
    model.script([done, done, { shell: "true", times: 12 }]);
    await session.run("One.");
    await session.run("Two.", change);
    await expect(session.run("Loop.", change)).rejects.toMatchObject({ option: "budget" });
    expect(model.requests).toHaveLength(4);
  }
});
