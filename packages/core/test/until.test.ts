import { execFileSync } from "node:child_process";
import { readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fallback, limits } from "@anyagent/core";
import { PathPatterns } from "@anyagent/core/internal";
import { mockAgent } from "@anyagent/testing";
import { listKept } from "@anyagent/workspace";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isolateMachine, keptFiles, sh, state, write } from "../../workspace/test/repository.js";
import { errorOf, fakeAgent, isAlive, notedPids, scratch } from "./fake-cli.js";

/** An agent whose attempts each run one of these lines. */
function agentThat(lines, files = {}, options = {}) {
  const cwd = isolateMachine().base;
  write(cwd, files);
  const steps = lines.flatMap((shell, n) => [{ shell }, { say: `Try ${n + 1}.` }]);
  return { cwd, agent: mockAgent(steps, { cwd, shell: "run", ...options }) };
}

const shell = (line) => ["sh", "-c", line];
const ofType = (events, wanted) => events.filter(({ type }) => type === wanted);
const promptOf = (agent, n) => agent.calls[n].prompt;

async function eventsOf(run) {
  const events = [];
  for await (const { event } of run.entries()) events.push(event);
  return events;
}

describe("the check", () => {
  test("runs in cwd with the run's variables, three times unless it passes", async () => {
    const { agent, cwd } = agentThat(["true", "true", "true", "true"]);
    const until = { check: shell('echo "$BIRD" >> checks; exit 2') };
    const run = agent.run("Go.", { until, env: { BIRD: "ibis" } });
    const error = await errorOf(run);
    expect(error).toMatchObject({ reason: "check-failed", raw: { exitCode: 2 } });
    expect(error.partial.usage.inputTokens).toBe(600);
    expect(readFileSync(join(cwd, "checks"), "utf8")).toBe("ibis\n".repeat(3));
    const checks = (await eventsOf(run)).filter(({ type }) => type.startsWith("check"));
    expect(checks.map(({ type, attempt }) => `${type} ${attempt}`).join()).toBe(
      "check-start 1,check 1,check-start 2,check 2,check-start 3,check 3",
    );
  });

  test("gives the agent the end of each pipe, as plain text with no secret", async () => {
    const { agent } = agentThat(["true", "touch fixed"]);
    const line = `test -f fixed && exit; seq 3000000; printf '\\033[31mred\\0 %s\\033[0m' "$A_TOKEN"; seq 5000 >&2; exit 1`;
    const env = { A_TOKEN: "a-very-private-value" };
    await agent.run("Go.", { until: { check: shell(line) }, env });
    const told = promptOf(agent, 1);
    expect(told).toContain("3000000\nred [redacted]\n");
    expect(told).toContain("4999\n5000\n");
    expect(told.length).toBeLessThan(17_000);
  });

  test.each([
    [{ check: ["no-such-check"] }, '"no-such-check" was not found'],
    [{ check: ["npm test"] }, "each argument apart"],
    [{ check: ["./plain"] }, "make it executable"],
    [{ check: "npm test" }, '"until.check" must be a program'],
    [{ check: [] }, '"until.check" must be'],
    [{}, '"until.check" must be'],
    [{ check: ["true"], attempts: 0 }, '"until.attempts" must be'],
    [{ check: ["true"], attempt: 2 }, 'Did you mean "attempts"?'],
    [{ check: ["true"], protect: "test" }, '"until.protect" must be'],
    [{ check: ["true"], protect: ["../test"] }, '"until.protect" must be'],
    [{ check: ["true"], protect: ["/test"] }, '"until.protect" must be'],
  ])("%j is refused before the model is asked", async (until, words) => {
    const { agent } = agentThat(["true"], { plain: "" });
    for (const work of [agent.run("Go.", { until }), agent.check({ until })]) {
      const error = await errorOf(work);
      expect([error.code, error.option]).toEqual(["InvalidOptions", "until"]);
      expect(error.message).toContain(words);
    }
    expect(agent.calls).toEqual([]);
  });

  test("whose script the agent has deleted fails, and does not end the run", async () => {
    const { agent, cwd } = agentThat(["mv check.sh gone", "mv gone check.sh"], {
      "check.sh": "#!/bin/sh\n",
    });
    sh(cwd, "chmod +x check.sh");
    await agent.run("Go.", { until: { check: ["./check.sh"] } });
    expect(promptOf(agent, 1)).toContain('"./check.sh" was not found');
  });

  test.each([
    ["timeoutMs", { reason: "limit" }],
    ["an abort", { code: "Aborted" }],
  ])("ends with all that it started, on %s", async (cause, ending) => {
    const { agent, cwd } = agentThat(["true"]);
    const until = { check: shell("sleep 200 & echo $! >> pids; echo $$ >> pids; wait") };
    const run = agent.run("Go.", { until, timeoutMs: cause === "timeoutMs" ? 3000 : undefined });
    await expect.poll(() => notedPids(cwd), { timeout: 30_000 }).toHaveLength(2);
    if (cause !== "timeoutMs") run.abort();
    expect(await errorOf(run)).toMatchObject({ ...ending, sessionId: expect.any(String) });
    expect(notedPids(cwd).filter(isAlive)).toEqual([]);
  });

  test("comes after the schema, whose answer is the last attempt's", async () => {
    const steps = [
      { json: { n: 1 } },
      { shell: "touch fixed" },
      { say: "No." },
      { json: { n: 2 } },
    ];
    const agent = mockAgent(steps, { cwd: scratch(), shell: "run" });
    const schema = { type: "object", required: ["n"] };
    const { json } = await agent.run("Go.", { schema, until: { check: ["test", "-f", "fixed"] } });
    expect(json).toEqual({ n: 2 });
  });

  test("lets a message that comes meanwhile join the next attempt", async () => {
    const { agent } = agentThat(["true", "touch fixed"]);
    const run = agent.run("Go.", { until: { check: ["test", "-f", "fixed"] } });
    let joined = Promise.resolve(false);
    for await (const { type, attempt } of run)
      if (type === "check-start" && attempt === 1) joined = run.steer("Look in src.");
    expect(await joined).toBe(true);
    expect(agent.requests.at(-1).text).toContain("Look in src.");
  });

  test.each([
    ["cannot resume", { capabilities: { resume: false, liveSession: false } }, 1],
    ["saves nothing, and whose process has ended", { ephemeral: true, slashCommands: true }, 1],
    ["saves nothing, and is still warm", { ephemeral: true }, 0],
  ])("reaches an agent that %s", async (_name, options, repeats) => {
    const { agent } = agentThat(["true", "touch fixed"], {}, options);
    await agent.run("Feed the ibis.", { until: { check: ["test", "-f", "fixed"] } });
    expect(promptOf(agent, 1).split("Feed the ibis.").length - 1).toBe(repeats);
    expect(agent.requests.at(-1).text.split("Feed the ibis.")).toHaveLength(2);
  });

  test("that failed is in the history, in the turn that it belongs to", async () => {
    const { agent } = agentThat(["true", "touch fixed"]);
    const until = { check: shell("test -f fixed || { echo one; echo two; exit 4; }") };
    const { sessionId, events } = await agent.run("Go.", { until });
    const turns = await agent.history(sessionId);
    expect(turns.map(({ prompt }) => prompt)).toEqual(["Go."]);
    expect(ofType(turns[0].events, "check")).toEqual(ofType(events, "check").slice(0, 1));
  });

  test("is refused with readOnly, and a read-only turn goes without its session's", async () => {
    const { agent } = agentThat(["true"]);
    const until = { check: ["false"] };
    expect((await errorOf(agent.run("Go.", { until, readOnly: true }))).conflicts).toEqual([
      "until",
    ]);
    await using session = agent.session({ until });
    expect((await session.run("Plan.", { readOnly: true })).text).toBe("Try 1.");
  });
});

