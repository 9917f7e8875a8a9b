import { join } from "node:path";
import { KeptFolder } from "@anyagent/core/internal";
import { isolate, snapshot } from "@anyagent/workspace";
import { expect, test } from "vitest";
import { runOnTerminal, runProgram } from "../../../test/program.js";
import { repository, sh, write } from "../../workspace/test/repository.js";

const cli = "packages/anyagent/dist/cli.js";

async function keptWork(script) {
  const { cwd } = repository({ ".gitignore": ".env\n", a: "a\n" });
  const copy = await isolate(cwd, { onKept() {} });
  sh(copy.path, script);
  await copy.close({ compact: true });
  const options = { cwd: join(cwd, ".."), env: process.env };
  const kept = (...args) => runProgram(cli, ["kept", ...args], options);
  return { cwd, id: copy.id, kept, options };
}

test("`kept show` pipes a true patch, and gives a terminal only text", async () => {
  const { cwd, id, kept, options } = await keptWork(
    "printf '\\033]0;x\\007\\r\\n' > a; echo KEY > .env",
  );
  const { stdout, stderr } = await kept("show", id);
  expect(stderr).toMatch(/added \.env \(ignored.*modified a/s);
  write(cwd, { "../patch": stdout });
  expect(sh(cwd, "git apply ../patch; cat a")).toBe("\x1b]0;x\x07\r\n");
  const seen = (await runOnTerminal(cli, ["kept", "show", id], options)).stdout;
  expect(seen).toContain("]0;x");
  for (const hidden of ["\x1b]", "KEY"]) expect(seen).not.toContain(hidden);
});

test("with --json, every outcome of `kept` is on stdout", async () => {
  const { cwd, id, kept } = await keptWork("echo agent > a");
  async function outcome(...args) {
    const { stdout, exitCode } = await kept(...args, "--json");
    return [exitCode, JSON.parse(stdout)];
  }
  expect(await outcome("show", id)).toMatchObject([0, { id, changes: [{ path: "a" }] }]);
  sh(cwd, "echo user > a");
  expect(await outcome("apply", id)).toMatchObject([19, { error: { reason: "conflict" } }]);
  sh(cwd, "git checkout a");
  expect([await outcome("apply", id), sh(cwd, "cat a")]).toEqual([
    [0, { id, applied: {} }],
    "agent\n",
  ]);
  for (const args of [["apply", id], ["show", ".."], ["show"]])
    expect(await outcome(...args)).toMatchObject([2, { error: { code: "InvalidOptions" } }]);

  const taken = await snapshot(cwd, { keep: true });
  await taken.close();
  sh(cwd, "echo later > a");
  const [, { applied }] = await outcome("apply", taken.id);
  expect(sh(cwd, `cat a ${applied.keptAt}/before/a`)).toBe("agent\nlater\n");
  expect(await outcome("clear", taken.id)).toEqual([0, { cleared: [taken.id] }]);
});

test("`kept apply` does not put back what a sandbox moved aside", async () => {
  const { cwd, kept } = await keptWork(":");
  const folder = new KeptFolder({ kind: "backup", project: cwd, unsafe: true });
  write(folder.at("files"), { ".envrc": "echo ran\n" });
  const { id } = folder.release();
  expect((await kept("show", id)).stdout).toContain("+echo ran");
  const { exitCode, stderr } = await kept("apply", id);
  expect([exitCode, sh(cwd, "git status -s")]).toEqual([2, ""]);
  expect(stderr).toContain("a sandbox moved its files aside");
});
