import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runCommand } from "@anyagent/core";
import { mockAgent } from "@anyagent/testing";
import { scratch } from "./fake-cli.mjs";

test("until runs npm's script, and puts back a file that a pattern with a backslash names", async (t) => {
  const cwd = scratch(t);
  process.env.XDG_STATE_HOME = scratch(t);
  const original = 'require("assert").ok(require("fs").existsSync("fixed"), "not fixed");';
  mkdirSync(join(cwd, "test"));
  writeFileSync(join(cwd, "test/a.js"), original);
  writeFileSync(join(cwd, "package.json"), '{ "scripts": { "test": "node test/a.js" } }');
  const check = ["npm", "test"];
  assert.equal((await runCommand(check, { cwd })).exitCode, 1);
  const attempt = (path) => [{ write: { path, content: "// x" } }, { say: "Done." }];
  const agent = mockAgent([...attempt("test/a.js"), ...attempt("fixed")], { cwd });
  const { events } = await agent.run("Fix it.", { until: { check, protect: ["test\\*.js"] } });
  const { paths, keptAt } = events.find(({ type }) => type === "files-restored");
  assert.deepEqual(paths, ["test/a.js"]);
  assert.equal(readFileSync(join(keptAt, "before/test/a.js"), "utf8"), "// x");
  assert.equal(readFileSync(join(cwd, "test/a.js"), "utf8"), original);
  assert.match(agent.calls[1].prompt, /not fixed/);
});
