import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { cursor } from "@anyagent/adapter-cursor";
import { goose } from "@anyagent/adapter-goose";
import { create } from "@anyagent/core";
import { runToEnd } from "@anyagent/core/internal";
import { mockAgent } from "@anyagent/testing";
import { fakeAgent, fakeCli, scratch } from "./fake-cli.mjs";

const report = `await done(JSON.stringify({
  args: process.argv.slice(2), flags: process.execArgv, mine: process.env.MINE }));`;
const freeText = ['a" & calc & "%PATH%\n', "é !OS! ^", "C:\\a b\\", ""];
const withFlag = "#!/usr/bin/env -S node --no-warnings";

async function reportOf(options, extraArgs) {
  return JSON.parse((await fakeAgent(options).run("hi", { extraArgs })).text);
}

test("a CLI behind npm's own shim gets any text, and its Node flags", async (t) => {
  const cwd = scratch(t);
  const source = join(cwd, "source");
  mkdirSync(source);
  fakeCli(source, report, withFlag);
  const manifest = { name: "fake", version: "1.0.0", bin: "cli.cjs" };
  writeFileSync(join(source, "package.json"), JSON.stringify(manifest));
  const install = ["install", "--offline", "--install-links", "--no-audit", "--prefix", "."];
  const { exitCode, stderr } = await runToEnd("npm", [...install, "./source"], { cwd });
  assert.equal(exitCode, 0, stderr);
  const env = { Path: `${join(cwd, "node_modules/.bin")};${process.env.PATH}` };
  assert.deepEqual(await reportOf({ cwd, env }, freeText), {
    args: freeText,
    flags: ["--no-warnings"],
  });
});

test("a script can be the bin", async (t) => {
  const cwd = scratch(t);
  fakeCli(cwd, report, withFlag);
  assert.deepEqual(await reportOf({ bin: join(cwd, "cli.cjs") }, freeText), {
    args: freeText,
    flags: ["--no-warnings"],
  });
});

describe("a user's own wrapper", () => {
  function wrapper(t, lastLine = 'node "%~dp0\\cli.cjs" %*') {
    const cwd = scratch(t);
    const bin = fakeCli(cwd, report);
    writeFileSync(bin, `@echo off\r\nset MINE=1\r\n${lastLine}\r\n`);
    return { bin, cwd };
  }

  test("is run, and not passed over", async (t) => {
    assert.deepEqual(await reportOf(wrapper(t), ["a b"]), { args: ["a b"], flags: [], mine: "1" });
  });

  test("gets what cmd.exe can carry", async (t) => {
    const args = [
      "a@^1",
      "a & b | c > d",
      '{"a":["b c"]}',
      'key="C:\\a\\"',
      "C:\\a b\\",
      "",
      "hi!",
    ];
    assert.deepEqual((await reportOf(wrapper(t), args)).args, args);
  });

  test("is refused under readOnly if it would start a program of the project's", async (t) => {
    const cwd = scratch(t);
    writeFileSync(join(cwd, "node.cmd"), "@echo > planted");
    const agent = fakeAgent({ ...wrapper(t), cwd, readOnly: true });
    await assert.rejects(agent.run("hi"), { code: "UnsupportedCapability", message: /node\.cmd/ });
    assert.deepEqual(readdirSync(cwd), ["node.cmd"]);
  });

  test("is refused what it cannot", async (t) => {
    const options = wrapper(t);
    for (const arg of ['" & echo > made & "', "%OS%", "a\nb"]) {
      await assert.rejects(reportOf(options, [arg]), { code: "UnsupportedCapability" });
    }
    assert.equal(existsSync(join(options.cwd, "made")), false);
  });
});

test("a CLI that is missing is not to be installed through bash", async (t) => {
  const bin = join(scratch(t), "missing.exe");
  for (const adapter of [cursor, goose]) {
    const message = /Install it with: (irm|Invoke-WebRequest) /;
    await assert.rejects(create(adapter(), { bin }).check(), { reason: "not-installed", message });
  }
});

test("npm takes a range", async (t) => {
  const cwd = scratch(t);
  writeFileSync(join(cwd, "package.json"), "{}");
  await runToEnd("npm", ["pkg", "set", "dependencies.a=^1 || >2"], { cwd });
  const { dependencies } = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8"));
  assert.deepEqual(dependencies, { a: "^1 || >2" });
});

describe("a line for the shell keeps its quotes", () => {
  const line = `node -e "console.log('a  b'); process.exit(3)"`;

  for (const switches of [["/c"], ["/d", "/c"], ["/d", "/s", "/c"]]) {
    test(`after ${switches.join(" ")}`, async () => {
      const { stdout, exitCode } = await runToEnd("cmd", [...switches, line]);
      assert.deepEqual({ stdout, exitCode }, { stdout: "a  b\n", exitCode: 3 });
    });
  }

  test("in the mock agent", async (t) => {
    const agent = mockAgent([{ shell: line }, { say: "a" }], { shell: "run" });
    const { events } = await agent.run("hi", { cwd: scratch(t) });
    const { output, isError } = events.find(({ type }) => type === "tool-result");
    assert.deepEqual({ output, isError }, { output: "a  b\n", isError: true });
  });
});

test("an adapter is told the case in which a folder is really spelt", async (t) => {
  const cwd = scratch(t);
  const seen = [];
  const refuse = (_prompt, _settings, host) => void seen.push(host.realPath("."));
  const bin = fakeCli(cwd, 'await done("a");');
  await fakeAgent({ bin, cwd: cwd.replace("(a&b)", "(A&B)") }, { refuse }).run("hi");
  assert.equal(seen[0], cwd);
});
