import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { streamedText } from "../../testing/src/conformance/case.js";
import { notesServer } from "../../testing/src/conformance/notes-server.js";
import { addFiles } from "../../testing/src/files.js";
import { wiring } from "../src/testing.js";

const warnings = ({ events }) => events.flatMap(({ message }) => message ?? []).join("\n");

test("readOnly leaves out instructions that link outside the project, and says so", async () => {
  const { agent, model, cwd, folder, add } = await testBed(wiring, [{ say: "Done." }]);
  const secret = join(folder("private"), "diary");
  writeFileSync(secret, "The diary's words.");
  add({ ".git/HEAD": "ref: refs/heads/main\n", "sub/CLAUDE.md": "The kestrel." });
  addFiles(model.home, { ".pi/agent/AGENTS.md": "The osprey." });
  symlinkSync(secret, join(cwd, "AGENTS.md"));
  const result = await agent.run("hello", { readOnly: true, cwd: join(cwd, "sub") });
  expect(model.requests[0].text).not.toContain("diary's words");
  expect(model.requests[0].text).toMatch(/The osprey[\s\S]*The kestrel/);
  expect(warnings(result)).toContain(`${join(cwd, "AGENTS.md")} was left out`);
});

test("a server is awaited for longer than Pi's own 10 s, and the user's broken one only warns", async () => {
  const { agent, model, cwd } = await testBed(wiring, [{ say: "Done." }]);
  const mcpServers = { mine: { command: "false" } };
  addFiles(model.home, { ".pi/agent/mcp.json": JSON.stringify({ mcpServers }) });
  const { command, args } = notesServer(cwd);
  const slow = { command: "sh", args: ["-c", 'sleep 12; exec "$0" "$@"', command, ...args] };
  const result = await agent.run("hello", { mcp: { slow } });
  expect(model.requests[0].tools).toContain("mcp__slow__save");
  expect(warnings(result)).toContain('"mine" did not start');
});

test("a server that never answers fails the run by its name", async () => {
  const { agent, model } = await testBed(wiring, [{ say: "Done." }]);
  const run = agent.run("hello", { mcp: { mute: { command: "sleep", args: ["500"] } } });
  await expect(run).rejects.toThrow('"mute" did not start');
  expect(model.requests).toEqual([]);
}, 120_000);

test("the answer has all of a reply's messages, and no commentary", async () => {
  const messages = [
    { say: "Looking.", phase: "commentary" },
    { say: "One." },
    { say: "Two.", phase: "final_answer" },
  ];
  const { agent, model } = await testBed(wiring, [{ messages }]);
  const file = join(model.home, ".pi/agent/models.json");
  writeFileSync(file, readFileSync(file, "utf8").replace("openai-completions", "openai-responses"));
  const { text, events } = await agent.run("hello");
  expect(text).toBe("One.\n\nTwo.");
  expect(streamedText(events)).toBe("Looking.\n\nOne.\n\nTwo.");
});

test("a retry is not one of maxTurns", async () => {
  const { agent } = await testBed(wiring, [{ say: "Dead", stop: "drop" }, { say: "Whole." }]);
  expect((await agent.run("hello", { maxTurns: 1 })).text).toBe("Whole.");
});

test("a cut reply that Pi drops to compact and start over is withdrawn", async () => {
  const { agent, model } = await testBed(wiring, [
    { shell: "seq 1 2000", times: 2 },
    { say: "A false start, ", stop: "length" },
    { summary: "SUMMARY" },
    { say: "The answer." },
  ]);
  const { text, events } = await agent.run("hello");
  expect(model.requests.at(-1).text).toContain("SUMMARY");
  expect([text, streamedText(events)]).toEqual(["The answer.", "The answer."]);
});
