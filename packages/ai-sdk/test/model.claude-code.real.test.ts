import { wiring } from "@anyagent/adapter-claude-code/testing";
import { agentModel } from "@anyagent/ai-sdk";
import { generateText, Output, stepCountIs } from "ai";
import { expect, test } from "vitest";
import { z } from "zod";
import { testBed } from "../../../test/real-cli.js";
import { askWeather, forecaster, pixel } from "./fixtures.js";

test("the model gets the history and an image, and makes two calls and structured output", async () => {
  const { cities, tools } = forecaster();
  const { agent, model } = await testBed(wiring, [
    {
      calls: [askWeather("Oslo"), askWeather("Lima")],
      usage: { inputTokens: 70, outputTokens: 7 },
    },
    { json: { sky: "sleet" } },
  ]);
  const image = { type: "file", mediaType: "image/png", data: pixel };
  const { output, steps } = await generateText({
    model: agentModel(agent),
    instructions: "Be brief.",
    messages: [
      { role: "user", content: "Remember the egret." },
      { role: "assistant", content: "Noted: ibis." },
      { role: "user", content: [{ type: "text", text: "What weather is this?" }, image] },
    ],
    tools,
    output: Output.object({ schema: z.object({ sky: z.string() }) }),
    stopWhen: stepCountIs(3),
  });
  expect([output, cities]).toEqual([{ sky: "sleet" }, ["Oslo", "Lima"]]);
  expect(steps.map(({ usage }) => [usage.inputTokens, usage.outputTokens])).toEqual([
    [70, 7],
    [100, 10],
  ]);
  expect(model.requests).toHaveLength(2);
  const { body, text, tools: offered } = model.requests[1];
  expect(offered.filter((name) => name !== "DeferredToolPlaceholder").sort()).toEqual([
    "StructuredOutput",
    "mcp__aisdk__weather",
  ]);
  expect(JSON.stringify(body.system)).toContain("Be brief.");
  expect(body.messages[0].content).toContainEqual(
    expect.objectContaining({ type: "image", source: expect.objectContaining({ data: pixel }) }),
  );
  expect(text).toMatch(/egret.*ibis.*What weather is this.*sleet-1.*sleet-2/s);
});

test("an abort leaves no process", async () => {
  const bed = await testBed(wiring, [{ hang: true }]);
  const controller = new AbortController();
  const options = { model: agentModel(bed.agent), prompt: "Wait.", abortSignal: controller.signal };
  const outcome = generateText(options).catch((error) => error);
  await expect.poll(() => bed.model.requests, { timeout: 60_000 }).toHaveLength(1);
  controller.abort();
  expect(await outcome).toBe(controller.signal.reason);
  await expect.poll(bed.processes).toEqual([]);
});
