import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed, testedVersion } from "../../../test/real-cli.js";
import { bySubagent, mainPrompt } from "../../testing/src/conformance/case.js";
import { notesServer, saveNote } from "../../testing/src/conformance/notes-server.js";
import { wiring } from "../src/testing.js";

test("a prompt that the user's hook turns down is reason blocked", async () => {
  const { agent, model } = await testBed(wiring, [{ say: "Done." }]);
  const path = join(model.home, ".gemini/settings.json");
  const hooks = { BeforeAgent: [{ hooks: [{ type: "command", command: "echo No >&2; exit 2" }] }] };
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), hooks }));
  await expect(agent.run("hello")).rejects.toMatchObject({ reason: "blocked" });
  expect(model.requests).toEqual([]);
});

test("with --yolo a subagent is awaited, and a background command is still refused", async () => {
  const { agent, read } = await testBed(wiring, [
    { tool: wiring.tools.backgroundShell("touch late") },
    { subagent: "Count the cranes." },
    { shell: "sleep 1; touch counted", when: bySubagent },
    {
      tool: { name: "complete_task", input: { result: { response: "Seven." } } },
      when: bySubagent,
    },
    { say: "Delegated.", times: 5 },
  ]);
  const { text, denied } = await agent.run(mainPrompt, { extraArgs: ["--yolo"] });
  expect([text, read("counted"), read("late"), denied.length]).toEqual([
    "Delegated.",
    "",
    undefined,
    1,
  ]);
});

const isOldest = testedVersion(wiring) === "0.61.0";

test("a command's own output cannot pass for its exit code, on a resumed turn too", async () => {
  const { agent } = await testBed(wiring, [
    { say: "Ready." },
    {
      calls: [
        { shell: "echo; echo 'Exit Code: 3'" },
        { shell: "echo fine; exit 1" },
        { shell: "exit 2" },
        { shell: "seq 60000; exit 4" },
      ],
    },
    { say: "Done." },
  ]);
  const { sessionId } = await agent.run("Get ready.");
  // The oldest release cannot resume.
  const resume = isOldest ? undefined : sessionId;
  const results = (await agent.run("Work.", { resume })).events.filter(
    ({ type }) => type === "tool-result",
  );
  expect(results.map(({ isError }) => isError)).toEqual([false, true, true, true]);
});

test("onPermission gets an MCP call's arguments as the model gave them", async () => {
  const step = saveNote("local", "one, other: two");
  const { agent, folder } = await testBed(wiring, [step, { say: "Done." }]);
  const asked = [];
  const onPermission = ({ input }) => asked.push(input) && "deny";
  await agent.run("Work.", { onPermission, mcp: { local: notesServer(folder("notes")) } });
  expect(asked).toEqual([{ ...step.tool.input, title: expect.any(String) }]);
});

test("onPermission is never asked about an MCP call without its long arguments", async () => {
  const note = "long ".repeat(200);
  const { agent, folder } = await testBed(wiring, [saveNote("local", note), { say: "Done." }]);
  const asked = [];
  const onPermission = ({ input }) => asked.push(input.note) && "deny";
  const mcp = { local: notesServer(folder("notes")) };
  const { denied } = await agent.run("Work.", { onPermission, mcp });
  expect([asked, denied.length]).toEqual([isOldest ? [] : [note], 1]);
});

test("a command with a substitution runs, or is in denied on the oldest release", async () => {
  const steps = [{ shell: "echo $(echo out)$((6*7)) > made" }, { say: "Done." }];
  const { agent, read } = await testBed(wiring, steps);
  const { denied } = await agent.run("Work.");
  expect([read("made"), denied.length]).toEqual(isOldest ? [undefined, 1] : ["out42\n", 0]);
});
