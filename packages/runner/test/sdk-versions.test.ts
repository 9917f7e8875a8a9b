import { createAnthropic } from "@ai-sdk/anthropic-for-7";
import { Runner } from "@anyagent/runner";
import { scriptedModel } from "@anyagent/testing";
import { convertArrayToReadableStream } from "ai/test";
import { expect, test } from "vitest";
import { assistant, charging, till } from "./fixtures.js";

const runner = new Runner();
const hello = { message: "Hello" };

test("a provider for AI SDK 7, or its model, runs the tool loop and has its failures named", async () => {
  const steps = [{ think: "Hm.", ...charging(5) }, { say: "Paid." }, { fail: 429 }];
  await using api = await scriptedModel({ setup: () => ({ env: {} }), tools: {} }, steps);
  const provider = createAnthropic({ baseURL: `${api.url}/v1`, apiKey: "dummy" });
  expect(provider("some-model").specificationVersion).toBe("v4");
  const { charges, tools } = till();
  const result = await runner.run(assistant({ provider, model: "some-model", tools }), hello);
  expect(result).toMatchObject({ content: "Paid.", usage: { inputTokens: 200, outputTokens: 20 } });
  expect(charges).toEqual([5]);
  expect(api.requests[1].text).toMatch(/Be brief.*Hello.*receipt-1/s);
  const failing = runner.run(assistant({ provider: provider("some-model") }), hello);
  await expect(failing).rejects.toMatchObject({ reason: "rate-limit" });
});

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const finish = (unified) => ({ type: "finish", usage, finishReason: { unified } });
const text = [
  { type: "text-start", id: "t" },
  { type: "text-delta", id: "t", delta: "Half" },
];

/** A model that plays synthetic streams. */
function modelOf(specificationVersion, ...replies) {
  const prompts = [];
  const doStream = async ({ prompt }) => ({
    stream: convertArrayToReadableStream(replies[prompts.push(prompt) - 1]),
  });
  return {
    specificationVersion,
    provider: "acme",
    modelId: "m",
    supportedUrls: {},
    doStream,
    prompts,
  };
}

test("parts that only version 7 has go back to the model in the tool loop, and are not saved", async () => {
  const providerMetadata = { acme: { signature: "signed" } };
  const file = { mediaType: "image/png", data: { type: "data", data: "AAAA" } };
  const newer = [
    { type: "custom", kind: "acme.summary" },
    { type: "reasoning-file", ...file },
    { type: "file", ...file },
  ];
  const provider = modelOf(
    "v4",
    [
      { type: "stream-start", warnings: [{ type: "deprecated", setting: "a", message: "Use b." }] },
      { type: "ping" },
      ...newer.map((part) => ({ ...part, providerMetadata })),
      { type: "tool-call", toolCallId: "c", toolName: "charge", input: '{"cents":5}' },
      finish("tool-calls"),
    ],
    [...text, finish("stop")],
  );
  const turn = runner.stream(assistant({ provider, tools: till().tools }), hello);
  const warnings = [];
  for await (const event of turn) if (event.type === "warning") warnings.push(event.message);
  expect(warnings).toEqual(["Use b."]);
  expect(provider.prompts[1][2].content).toEqual([
    ...newer.map((part) => ({ ...part, providerOptions: providerMetadata })),
    expect.objectContaining({ type: "tool-call" }),
  ]);
  expect(JSON.stringify((await turn).messages)).not.toContain("signed");
});

test("a reply that version 7 calls interrupted is no answer", async () => {
  const provider = modelOf("v4", [...text, finish("interrupted")]);
  await expect(runner.run(assistant({ provider }), hello)).rejects.toMatchObject({
    code: "Parse",
    partial: { text: "Half" },
  });
});

test("a model of an unknown version is refused by name", async () => {
  const refusal = { code: "InvalidOptions", message: expect.stringMatching(/"v9".*5, 6 or 7/) };
  expect(() => assistant({ provider: modelOf("v9") })).toThrow(expect.objectContaining(refusal));
  const provider = { languageModel: () => modelOf("v9") };
  await expect(runner.run(assistant({ provider, model: "m" }), hello)).rejects.toMatchObject(
    refusal,
  );
});
