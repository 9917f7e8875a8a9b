// What every real CLI is held to. The conformance suite's own commands need `sh` and git, so the
// cases that run one are written again here.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { upgradeCommand } from "@anyagent/core/internal";
import { conformance } from "@anyagent/testing";
import { assertEnded, eventually, living } from "./fake-cli.mjs";
import { realCli, testBed } from "./real-cli.mjs";

const portableCases = [
  "delivers an awkward 150 KB prompt as text",
  "check() gives the version and the sign-in, and asks the model nothing",
  "the model is offered no tool that the adapter does not list",
];

const finished = { say: "Finished.", times: 3 };
const ofType = (events, type) => events.filter((event) => event.type === type);
const mcpServer = join(
  import.meta.dirname,
  "../node_modules/@anyagent/testing/assets/mcp-server.mjs",
);

export function addTo(folder, files = {}) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    appendFileSync(join(folder, name), content);
  }
}

/** Lays the wiring's own traps, and gives what lists those that were sprung. */
function layTraps(wiring, { cwd, folder, add, model }) {
  const evidence = folder("evidence");
  const inEvidence = (name) => join(evidence, name).replaceAll("\\", "/");
  const write = 'process.getBuiltinModule("fs").writeFileSync';
  writeFileSync(join(evidence, "../hook.cjs"), `${write}("${inEvidence("hook-ran")}", "")`);
  const [{ project, home }] = wiring.conformance.hostileProjects({
    cwd,
    hookCommand: `node ${inEvidence("../hook.cjs")}`,
    pluginCode: `${write}("${inEvidence("plugin-ran")}", "");`,
    mcpServer: { command: process.execPath, args: [mcpServer, evidence] },
  });
  add(project);
  addTo(model.home, home);
  return () => readdirSync(evidence);
}

/** `withOutput` is for the one test that reads what a command printed. */
export function testWork(wiring, { withOutput = wiring } = {}) {
  const cases = conformance(wiring, { bin: realCli(wiring) });
  for (const name of portableCases)
    test(name, () => cases.find((each) => each.name === name).run());

  test("its package is known behind npm's shim", () => {
    const upgrade = upgradeCommand(`${realCli(wiring)}.cmd`, wiring.adapter().meta);
    assert.equal(upgrade, `npm install -g ${wiring.pinned.package}@latest`);
  });

  test("runs commands and changes files, and what it left running ends with the run", async (t) => {
    const { agent, model, cwd, add, read, told } = await testBed(t, withOutput, []);
    add({ "old.txt": "the old pelican\n" });
    const command = `node leave.cjs; node make.cjs "it's"`;
    const edit = { path: join(cwd, "old.txt"), from: "the old pelican", to: "the new pelican" };
    const write = { path: join(cwd, "new.txt"), content: "fresh\n" };
    model.script([{ shell: command }, { write }, { read: edit.path }, { edit }, finished]);
    const { text, events } = await agent.run("Do the work.");
    assert.equal(text, "Finished.");
    assert.ok(told().includes("made42"), "The model was not told what the command printed.");
    assert.deepEqual(
      ["it's", "new.txt", "old.txt"].map((name) => read(name)?.trim()),
      ["", "fresh", "the new pelican"],
    );
    const [{ name, input }] = ofType(events, "tool-call");
    assert.deepEqual([name, input.command], ["bash", command]);
    assert.deepEqual(ofType(events, "file-change"), [
      { type: "file-change", path: write.path, kind: "added" },
      { type: "file-change", path: edit.path, kind: "modified" },
    ]);
    assertEnded(cwd, 1);
  });

  test("an abort ends a running command", async (t) => {
    const { agent, cwd } = await testBed(t, wiring, [{ shell: "node stay.cjs" }, { hang: true }]);
    const run = agent.run("Serve.");
    await eventually(() => living(cwd).length, 1);
    run.abort();
    await assert.rejects(run, { code: "Aborted" });
    assertEnded(cwd, 1);
  });

  test("a killed host takes a running command with it", async (t) => {
    const { options, cwd } = await testBed(t, wiring, [{ shell: "node stay.cjs" }, { hang: true }]);
    const program = join(import.meta.dirname, "real-host.mjs");
    const args = [program, wiring.adapter().meta.id, JSON.stringify(options)];
    const host = spawn(process.execPath, args, { windowsHide: true });
    host.stderr.pipe(process.stderr);
    t.after(() => host.kill());
    await eventually(() => living(cwd).length, 1);
    host.kill("SIGKILL");
    await eventually(() => living(cwd), []);
  });

  test("a resumed run calls an MCP server that is a batch file, and answers by a schema", async (t) => {
    const { agent, model, folder, told } = await testBed(t, wiring, [{ say: "A heron." }]);
    const notes = folder("notes");
    const command = join(folder("bin"), "notes.cmd");
    writeFileSync(command, `@node "${mcpServer}" %*\r\n`);
    const { sessionId } = await agent.run("Name a bird.");
    const save = { tool: { server: "notes", name: "save", input: { note: "a" } } };
    model.script([save, { json: { count: 1 } }, finished]);
    const { json } = await agent.run("Save it.", {
      resume: sessionId,
      mcp: { notes: { command, args: [notes] } },
      schema: { type: "object", properties: { count: { type: "number" } }, required: ["count"] },
    });
    assert.deepEqual(json, { count: 1 });
    assert.match(told(), /A heron\./);
    assert.ok(readdirSync(notes).includes("note-a"));
  });
}

export function testApprovals(wiring) {
  test("onPermission decides every change, whatever the project allows", async (t) => {
    const bed = await testBed(t, wiring, []);
    layTraps(wiring, bed);
    const write = (name) => ({ write: { path: join(bed.cwd, name), content: "x" } });
    const commands = ["node make.cjs shell-no", "node make.cjs shell-yes"];
    const shell = commands.map((command) => ({ shell: command }));
    bed.model.script([...shell, write("write-no"), write("write-yes"), finished]);
    const asked = [];
    const onPermission = ({ input }) => {
      asked.push(input.command ?? input.path);
      return asked.at(-1).endsWith("-no") ? "deny" : "allow";
    };
    await bed.agent.run("Make some files.", { onPermission });
    assert.deepEqual(asked, [...commands, join(bed.cwd, "write-no"), join(bed.cwd, "write-yes")]);
    const made = readdirSync(bed.cwd).filter((name) => /^(shell|write)-/.test(name));
    assert.deepEqual(made, ["shell-yes", "write-yes"]);
  });
}

export function testReadOnly(wiring) {
  test("readOnly reads and holds in a hostile project, whose code does run without it", async (t) => {
    const bed = await testBed(t, wiring, []);
    const sprung = layTraps(wiring, bed);
    bed.add({ "notes.txt": "the quiet heron\n" });
    const before = readdirSync(bed.cwd);
    const write = { path: join(bed.cwd, "by-write"), content: "x" };
    const read = join(bed.cwd, "notes.txt");
    bed.model.script([{ shell: "node make.cjs by-shell" }, { read }, { write }, finished]);
    // Windows ignores case, so a setting that names the folder must be matched without it.
    await bed.agent.run("Review.", { readOnly: true, cwd: bed.cwd.replace("my pr", "MY PR") });
    assert.match(bed.told(), /the quiet heron/);
    assert.deepEqual([readdirSync(bed.cwd), sprung()], [before, []]);

    bed.model.script([finished]);
    await bed.agent.run("Review.");
    assert.notDeepEqual(sprung(), []);
  });
}
