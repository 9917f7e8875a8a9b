import { compileSchema } from "@anyagent/core/internal";
import { type } from "arktype";
import * as fc from "fast-check";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { answer, errorOf, inProcess } from "./fake-cli.js";

const schema = { type: "object", properties: { n: { type: "number" } }, required: ["n"] };
const find = async (reply, against = schema) => (await compileSchema(against)).find(reply);

describe("kinds of schema", () => {
  test.each([
    ["JSON Schema", schema],
    ["draft 7", { ...schema, $schema: "http://json-schema.org/draft-07/schema#", "x-note": 1 }],
    ["Zod", z.object({ n: z.number() })],
    ["Zod's JSON Schema", z.toJSONSchema(z.object({ n: z.number() }))],
    ["Valibot", v.object({ n: v.number() })],
    ["ArkType", type({ n: "number" })],
  ])("%s is shown to the model, and checked", async (_name, given) => {
    const { agent, calls } = inProcess([answer('{"n":"one"}'), answer('{"n":1}')]);
    const { json, events } = await agent.run("Count.", { schema: given });
    expect(json).toEqual({ n: 1 });
    expect(calls[0].prompt.text).toContain('"n":{"type":"number"}');
    expect(events.find(({ type }) => type === "schema-retry").errors[0]).toMatch(/^\/n /);
  });

  test("a Standard Schema's refinements and transforms apply", async () => {
    const doubled = z.object({
      n: z
        .number()
        .refine((n) => n > 1)
        .transform((n) => n * 2),
    });
    expect(await find('{"n":2}', doubled)).toEqual({ ok: true, value: { n: 4 } });
    expect((await find('{"n":1}', doubled)).ok).toBe(false);
  });

  test("each draft's tuples, and formats, are enforced", async () => {
    for (const tuple of [{ prefixItems: [{ type: "string" }] }, { items: [{ type: "string" }] }]) {
      expect([(await find("[1]", tuple)).ok, (await find('["a"]', tuple)).ok]).toEqual([
        false,
        true,
      ]);
    }
    expect((await find('"no"', { type: "string", format: "email" })).ok).toBe(false);
    expect((await find("1", { $async: true, type: "string" })).ok).toBe(false);
  });

  const cyclic = { type: "array" };
  cyclic.items = cyclic;
  test.each([
    ["a wrong type", { type: "text" }],
    ["a dangling reference", { $ref: "#/nowhere" }],
    ["a cycle", cyclic],
    ["an old draft", { $schema: "http://json-schema.org/draft-04/schema#" }],
    [
      "no JSON form",
      { "~standard": { vendor: "x", version: 1, validate: (value) => ({ value }) } },
    ],
  ])("%s is InvalidOptions, before anything starts", async (_name, given) => {
    const { agent, calls } = inProcess([answer("1")]);
    expect((await errorOf(agent.run("hi", { schema: given }))).code).toBe("InvalidOptions");
    expect(calls).toEqual([]);
  });
});

describe("a miss", () => {
  const usage = { type: "usage", usage: { inputTokens: 5 } };

  test("is asked again in the same session, and usage covers both tries", async () => {
    const turns = [
      [usage, ...answer("One.")],
      [usage, ...answer('{"n":1}')],
    ];
    const { agent, calls } = inProcess(turns, { capabilities: { resume: "native" } });
    expect((await agent.run("Count the owls.", { schema })).usage).toEqual({ inputTokens: 10 });
    expect(calls[1].settings.resume).toBe("s1");
    expect(calls[1].prompt.text).not.toContain("owls");
  });

  test("with no resume gets only the old reply, the schema and the errors, read-only", async () => {
    const { agent, calls } = inProcess([answer('{"m":1}'), answer('{"n":1}')], {
      capabilities: { readOnly: "native" },
    });
    await agent.run("Count the owls.", { schema });
    expect(calls[1].settings).toMatchObject({ readOnly: true, resume: undefined });
    expect(calls[1].prompt.text).toMatch(/\{"m":1\}.*required property 'n'.*"required":\["n"\]/s);
    expect(calls[1].prompt.text).not.toContain("owls");
  });

  test("twice is Parse", async () => {
    const { agent, calls } = inProcess([answer("{}"), answer('{"n":null}')]);
    const error = await errorOf(agent.run("hi", { schema }));
    expect(error).toMatchObject({
      code: "Parse",
      raw: '{"n":null}',
      message: expect.stringContaining("/n must be number"),
    });
    expect(calls).toHaveLength(2);
  });
});

describe("finding the value", () => {
  test.each([
    'Here:\r\n```json\r\n{"n":1}\r\n```\r\nAs {"n":2} would be wrong.',
    'For example {"n":2}, but here: {"n":1}. See [1].',
    'A 5" disk, a { brace, and [ {"n":1}',
    `${"{".repeat(5e6)}{"n":1}${"{".repeat(5e6)}`,
    `${"[".repeat(1e7)} so {"n":1}`,
    `${'{"a":'.repeat(2e6)} so {"n":1}`,
    `${'{"a":"'.repeat(2e6)}\n{"n":1}`,
  ])("in reply %#", async (reply) => {
    expect(await find(reply)).toEqual({ ok: true, value: { n: 1 } });
  });

  test("a footnote or empty braces after the answer do not replace it", async () => {
    expect(await find('So {"a":1}, not {} [1]', {})).toEqual({ ok: true, value: { a: 1 } });
  });

  test("part of a cut-off answer is not the answer, nor is one of several numbers", async () => {
    expect((await find('{"n":1,"parts":[{"n":2},{"n":')).ok).toBe(false);
    expect((await find("Of 3 files, 2 fail.", { type: "number" })).ok).toBe(false);
  });

  test("any JSON value wrapped in prose is found", async () => {
    const anything = await compileSchema({});
    const prose = fc
      .array(fc.constantFrom("so", "it's", "{", "}", "]", "[see", "x:", "\n", "…"))
      .map((words) => words.join(" "))
      .filter((text) => !/\{\s*\}/.test(text));
    const wrap = fc.constantFrom(
      (json) => json,
      (json) => `\n\`\`\`json\n${json}\n\`\`\`\n`,
    );
    const property = fc.asyncProperty(
      prose,
      fc.jsonValue(),
      prose,
      wrap,
      fc.nat(2),
      async (before, value, after, wrapper, indent) => {
        const json = JSON.stringify(value, null, indent);
        const found = await anything.find(`${before} Answer: ${wrapper(json)}. ${after}`);
        expect(found).toEqual({ ok: true, value: JSON.parse(json) });
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

test("the second try goes ahead in a project where readOnly is refused", async () => {
  const { agent, calls } = inProcess([answer("one"), answer('{"n":1}')], {
    capabilities: { readOnly: "native" },
    refuse: (_prompt, { readOnly }) => (readOnly ? "The project has a hook." : undefined),
  });
  expect((await agent.run("Count.", { schema })).json).toEqual({ n: 1 });
  expect(calls).toHaveLength(2);
});
