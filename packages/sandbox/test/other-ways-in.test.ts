import { existsSync } from "node:fs";
import { processAdapter } from "@anyagent/adapter-process";
import { create, defineAdapter, fallback } from "@anyagent/core";
import { getAdapter } from "@anyagent/execute";
import { compete } from "@anyagent/workspace";
import { expect, onTestFinished, test, vi } from "vitest";
import { shellBed } from "./bed.js";

function project() {
  const bed = shellBed();
  bed.add({ "a.txt": "a", "~/.ssh/id": "secret" });
  bed.git("init", "-q");
  bed.git("add", "-A");
  bed.git("commit", "-qm", "First");
  vi.stubEnv("HOME", bed.home);
  onTestFinished(() => vi.unstubAllEnvs());
  return { ...bed, escape: (name) => `cat ${bed.home}/.ssh/id; touch ${bed.root}/${name}; true` };
}

const shell = (options) => create(processAdapter({ command: "/bin/sh" }), options);

test.each([
  ["no sandbox", () => shell(), {}, true],
  ["the option", () => shell(), { sandbox: true }, false],
  ["an agent's own default", () => fallback([shell({ sandbox: true })]), {}, false],
  [
    "a wrapped agent's default",
    () => Object.fromEntries(Object.entries(shell({ sandbox: true }))),
    {},
    false,
  ],
])(
  "under %s, compete's setup and check get what the agent gets",
  async (_name, agent, options, escapes) => {
    const { cwd, root, escape: attempt } = project();
    const { entries } = await compete(
      [agent()],
      `echo '${attempt("check")}' > check.sh; git log --format=%s`,
      {
        ...{ cwd, ...options },
        setup: ["sh", "-c", attempt("setup")],
        check: ["sh", "check.sh"],
      },
    );
    const [{ result, changes, check }] = entries;
    expect(result.text).toContain("First");
    expect(changes.map(({ path }) => path)).toEqual(["check.sh"]);
    expect([check.passed, check.output.includes("secret")]).toEqual([true, escapes]);
    expect(["setup", "check"].map((name) => existsSync(`${root}/${name}`))).toEqual([
      escapes,
      escapes,
    ]);
  },
);

test("compete refuses a check for an agent that hides its defaults, or that would wait for an answer", async () => {
  const options = { cwd: project().cwd, check: ["true"] };
  const hiding = { ...shell({ sandbox: true }), defaults: undefined };
  for (const agent of [hiding, fallback([hiding])])
    await expect(compete([agent], "true", options)).rejects.toMatchObject({ option: "sandbox" });
  await expect(compete([shell({ approvals: true })], "true", options)).rejects.toMatchObject({
    option: "approvals",
  });
});

test("a job takes the option", async () => {
  const { cwd, root, escape: attempt, read } = project();
  const config = { command: "/bin/sh", sandbox: true };
  await getAdapter("process").execute({ prompt: `touch ran; ${attempt("job")}`, cwd, config });
  expect([read("ran"), existsSync(`${root}/job`)]).toEqual(["", false]);
});

test("in compete's copy the agent can commit, unless the caller forbids it", async () => {
  const { cwd, git } = project();
  const objects = git("count-objects", "-v");
  const script =
    "echo b > b; git add -A; git commit -qm Second; git gc -q --prune=now; git log --format=%s";
  const logUnder = async (sandbox) =>
    (await compete([shell()], script, { cwd, sandbox })).entries[0].result.text;
  expect(await logUnder(true)).toMatch(/^Second\n/);
  expect(await logUnder({ git: "read" })).not.toContain("Second");
  expect([git("log", "--format=%s"), git("count-objects", "-v")]).toEqual(["First\n", objects]);
});

/** Makes one call, and then meets a rate limit. */
const limitedAfter = (name) =>
  create(
    defineAdapter({
      meta: { id: "limited", name: "Limited", bin: ["sh"], hasNoVersion: true },
      capabilities: { streaming: "native", sandbox: "emulated" },
      invocation: () => ({ args: ["-c", "echo {}"] }),
      parser: () => ({
        message: () => [
          { type: "tool-call", callId: "1", name, nativeName: name, input: {} },
          { type: "failed", status: 429, message: "No." },
        ],
      }),
    }),
  );

test.each([
  ["bash", { write: [] }, true],
  ["edit", { write: [] }, true],
  ["bash", true, false],
  ["bash", { write: [], network: ["localhost:5432"] }, false],
  ["mcp__db__insert", { write: [] }, false],
])("after %s in the sandbox %j, fallback moves on: %s", async (name, sandbox, movesOn) => {
  const run = fallback([limitedAfter(name), shell()]).run("echo next", {
    cwd: project().cwd,
    sandbox,
  });
  if (movesOn) expect((await run).text.trim()).toBe("next");
  else await expect(run).rejects.toMatchObject({ reason: "rate-limit", changedNothing: false });
});
