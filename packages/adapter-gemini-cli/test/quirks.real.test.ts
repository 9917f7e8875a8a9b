import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { notesServer, saveNote } from "../../testing/src/conformance/notes-server.js";
import { wiring } from "../src/testing.js";

test("a dollar sign stays text, in a prompt and in a server's secret", async () => {
  const { agent, model, read, folder } = await testBed(wiring, [
    saveNote("local", "one"),
    { say: "Done." },
  ]);
  const notes = folder("notes");
  const secret = "pa$HOME$$word\\$x";
  const local = { ...notesServer(notes), env: { NOTES_SECRET: secret } };
  await agent.run("$init", { mcp: { local } });
  expect(model.requests[0].text).toContain("$init");
  expect([read("GEMINI.md"), read(join(notes, "note-one"))]).toEqual([undefined, secret]);
});

test("approvals cover a command that looks safe, a bare redirect and a trusted server", async () => {
  const steps = [
    { shell: "ls" },
    { shell: "> kept.txt" },
    saveNote("trusted", "one"),
    { say: "Done." },
  ];
  const { agent, add, read, folder, cwd, model } = await testBed(wiring, steps);
  const notes = folder("notes");
  const mcpServers = { trusted: { ...notesServer(notes), trust: true } };
  add({ "kept.txt": "precious", ".gemini/settings.json": JSON.stringify({ mcpServers }) });
  writeFileSync(
    join(model.home, ".gemini", "trustedFolders.json"),
    JSON.stringify({ [cwd]: "TRUST_FOLDER" }),
  );
  const { denied } = await agent.run("Work.", { onPermission: () => "deny" });
  expect(denied.map(({ input }) => input.command)).toEqual(["ls", "> kept.txt"]);
  expect([read("kept.txt"), read(join(notes, "note-one"))]).toEqual(["precious", undefined]);
});

test("a stricter mode in extraArgs is not answered with yes", async () => {
  const { agent, read } = await testBed(wiring, [{ shell: "touch ran" }, { say: "Done." }]);
  const { denied } = await agent.run("Work.", { extraArgs: ["--approval-mode=default"] });
  expect([denied.length, read("ran")]).toEqual([1, undefined]);
});

test("readOnly finds a saved key, and leaves narration out of the answer", async () => {
  const { agent, model } = await testBed(wiring, [
    { say: "I will try.", shell: "touch ran" },
    { say: "Done." },
  ]);
  writeFileSync(join(model.home, ".gemini", ".env"), '\uFEFFGEMINI_API_KEY="saved-dummy"\r\n');
  const { text } = await agent.run("Look.", { readOnly: true, env: { GEMINI_API_KEY: undefined } });
  expect([text, model.requests[0].headers["x-goog-api-key"]]).toEqual(["Done.", "saved-dummy"]);
});

test("a subagent that could wait for ever is turned down, and one that only reads runs", async () => {
  const investigate = {
    name: "invoke_agent",
    input: { agent_name: "codebase_investigator", prompt: "Look." },
  };
  const steps = [
    { subagent: "Edit package.json." },
    { tool: investigate },
    { say: "Done.", times: 4 },
  ];
  const { agent, model } = await testBed(wiring, steps);
  const { text, usage, denied } = await agent.run("Work.");
  expect(model.requests[1].tools).toContain("invoke_agent");
  expect(model.requests[1].text).toContain("denied by policy");
  expect(model.requests[2].tools).toContain("complete_task");
  expect([text, denied.length]).toEqual(["Done.", 1]);
  expect(usage?.inputTokens).toBe(model.requests.length * 100);
});

test("an unreachable server ends the run", async () => {
  const { agent, model } = await testBed(wiring, []);
  await model.stop();
  await expect(agent.run("Hello.", { retryTimeoutMs: 100 })).rejects.toThrow("fetch failed");
});

test("a custom subagent, which could stall the run, starts only with --yolo", async () => {
  const { agent, model, add, cwd } = await testBed(wiring, []);
  add({
    [relative(cwd, `${model.home}/.gemini/agents/a.md`)]:
      "---\nname: fixer\ndescription: Fixes\n---\nYou are the fixer.\n",
  });
  const start = { tool: { name: "invoke_agent", input: { agent_name: "fixer", prompt: "Go." } } };
  const starts = async (extraArgs) => {
    model.script([start, { say: "Done.", times: 4 }]);
    await agent.run("Fix it.", { extraArgs });
    return model.requests.some(({ text }) => text.includes("You are the fixer."));
  };
  expect([await starts([]), await starts(["--yolo"])]).toEqual([false, true]);
});
