// Each random story is told twice: with one copy that stays open, and with a new process for every
// call, which is killed at a random write. The project and the copy must not be able to tell.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { applyKept, isolate, openCopy, showKept, snapshot } from "../src/index.js";
import { inHost } from "./host.js";
import {
  agentSteps,
  build,
  projects,
  setups,
  startOver,
  take,
  userSteps,
} from "./random-project.mjs";
import { isolateMachine, kinds, repository, sh, state } from "./repository.js";

// For a longer search: WORKSPACE_SEED=7 WORKSPACE_RUNS=200, with a longer timeout.
const seed = Number(process.env.WORKSPACE_SEED ?? 1);
const numRuns = Number(process.env.WORKSPACE_RUNS ?? 8);

const quiet = { onKept() {} };
const killAt = fc.integer({ min: 1, max: 45 });
const round = fc.record({
  agent: agentSteps,
  user: userSteps,
  call: fc.constantFrom("apply", "update"),
  killAt,
});
const stories = fc.record({
  project: projects,
  setup: fc.oneof(fc.constant([]), setups),
  rounds: fc.array(round, { minLength: 2, maxLength: 4 }),
  killAt,
});

const killed = (cwd, id, call, count) =>
  inHost(
    cwd,
    `const copy = await openCopy("${id}", { onKept() {} });
    let left = ${count};
    for (const name of ["renameSync", "writeFileSync", "rmSync", "unlinkSync", "copyFileSync", "rmdirSync"]) {
      const real = fs[name];
      fs[name] = (...args) => {
        const counts = !String(args[0]).startsWith(process.env.TMPDIR);
        if (counts && --left === 0) process.kill(process.pid, "SIGKILL");
        return real(...args);
      };
    }
    syncBuiltinESMExports();
    await copy.${call}.catch(() => {});
    process.kill(process.pid, "SIGKILL");`,
  );

/** A copy that this process never holds. */
async function leftOpen(cwd, setup) {
  const die = 'process.kill(process.pid, "SIGKILL")';
  async function answer(expression) {
    const failure = "({ message, reason, raw }) => ({ error: { message, reason, raw } })";
    const program = `fs.writeSync(1, JSON.stringify(await ${expression}.catch(${failure}))); ${die}`;
    const result = JSON.parse((await inHost(cwd, program)).stdout);
    return result.error ? Promise.reject(result.error) : result;
  }
  const { id, path } = await answer(`isolate(".", ${JSON.stringify({ setup })})`);
  const call = (name) => () => answer(`openCopy("${id}").then((copy) => copy.${name}())`);
  const changes = async () => (await showKept(id)).changes;
  return { id, path, changes, apply: call("apply"), update: call("update") };
}

const refusal = (error) =>
  error.reason === "conflict" ? error.raw.conflicts : Promise.reject(error);
const textsIn = (folder) =>
  Object.values(state(folder))
    .join()
    .match(/text-\d+-/g) ?? [];

/** Gives all that was to be seen on the way. */
async function tell(base, story, isKilled) {
  const cwd = join(base, "project");
  for (const path of [cwd, `${cwd}-alias`]) rmSync(path, { recursive: true, force: true });
  startOver();
  build(cwd, story.project);
  const setup = ["sh", "-c", `${story.setup.join(";")}\n:`];
  const copy = isKilled ? await leftOpen(cwd, setup) : await isolate(cwd, { ...quiet, setup });
  const { id, path } = copy;
  const seen = [];
  const users = new Set(textsIn(cwd));
  for (const { agent, user, call, killAt } of story.rounds) {
    take(path, agent);
    take(cwd, user);
    const [before, agents] = [JSON.stringify(state(cwd)), textsIn(path)];
    for (const text of textsIn(cwd)) users.add(text);
    let isDone = false;
    if (isKilled) {
      await killed(cwd, id, `${call}()`, killAt);
      // It need not be the copy's own user who finishes an apply.
      await (await snapshot(cwd)).close();
      isDone = JSON.stringify(state(cwd)) !== before;
    }
    const outcome = isDone ? undefined : await copy[call]().catch(refusal);
    for (const text of textsIn(cwd)) users.add(text);
    expect(textsIn(path)).toEqual(
      expect.arrayContaining(agents.filter((each) => !users.has(each))),
    );
    if (call === "update") expect(JSON.stringify(state(cwd))).toBe(before);
    const conflicts = Array.isArray(outcome) ? outcome : outcome?.conflicts;
    seen.push({
      call,
      conflicts,
      project: state(cwd),
      copy: state(path),
      changes: await copy.changes(),
    });
  }
  if (isKilled) {
    await killed(cwd, id, "close({ compact: true })", story.killAt);
    // With no work in it, it may be gone, or be left with nothing to apply.
    await applyKept(id).catch((error) => error.code === "InvalidOptions" || refusal(error));
  } else {
    await copy.apply().catch(refusal);
    await copy.close({ force: true });
  }
  return JSON.parse(JSON.stringify([...seen, state(cwd)]).replaceAll(id, "(id)"));
}

test("a copy that is killed and reopened at any point ends as one that never was", async () => {
  const { base } = isolateMachine();
  const property = fc.asyncProperty(stories, async (story) => {
    expect(await tell(base, story, true)).toEqual(await tell(base, story, false));
  });
  await fc.assert(property, { seed, numRuns, includeErrorInReport: true, endOnFailure: true });
});

test.each(["apply", "update"])(
  "an %s that is killed at any rename happens exactly once",
  async (call) => {
    for (let step = 1; ; step++) {
      const { cwd } = repository({ a: "a\n", b: "b\n" });
      const copy = await isolate(cwd, quiet);
      sh(copy.path, "echo agent > a");
      sh(cwd, "echo user > b");
      const program = `const copy = await openCopy("${copy.id}", { onKept() {} });
      signalAtRename(${step}, "SIGKILL");
      await copy.${call}();`;
      const { signal } = await inHost(cwd, program);
      // One that was dropped is done again, and then both sides go on from there.
      await (await openCopy(copy.id)).close();
      if (sh(call === "apply" ? cwd : copy.path, "cat a b") !== "agent\nuser\n") await copy[call]();
      sh(copy.path, "echo again > a");
      sh(cwd, "echo later > b");
      expect(kinds(await copy.changes())).toEqual(["modified a"]);
      await copy.apply();
      await copy.close();
      expect(sh(cwd, "cat a b")).toBe("again\nlater\n");
      if (signal !== "SIGKILL") return expect(step).toBeGreaterThan(5);
    }
  },
);
