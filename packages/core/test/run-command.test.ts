import { runCommand } from "@anyagent/core";
import { expect, test } from "vitest";
import {
  errorOf,
  fakeCli,
  familyStarted,
  isAlive,
  notedPids,
  scratch,
  stubbornFamily,
} from "./fake-cli.js";

test("gives the output and the exit code, whatever that is, and involves no shell", async () => {
  const cwd = scratch();
  const line = 'cat; pwd; echo "$1 $BIRD" >&2; exit 7';
  expect(
    await runCommand(["sh", "-c", line, "sh", "$(é) *"], { cwd, env: { BIRD: "ibis" } }),
  ).toEqual({
    exitCode: 7,
    stdout: `${cwd}\n`,
    stderr: "$(é) * ibis\n",
  });
  expect((await runCommand(["sh", "-c", "kill -KILL $$"])).exitCode).toBe(137);
});

test("an abort ends all that it started", async () => {
  const [cwd, stop] = [scratch(), new AbortController()];
  const running = errorOf(runCommand([fakeCli(stubbornFamily)], { cwd, signal: stop.signal }));
  await familyStarted(cwd);
  stop.abort();
  expect((await running).code).toBe("Aborted");
  expect(notedPids(cwd).filter(isAlive)).toEqual([]);
});

test("timeoutMs is a limit, whose error has what was printed, without secrets", async () => {
  const cwd = scratch();
  const line = 'echo "out $A_TOKEN"; echo "err $A_TOKEN" >&2; sleep 200 & echo $! > pids; wait';
  const env = { A_TOKEN: "a-very-private-value" };
  expect(
    await errorOf(runCommand(["sh", "-c", line], { cwd, env, timeoutMs: 2000 })),
  ).toMatchObject({
    reason: "limit",
    option: "timeoutMs",
    partial: { text: "out [redacted]\n" },
    stderr: "err [redacted]\n",
  });
  expect(notedPids(cwd).map(isAlive)).toEqual([false]);
});

test.each([
  ["npm test", {}, "InvalidOptions", '["npm", "test"]'],
  [[], {}, "InvalidOptions", '["npm", "test"]'],
  [["true"], { timeout: 5 }, "InvalidOptions", '"timeoutMs"'],
  [["true"], { cwd: "no-such-folder" }, "InvalidOptions", "does not exist"],
  [["true"], { sandbox: true }, "UnsupportedCapability", "anyagent/sandbox"],
  [["no-such-program"], {}, "Invocation", '"no-such-program" was not found'],
])("%j with %j is an error that names the cause", async (command, options, code, words) => {
  const error = await errorOf(runCommand(command, options));
  expect([error.code, error.message]).toEqual([code, expect.stringContaining(words)]);
});
