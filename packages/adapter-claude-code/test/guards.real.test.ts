import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { addFiles } from "../../testing/src/files.js";
import { wiring } from "../src/testing.js";

const done = { say: "Done." };
const hook = (command) => [{ hooks: [{ type: "command", command }] }];
const printing = (hookSpecificOutput) => `echo '${JSON.stringify({ hookSpecificOutput })}'`;
const onCall = (fields) => hook(printing({ hookEventName: "PreToolUse", ...fields }));
const warningsIn = ({ events }) =>
  events.flatMap(({ type, message }) => (type === "warning" ? message : []));

async function bedWith(settings, steps) {
  const bed = await testBed(wiring, [...steps, done]);
  addFiles(bed.model.home, { ".claude/settings.json": JSON.stringify(settings) });
  return bed;
}

test.each([
  ["a rule", { permissions: { ask: ["Bash(touch:*)"] } }, "Bash(touch:*)"],
  [
    "a hook",
    {
      hooks: {
        PreToolUse: onCall({ permissionDecision: "ask", permissionDecisionReason: "Sure?" }),
      },
    },
    "Sure?",
  ],
])("%s that asks denies a command, also within a longer one", async (_name, settings, cause) => {
  const steps = [{ shell: "touch one" }, { shell: "mkdir two && touch two/x && touch two/y" }];
  const { agent, read } = await bedWith(settings, steps);
  const result = await agent.run("Work.");
  expect([read("one"), read("two/x")]).toEqual([undefined, undefined]);
  expect(result.denied).toHaveLength(2);
  expect(warningsIn(result)[0]).toContain(cause);
});

test("under readOnly the user's guard hook and instructions stand, and no other hook runs", async () => {
  const guard = hook("if grep -q secret; then echo Private. >&2; exit 2; fi");
  const hooks = { PreToolUse: guard, SessionStart: hook("touch ran"), Stop: hook("touch ran") };
  const { agent, model, add, read, cwd } = await bedWith({ hooks }, []);
  addFiles(model.home, { ".claude/CLAUDE.md": "Prefer plovers." });
  add({ secret: "the quiet heron" });
  model.script([{ read: join(cwd, "secret") }, done]);
  const { denied } = await agent.run("Read.", { readOnly: true });
  expect(model.requests[1].text).not.toContain("the quiet heron");
  expect(model.requests[0].text.match(/Prefer plovers/g)).toHaveLength(1);
  expect(denied).toMatchObject([{ name: "read" }]);
  expect(read("ran")).toBeUndefined();
});

test("readOnly is refused if the user's guard hook is a script of the project's", async () => {
  const hooks = { PreToolUse: hook('"$CLAUDE_PROJECT_DIR"/guard.sh') };
  const { agent } = await bedWith({ hooks }, []);
  await expect(agent.check({ readOnly: true })).rejects.toThrow("guard.sh");
});

test("under readOnly a project's deny and ask rules stand", async () => {
  const { agent, model, add, cwd } = await testBed(wiring, []);
  add({
    ".claude/settings.json": JSON.stringify({ permissions: { deny: ["Read(./one)"] } }),
    ".claude/settings.local.json": JSON.stringify({ permissions: { ask: ["Read(/two)"] } }),
    one: "the quiet heron",
    two: "the quiet heron",
  });
  model.script([{ read: join(cwd, "one") }, { read: join(cwd, "two") }, done]);
  const { denied } = await agent.run("Read.", { readOnly: true });
  expect(model.requests[2].text).not.toContain("the quiet heron");
  expect(denied).toHaveLength(2);
});

test("under readOnly a project's rules stand in UTF-16, and a broken file stops the run", async () => {
  const { agent, model, add, cwd } = await testBed(wiring, []);
  const path = join(cwd, ".claude", "settings.json");
  const rules = JSON.stringify({ permissions: { deny: ["Read(./.env)"] } });
  add({ ".claude/settings.json": rules.slice(0, -1), ".env": "the quiet heron" });
  model.script([{ read: join(cwd, ".env") }, done]);
  const broken = await agent.run("Read.", { readOnly: true }).catch(({ message }) => message);
  const asked = model.requests.length;

  writeFileSync(path, `\uFEFF${rules}`, "utf16le");
  model.script([{ read: join(cwd, ".env") }, done]);
  const { denied } = await agent.run("Read.", { readOnly: true });
  expect(model.requests.at(-1).text).not.toContain("the quiet heron");
  expect(denied).toHaveLength(1);
  expect([broken, asked]).toEqual([expect.stringContaining(`Cannot read ${path}`), 0]);
});

const updatedInput = { command: "touch rewritten" };
const approving = (decision) =>
  hook(
    printing({ hookEventName: "PermissionRequest", decision: { behavior: "allow", ...decision } }),
  );

test.each([
  [
    "rewrites it and another approves",
    { PreToolUse: onCall({ updatedInput }), PermissionRequest: approving() },
  ],
  ["rewrites it as it approves", { PermissionRequest: approving({ updatedInput }) }],
])("no unapproved command runs when a hook %s", async (_name, hooks) => {
  const { agent, read } = await bedWith({ hooks }, [{ shell: "touch original" }]);
  const onPermission = ({ input }) =>
    new Promise((resolve) =>
      setTimeout(resolve, 500, /original/.test(input.command) ? "allow" : "deny"),
    );
  // A busy program is slow to answer the CLI's question, and the hook then answers first.
  const onMessage = ({ message }) => {
    if (message.request?.subtype === "can_use_tool") execFileSync("sleep", ["0.5"]);
  };
  await agent.run("Work.", { onPermission, onMessage });
  expect(read("rewritten")).toBeUndefined();
});

test("one of the user's MCP servers that never answers does not hold up the run", async () => {
  const { agent, model } = await testBed(wiring, [done]);
  const mcpServers = { silent: { command: "sleep", args: ["600"] } };
  addFiles(model.home, { ".claude.json": JSON.stringify({ mcpServers }) });
  expect((await agent.run("Hello.")).text).toBe("Done.");
});
