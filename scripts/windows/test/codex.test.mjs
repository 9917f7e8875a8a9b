import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { wiring } from "@anyagent/adapter-codex/testing";
import { scriptedModel } from "@anyagent/testing";
import { addTo, testApprovals, testWork } from "./promises.mjs";
import { testBed } from "./real-cli.mjs";

testWork(wiring);
testApprovals(wiring);

const allowCmd = `prefix_rule(pattern=[["cmd", "cmd.exe", ${JSON.stringify(process.env.ComSpec)}]], decision="allow")\n`;
const inCmd = (cmd) => ({ tool: { name: "exec_command", input: { cmd, shell: "cmd.exe" } } });
const writing = [inCmd("echo hi > made.txt"), { say: "Finished." }];

/** A project whose rules allow cmd.exe. Codex saves a folder's trust in ASCII lower case. */
async function trustedProject(t) {
  const bed = await testBed(t, wiring, writing);
  const key = bed.cwd.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  bed.add({ ".codex/rules/default.rules": allowCmd });
  addTo(bed.model.home, { ".codex/config.toml": `projects.'${key}'.trust_level = "trusted"\n` });
  return bed;
}

async function assertAskedAndDenied({ agent, read }, options = {}) {
  const asked = [];
  const onPermission = ({ input }) => {
    asked.push(input.command);
    return "deny";
  };
  await agent.run("Write.", { ...options, onPermission });
  assert.equal(read(join(options.cwd ?? ".", "made.txt")), undefined);
  assert.match(asked.join(), /cmd\.exe.* 'echo hi > made\.txt'$/);
}

test("readOnly is refused, since it would rest on Codex's sandbox", async (t) => {
  const { agent, model, read } = await trustedProject(t);
  const outcome = await agent.run("Review.", { readOnly: true }).catch((error) => error);
  assert.equal(read("made.txt"), undefined);
  assert.equal(outcome.code, "UnsupportedCapability");
  assert.match(outcome.message, /readOnly.*Windows/);
  assert.deepEqual(model.requests, []);
});

test("onlyMcpTools runs no command, whatever the project allows", async (t) => {
  const { agent, read } = await trustedProject(t);
  assert.equal((await agent.run("Write.", { onlyMcpTools: true })).text, "Finished.");
  assert.equal(read("made.txt"), undefined);
});

test("a trusted project's rule lets no command past onPermission", async (t) => {
  await assertAskedAndDenied(await trustedProject(t));
});

const skip = !process.env.WINEPREFIX && "These would change the machine's own Codex settings.";

describe("the folders that Codex asks Windows for", { skip }, () => {
  const profile = join(userInfo().homedir, ".codex");

  function fill(t, folder, files) {
    const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    remove();
    t.after(remove);
    addTo(folder, files);
  }

  const configFor = ({ url, home }) =>
    wiring.setup({ url, home, key: "" }).files[".codex/config.toml"];

  test("a scripted model is used, and not the account's own provider", async (t) => {
    const { agent } = await testBed(t, wiring, [{ say: "The script." }]);
    const own = await scriptedModel(wiring, [{ say: "The account's." }]);
    t.after(() => own.close());
    fill(t, profile, { "config.toml": configFor(own) });
    assert.equal((await agent.run("Who answers?")).text, "The script.");
  });

  test("the account's rule lets no command past onPermission, wherever USERPROFILE points", async (t) => {
    const bed = await testBed(t, wiring, writing, { env: { CODEX_HOME: undefined } });
    fill(t, profile, { "config.toml": configFor(bed.model), "rules/default.rules": allowCmd });
    // Below the profile, its rules would be found as a project's.
    const cwd = "C:\\elsewhere";
    fill(t, cwd, { "notes.txt": "" });
    await assertAskedAndDenied(bed, { cwd });
  });

  test("nor does the machine's", async (t) => {
    const bed = await testBed(t, wiring, writing);
    fill(t, join(process.env.ProgramData, "OpenAI/Codex"), { "rules/default.rules": allowCmd });
    await assertAskedAndDenied(bed);
  });

  test("nor does one in a home that a variable names in lower case", async (t) => {
    const bed = await testBed(t, wiring, writing, { env: { CODEX_HOME: undefined } });
    const codex_home = bed.folder("moved");
    addTo(codex_home, { "config.toml": configFor(bed.model), "rules/default.rules": allowCmd });
    await assertAskedAndDenied(bed, { env: { codex_home } });
  });
});