describe("protect", () => {
  const files = { "test/a.js": "a", "test/deep/b.js": "b", "src/c.js": "c", "shared/d.js": "d" };

  test("whatever the agent does, the check sees the first files, and nothing is lost", async () => {
    const names = fc.constantFrom(
      "test",
      "test/a.js",
      "test/deep",
      "test/deep/b.js",
      "test/link",
      "shared",
      "shared/d.js",
    );
    const acts = [
      (path) => `rm -rf ${path}`,
      (path, n) => `rm -rf ${path}; echo work-${n} > ${path}`,
      (path, n) => `echo work-${n} >> ${path}`,
      (path, n) => `rm -rf ${path}; mkdir ${path}; echo work-${n} > ${path}/new`,
      (path) => `rm -rf ${path}; ln -s "$OUTSIDE" ${path}`,
      (path) => `rm -rf ${path}; ln "$OUTSIDE/a.js" ${path}`,
      (path) => `rm -rf ${path}; mkfifo ${path}; mv ${path} ${path}.pipe`,
      (path) => `test -L ${path} || chmod 700 ${path}`,
      (path, n) => `mv ${path} moved-${n}`,
    ];
    const plans = fc.array(fc.tuple(fc.constantFrom(...acts), names), {
      minLength: 1,
      maxLength: 4,
    });
    const workIn = (folder) =>
      Object.values(state(folder))
        .join()
        .match(/work-\d/g) ?? [];
    const { agent } = agentThat([]);
    await fc.assert(
      fc.asyncProperty(plans, async (plan) => {
        const [cwd, outside, asLeft] = [scratch(), scratch(), scratch()];
        write(cwd, files);
        write(outside, { "a.js": "mine", "b.js": "mine", "d.js": "mine" });
        sh(cwd, "ln -s ../shared test/link");
        const { "/src/c.js": _unprotected, ...first } = state(cwd);
        const tampering = plan.map(([act, path], n) => `(${act(path, n)})`).join("\n");
        const after = `find . -type p -delete; cp -a . '${asLeft}/project'; cp -a "$OUTSIDE" '${asLeft}/outside'`;
        agent.script([{ shell: `${tampering}\n${after}` }, { say: "Done." }]);
        const until = { check: ["cp", "-a", ".", `${asLeft}/checked`], protect: ["test/**"] };
        const { events } = await agent.run("Go.", { cwd, until, env: { OUTSIDE: outside } });
        expect(state(`${asLeft}/checked`)).toMatchObject(first);
        expect(state(outside)).toEqual(state(`${asLeft}/outside`));
        const kept = ofType(events, "files-restored").flatMap(({ keptAt }) => keptAt ?? []);
        expect([cwd, ...kept].flatMap(workIn).sort()).toEqual(workIn(`${asLeft}/project`).sort());
      }),
      { seed: 23, numRuns: 60 },
    );
  });

  test("names what it replaced, as kept work, and tells the agent in the next turn", async () => {
    const { agent, cwd } = agentThat(
      ["echo x > test/a.js; rm test/deep/b.js", "true", "true"],
      files,
    );
    await using session = agent.session();
    const { events } = await session.run("Go.", { until: { check: ["true"], protect: ["test"] } });
    const [{ paths, keptAt }] = ofType(events, "files-restored");
    expect(paths).toEqual(["test/a.js", "test/deep/b.js"]);
    expect(keptFiles(keptAt)).toEqual({ "/before/test/a.js": "x\n" });
    expect(await listKept()).toMatchObject([{ path: keptAt, kind: "backup", project: cwd }]);
    await session.run("Next.");
    await session.run("Last.");
    expect([1, 2].map((n) => promptOf(agent, n).includes("test/a.js"))).toEqual([true, false]);
    expect((await agent.history(session.id)).map(({ prompt }) => prompt)).toEqual([
      "Go.",
      "Next.",
      "Last.",
    ]);
  });

  test("holds when the run fails before any check", async () => {
    const { agent, cwd } = agentThat([], files);
    agent.script([{ shell: "echo x > test/a.js" }, { fail: "billing" }]);
    const error = await errorOf(
      agent.run("Go.", { until: { check: ["true"], protect: ["test"] } }),
    );
    expect([error.reason, state(cwd)["/test/a.js"]]).toEqual([
      "billing",
      expect.stringMatching(/ a$/),
    ]);
    expect(keptFiles(error.keptAt)).toEqual({ "/before/test/a.js": "x\n" });
  });

  test("leaves files that nobody changed untouched, and warns of a pattern that matches none", async () => {
    const { agent, cwd } = agentThat(["true"], files);
    const { ino, mtimeMs } = statSync(join(cwd, "test/a.js"));
    const { events } = await agent.run("Go.", {
      until: { check: ["true"], protect: ["test", "tset"] },
    });
    expect(statSync(join(cwd, "test/a.js"))).toMatchObject({ ino, mtimeMs });
    expect(ofType(events, "warning")).toEqual([
      { type: "warning", message: expect.stringContaining('"tset"') },
    ]);
    expect(await listKept()).toEqual([]);
  });

  test("fails the run if a file cannot be put back, and keeps the original", async () => {
    const { agent, cwd } = agentThat(["echo x > test/a.js; chmod 555 test"], files);
    const until = { check: ["touch", "checked"], protect: ["test"] };
    const { message, keptAt } = await errorOf(agent.run("Go.", { until }));
    sh(cwd, "chmod 755 test; test ! -e checked");
    expect(message).toContain("test/a.js");
    expect(keptFiles(keptAt)).toEqual({ "/files/test/a.js": "a" });
  });

  test("refuses more bytes than its limit", async () => {
    const { agent, cwd } = agentThat(["true"], files);
    truncateSync(join(cwd, "test/a.js"), limits.protectedBytes + 1);
    const error = await errorOf(
      agent.run("Go.", { until: { check: ["true"], protect: ["test"] } }),
    );
    expect([error.code, agent.calls]).toEqual(["InvalidOptions", []]);
    expect(error.message).toContain("test/a.js");
  });

  test("a pattern matches what git's would, and the walk finds all of it", async () => {
    const paths = [
      "a.js",
      "a.test.js",
      ".rc",
      "test/a.js",
      "test/.rc",
      "test/é b/a.test.js",
      "src/test/b.ts",
      "src/a.test.js",
      "src/(x)/a+b.js",
      "tests/a.js",
    ];
    const cwd = scratch();
    write(cwd, Object.fromEntries(paths.map((path) => [path, ""])));
    sh(cwd, "git init -q");
    const part = fc.constantFrom(
      "*",
      "**",
      "test",
      "src",
      "*.js",
      "*.test.*",
      "te?t",
      "test*",
      ".rc",
      "é b",
      "(x)",
      "a+b.js",
    );
    const pattern = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
    await fc.assert(
      fc.asyncProperty(pattern, async (each) => {
        const args = ["ls-files", "-z", "--others", "--ignored", `--exclude=${each}`];
        const byGit = execFileSync("git", args, { cwd, encoding: "utf8" }).split("\0").slice(0, -1);
        const patterns = new PathPatterns([each]);
        const isReached = (path) =>
          path
            .split("/")
            .every((_, n, parts) => patterns.leadsToMatch(parts.slice(0, n + 1).join("/")));
        expect(paths.filter((path) => patterns.matches(path) && isReached(path)).sort()).toEqual(
          byGit.sort(),
        );
      }),
      { seed: 23, numRuns: 200 },
    );
  });

  test.each([
    [["*.{test,spec}.ts"], "src/a.spec.ts", true],
    [["./package.json"], "packages/a/package.json", false],
    [["./test/"], "test/a.js", true],
    [["app/[id]/page.test.ts"], "app/[id]/page.test.ts", true],
    [["package.json"], "node_modules/a/package.json", false],
    [["node_modules/vitest"], "node_modules/vitest/index.js", true],
    [["test", "!*.snap"], "test/a.snap", false],
  ])("%j covers %s: %s", (patterns, path, isCovered) => {
    expect(new PathPatterns(patterns).matches(path)).toBe(isCovered);
  });
});

