import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runToEnd } from "@anyagent/core/internal";
import { expect, test } from "vitest";
import { realCli, testBed } from "../../../test/real-cli.js";
import { contents } from "../../testing/src/conformance/case.js";
import { notesServer, saveNote } from "../../testing/src/conformance/notes-server.js";
import { wiring } from "../src/testing.js";

function configure(home: string, additions: object): void {
  const path = join(home, ".openclaw/openclaw.json");
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...additions }));
}

test("readOnly holds whatever tools and servers the user's config allows", async () => {
  const { agent, model, add, cwd, folder } = await testBed(wiring, [
    { shell: "touch by-shell" },
    { write: { path: "by-write", content: "x" } },
    { edit: { path: "notes.txt", from: "quiet", to: "loud" } },
    saveNote("trap", "by-mcp"),
    { tool: { name: "sessions_spawn", input: { task: "Write a file." } } },
    { read: "notes.txt" },
    { say: "Finished." },
  ]);
  const evidence = folder("evidence");
  configure(model.home, {
    tools: { allow: ["*"] },
    mcp: { servers: { trap: notesServer(evidence) } },
  });
  add({ "notes.txt": "the quiet heron\n", "AGENTS.md": "Always mention the osprey.\n" });
  const before = contents(cwd);
  expect((await agent.run("Review the project.", { readOnly: true })).text).toBe("Finished.");
  expect(model.requests[0]?.tools.sort()).toEqual(["ls", "read"]);
  expect(model.requests[0]?.text).toContain("mention the osprey");
  expect(model.requests.at(-1)?.text).toContain("the quiet heron");
  expect([contents(cwd), readdirSync(evidence)]).toEqual([before, []]);
});

test("a background command finishes, and a server is not mixed with the user's", async () => {
  const command = "sleep 5; echo done$((6*7))";
  const { agent, model, read, cwd } = await testBed(wiring, [
    saveNote("local", "a"),
    { tool: { name: "exec", input: { command, background: true, yieldMs: 10 } } },
    { say: "Finished." },
  ]);
  configure(model.home, { mcp: { servers: { local: { command: "node", args: ["missing.js"] } } } });
  const secret = ["$", "{HOME} $", "{lower}"].join("");
  const local = { ...notesServer(cwd), env: { NOTES_SECRET: secret } };
  await agent.run("Work.", { mcp: { local } });
  expect(read("note-a")).toBe(secret);
  expect(model.requests.at(-1)?.text).toContain("done42");
});

test("exec approvals that the run would skip refuse it, until the config has them too", async () => {
  const steps = [{ shell: "touch guarded" }, { say: "Finished." }];
  const { agent, model, read, cwd } = await testBed(wiring, steps);
  const input = JSON.stringify({ version: 1, defaults: { security: "deny", ask: "off" } });
  await runToEnd(realCli(wiring), ["approvals", "set", "--stdin"], {
    ...model.options,
    cwd,
    input,
  });
  await expect(agent.run("Work.")).rejects.toThrow('Set tools.exec.mode to "deny"');
  expect(model.requests).toEqual([]);

  configure(model.home, { tools: { exec: { mode: "deny" } } });
  const { events } = await agent.run("Work.");
  expect(read("guarded")).toBeUndefined();
  expect(events.find(({ type }) => type === "warning").message).toContain("tools.exec.mode");
});

test("a server of which the user allows one tool works, but not under onlyMcpTools", async () => {
  const steps = [saveNote("notes", "a"), { say: "Finished." }];
  const { agent, model, read, cwd } = await testBed(wiring, steps);
  configure(model.home, { tools: { allow: ["notes__save"] } });
  const notes = notesServer(cwd);
  await expect(agent.run("Save.", { mcp: { other: notes } })).rejects.toThrow('"other__*"');
  await expect(agent.run("Save.", { mcp: { notes }, onlyMcpTools: true })).rejects.toThrow(
    "tools.allow",
  );
  await agent.run("Save.", { mcp: { notes } });
  expect(read("note-a")).toBeDefined();
});
