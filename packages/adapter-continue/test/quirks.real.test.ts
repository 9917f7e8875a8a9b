import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";

const userFile = (bed, name) => join(bed.model.home, ".continue", name);

function changeModel(bed, changes) {
  const config = JSON.parse(readFileSync(userFile(bed, "config.yaml"), "utf8"));
  Object.assign(config.models[0], changes);
  writeFileSync(userFile(bed, "config.yaml"), JSON.stringify(config));
}

test.each([
  ["exclude: [Write]", { write: { path: "made", content: "x" } }],
  ["\uFEFFask:\r\n  - Wri*\r\n", { write: { path: "made", content: "x" } }],
  ["exclude: ['Bash(touch*)']", { shell: "touch made" }],
  ["allow: [Bash]\nask: ['Bash(touch*)']", { shell: "touch made" }],
])("the user's rule %j stands", async (rules, step) => {
  const bed = await testBed(wiring, [step, { say: "Done." }]);
  writeFileSync(userFile(bed, "permissions.yaml"), rules);
  const { denied, events } = await bed.agent.run("Make a file.");
  expect(existsSync(join(bed.cwd, "made"))).toBe(false);
  expect(denied).toHaveLength(1);
  expect(events.find(({ type }) => type === "warning").message).toContain("permissions.yaml");
});

test("an MCP server of the user's that never answers is named", { timeout: 100_000 }, async () => {
  const bed = await testBed(wiring, [{ say: "Done." }]);
  const config = JSON.parse(readFileSync(userFile(bed, "config.yaml"), "utf8"));
  const mute = { name: "mute", command: process.execPath, args: ["-e", "process.stdin.resume()"] };
  writeFileSync(userFile(bed, "config.yaml"), JSON.stringify({ ...config, mcpServers: [mute] }));
  await expect(bed.agent.run("Hello.")).rejects.toThrow('"mute"');
});

test("a subcommand's name is a prompt, also where NODE_ENV is test", async () => {
  const bed = await testBed(wiring, [{ say: "Listed." }]);
  expect((await bed.agent.run("ls", { env: { NODE_ENV: "test" } })).text).toBe("Listed.");
});

test("the model's commands get the caller's NODE_OPTIONS, without the reporter", async () => {
  const shell = 'echo "$NODE_OPTIONS|$ANYAGENT_CONTINUE" > seen';
  const bed = await testBed(wiring, [{ shell }, { say: "Done." }]);
  await bed.agent.run("Look.", { env: { NODE_OPTIONS: "--no-warnings" } });
  expect(readFileSync(join(bed.cwd, "seen"), "utf8")).toBe("--no-warnings|\n");
});

test("an answer that looks like a line of the reporter's is only an answer", async () => {
  const say = JSON.stringify({ type: "retry", message: "429" });
  const bed = await testBed(wiring, [{ say }]);
  const { text, events } = await bed.agent.run("Answer in JSON.");
  expect(text).toBe(say);
  expect(events.filter(({ type }) => type === "warning")).toEqual([]);
});

test("after a compaction, the answer is neither the summary nor a reply to cn's own prompt", async () => {
  const asksForSummary = ({ text }) => text.includes("provide a concise summary");
  const bed = await testBed({ ...wiring, asksForSummary }, [
    { shell: "seq -s , 100000 107000" },
    { summary: "SUMMARY: it counted." },
    { say: "The answer." },
    { say: "There is nothing to continue." },
  ]);
  changeModel(bed, { defaultCompletionOptions: { contextLength: 8000, maxTokens: 1000 } });
  const { text, events } = await bed.agent.run("Count.");
  expect(bed.model.requests.at(-1).text).toContain("SUMMARY: it counted.");
  expect(text).toBe("The answer.");
  expect(
    events
      .filter(({ type }) => type === "text-delta")
      .map(({ text }) => text)
      .join(""),
  ).toBe(text);
});

describe.each([
  { provider: "anthropic", model: "claude-sonnet-4-5" },
  { provider: "gemini", model: "gemini-2.5-pro" },
  { provider: "openai", model: "gpt-5" },
])("on $model", (model) => {
  async function bedFor(steps) {
    const bed = await testBed(wiring, steps);
    changeModel(bed, model);
    // The gemini provider ignores `apiBase`.
    const env = { GOOGLE_GEMINI_BASE_URL: bed.model.url };
    return { cwd: bed.cwd, run: (prompt) => bed.agent.run(prompt, { env }) };
  }

  test("it runs a command and answers", async () => {
    const bed = await bedFor([{ say: "Making it.", shell: "touch made" }, { say: "Made." }]);
    expect((await bed.run("Make a file.")).text).toBe("Made.");
    expect(existsSync(join(bed.cwd, "made"))).toBe(true);
  });

  test.each([
    [{ say: "Half of", stop: "length" }, "limit"],
    [{ say: "Half of", stop: "filter" }, "blocked"],
    [{ fail: 401 }, "auth"],
  ])("%j is reason %s", async (step, reason) => {
    const bed = await bedFor([step]);
    await expect(bed.run("Answer.")).rejects.toMatchObject({ reason });
  });
});