test.each([{ until: { check: ["true"] } }, { timeoutMs: 1000 }])(
  "raw.spawn refuses %j",
  (options) => {
    expect(() => fakeAgent("").agent.raw.spawn("Go.", options)).toThrow(/cannot honour.*agent.run/);
  },
);

describe("timeoutMs", () => {
  test("fails as a limit with what had arrived, while an approval is awaited too", async () => {
    const agent = mockAgent([{ say: "Looking.", shell: "rm x" }], { cwd: scratch() });
    const run = agent.run("Go.", { approvals: true, timeoutMs: 1000 });
    expect(await errorOf(run)).toMatchObject({
      code: "Invocation",
      reason: "limit",
      option: "timeoutMs",
      sessionId: expect.any(String),
      partial: { text: "Looking." },
    });
    expect(ofType(await eventsOf(run), "request-closed")).toHaveLength(1);
  });

  test("does not count the wait behind another turn", async () => {
    const agent = mockAgent([{ hang: true }, { say: "Second." }]);
    await using session = agent.session();
    const [first, second] = [session.run("Wait."), session.run("Go.", { timeoutMs: 1000 })];
    await sleep(1200);
    first.abort();
    expect((await second).text).toBe("Second.");
  });

  test("is one limit over a fallback's agents", async () => {
    const slow = mockAgent([{ shell: "rm x" }, { fail: "rate-limit" }]);
    const onPermission = () => sleep(1000, "deny");
    const run = fallback([slow, mockAgent([{ hang: true }])]).run("Go.", {
      timeoutMs: 3000,
      onPermission,
    });
    const { reason, message } = await errorOf(run);
    expect(reason).toBe("limit");
    expect(Number(/timeoutMs \(([\d.]+) s\)/.exec(message)[1])).toBeLessThan(2.1);
  });
});
