import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { notesServer } from "../../testing/src/conformance/notes-server.js";
import { addFiles } from "../../testing/src/files.js";
import { wiring } from "../src/testing.js";

function addSettings({ home }, settings) {
  const path = join(home, ".gemini/settings.json");
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...settings }));
}

test("readOnly keeps a rule against reading a file, and no exception to a rule opens the shell", async () => {
  const steps = [{ read: "secret.txt" }, { shell: "touch ran" }, { read: "open.txt" }];
  const { agent, model, add, read } = await testBed(wiring, [...steps, { say: "Done." }]);
  add({ "secret.txt": "the hidden otter", "open.txt": "the quiet heron" });
  const rules = [
    "\uFEFF[[rule]]",
    'toolName = "read_file"\r\nargsPattern = "secret"\r\ndecision = "deny"\r\npriority = 10',
    '[[rule]]\r\ntoolName = "run_shell_command"\r\ndecision = "allow"\r\npriority = 999',
  ];
  addFiles(model.home, { ".gemini/policies/mine.toml": rules.join("\r\n") });
  const { denied } = await agent.run("Look.", { readOnly: true });
  const told = model.requests.at(-1).text;
  expect([told.includes("hidden otter"), told.includes("quiet heron")]).toEqual([false, true]);
  expect([denied.map(({ name }) => name), read("ran")]).toEqual([["read"], undefined]);
});

test("onPermission is asked about the commands that tools.allowed leaves, and no others", async () => {
  const { agent, model, read } = await testBed(wiring, [
    { shell: "touch ran" },
    { shell: "ls" },
    { say: "Done." },
  ]);
  addSettings(model, { tools: { allowed: ["run_shell_command(ls)"] } });
  const asked = [];
  await agent.run("Work.", { onPermission: ({ input }) => asked.push(input.command) && "allow" });
  expect([asked, read("ran")]).toEqual([["ls"], undefined]);
});

test("an ask rule for another command does not stop an edit that the CLI itself asks about", async () => {
  const write = { write: { path: "package.json", content: "{}" } };
  const { agent, model, read } = await testBed(wiring, [
    write,
    { shell: "touch ran" },
    { say: "Done." },
  ]);
  addSettings(model, { tools: { confirmationRequired: ["run_shell_command"] } });
  const { denied, events } = await agent.run("Work.");
  expect([read("package.json"), denied.map(({ name }) => name)]).toEqual(["{}", ["bash"]]);
  expect(events.find(({ type }) => type === "warning").message).toContain("confirmationRequired");
});

test("a server that the user's settings forbid is refused", async () => {
  const { agent, model, folder } = await testBed(wiring, [{ say: "Done." }]);
  addSettings(model, { mcp: { allowed: ["other"] } });
  const run = agent.run("Work.", { mcp: { local: notesServer(folder("notes")) } });
  await expect(run).rejects.toThrow(/mcp\.allowed.*"local"/);
});

test("a guard hook is refused in a trusted project or an extension, unless it is switched off", async () => {
  const { agent, model, add, cwd } = await testBed(wiring, []);
  const hooks = { BeforeTool: [{ hooks: [{ type: "command", name: "gate", command: "exit 2" }] }] };
  add({ ".gemini/settings.json": JSON.stringify({ hooks }) });
  addFiles(model.home, {
    ".gemini/trustedFolders.json": JSON.stringify({ [cwd]: "TRUST_FOLDER" }),
  });
  await expect(agent.check()).rejects.toThrow(join(cwd, ".gemini", "settings.json"));
  addFiles(model.home, { ".gemini/extensions/gate/hooks/hooks.json": JSON.stringify({ hooks }) });
  await expect(agent.check({ readOnly: true })).rejects.toThrow("hooks.json");
  addSettings(model, { hooksConfig: { disabled: ["gate"] } });
  await agent.check();
});

test("a server of the user's that never answers is named", { timeout: 100_000 }, async () => {
  const { agent, model } = await testBed(wiring, [{ say: "Done." }]);
  const mute = { command: process.execPath, args: ["-e", "process.stdin.resume()"] };
  addSettings(model, { mcpServers: { mute } });
  await expect(agent.run("Hello.")).rejects.toThrow('"mute"');
  expect(model.requests).toEqual([]);
});
