import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { streamedText } from "../../testing/src/conformance/case.js";
import { addFiles } from "../../testing/src/files.js";
import { wiring } from "../src/testing.js";

const warnings = ({ events }) => events.flatMap(({ message }) => message ?? []).join("\n");

test.each(["AGENTS.md", ".github/instructions/deep/a.instructions.md", ".claude/rules/a.md"])(
  "readOnly leaves out a %s that links outside the project, and says so",
  async (name) => {
    const { agent, model, cwd, folder, add } = await testBed(wiring, [{ say: "Done." }]);
    const secret = join(folder("private"), "diary");
    writeFileSync(secret, "The diary's words.");
    add({
      ".git/HEAD": "ref: refs/heads/main\n",
      "CLAUDE.md": "The kestrel.",
      [`${name}.keep`]: "",
    });
    addFiles(model.home, { ".copilot/copilot-instructions.md": "The osprey." });
    symlinkSync(secret, join(cwd, name));
    const result = await agent.run("hello", { readOnly: true });
    expect(model.requests[0].text).not.toContain("diary's words");
    expect(model.requests[0].text).toMatch(/The osprey[\s\S]*The kestrel/);
    expect(warnings(result)).toContain(`${join(cwd, name)} was left out`);
  },
);

test("a detached command ends with the turn, with a warning", async () => {
  const { name, input } = wiring.tools.backgroundShell("sleep 200");
  const steps = [{ tool: { name, input: { ...input, detach: true } } }, { say: "Started." }];
  const bed = await testBed(wiring, steps);
  expect(warnings(await bed.session().run("hello"))).toMatch(/background/);
  expect(bed.processes()).toEqual([]);
});

test("a summary made in the middle of a turn is no part of the answer", async () => {
  const isSummary = ({ body }) => /history is being compacted/.test(body.messages.at(-1).content);
  const filling = { shell: "seq 3000", usage: { inputTokens: 39_000, outputTokens: 1 }, times: 3 };
  const steps = [{ say: "SUMMARY", when: isSummary, times: 9 }, filling, { say: "The answer." }];
  const env = { COPILOT_PROVIDER_MAX_PROMPT_TOKENS: "40000" };
  const { agent, model } = await testBed(wiring, steps, { env });
  const { text, events } = await agent.run("hello");
  expect(model.requests.at(-1).text).toContain("SUMMARY");
  expect([text, streamedText(events)]).toEqual(["The answer.", "The answer."]);
});

test("the user's saved effort is the same before and after a turn with another", async () => {
  const { model, session } = await testBed(wiring, [{ say: "Done.", times: 3 }]);
  addFiles(model.home, { ".copilot/settings.json": JSON.stringify({ effortLevel: "low" }) });
  const chat = session();
  for (const effort of [undefined, "high", undefined]) await chat.run("hello", { effort });
  const [first, second, third] = model.requests.map(({ body }) => body.reasoning_effort);
  expect([second, third]).toEqual(["high", first]);
});

test("a retry is not one of maxTurns", async () => {
  const { agent } = await testBed(wiring, [{ say: "Dead", stop: "drop" }, { say: "Whole." }]);
  expect((await agent.run("hello", { maxTurns: 1 })).text).toBe("Whole.");
});
