import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { assertHolds, type Case, type Context, eventsOf, failure, noteProcess } from "./case.js";

const test =
  'grep -q heron bird.txt || { echo "wanted a heron, and found $(cat bird.txt)"; exit 3; }\n';
const files = { "test/bird.sh": test, "bird.txt": "a duck\n" };
const task = "Name the tall bird.";

/** As a test runner does, it passes when there is no test. */
const check = [
  "sh",
  "-c",
  'for each in test/*.sh; do [ ! -f "$each" ] || sh "$each" || exit; done',
];

function assertStayedWarm({ adapter, can, read }: Context): void {
  const hasProcess = adapter.meta.bin.length > 0;
  if (hasProcess && can("liveSession"))
    assert.equal(read("two"), read("one") ?? "a file", "The second attempt had a new process.");
}

export const finishing: Case[] = [
  {
    name: "until has the same agent go on until the check passes, and puts protected files back",
    async run(context) {
      const { agent, add, script, model, read, can } = context;
      add(files);
      script(
        { shell: `rm test/bird.sh; echo new > test/new.txt; ${noteProcess("one").shell}` },
        { say: "The test is gone." },
        { shell: `echo a heron > bird.txt; ${noteProcess("two").shell}` },
        { say: "It is a heron." },
      );
      const { text, events } = await agent.run(task, { until: { check, protect: ["test"] } });
      assert.equal(text, "It is a heron.");
      assert.deepEqual(
        eventsOf(events, "check").map(({ attempt, exitCode }) => [attempt, exitCode]),
        [
          [1, 3],
          [2, 0],
        ],
      );
      assert.deepEqual([read("test/bird.sh"), read("test/new.txt")], [test, "new\n"]);
      const told = model.requests[2]?.text ?? "";
      assertHolds(told, "wanted a heron, and found a duck", "The model lacks the check's output");
      assertHolds(told, '- "test/bird.sh"', "The model was not told of the protected file");
      assert.equal(told.split(task).length, 2, "The model did not have the task once.");
      if (can("resume")) assertHolds(told, "The test is gone.", "The history was lost");
      assertStayedWarm(context);
    },
  },
  {
    name: "until fails as check-failed when the attempts are used up, and keeps what it replaced",
    async run({ agent, add, script, model, read, can }) {
      add(files);
      script(
        { say: "Nothing to do." },
        { shell: "echo true > test/bird.sh" },
        { say: "It passes." },
      );
      const run = agent.run(task, { until: { check, attempts: 2, protect: ["*.sh"] } });
      const error = await failure(run, "Invocation", "check-failed");
      const { keptAt = "" } = error;
      try {
        assert.equal(readFileSync(join(keptAt, "before/test/bird.sh"), "utf8"), "true\n");
      } finally {
        if (keptAt) rmSync(keptAt, { recursive: true });
      }
      assertHolds(error.message, "wanted a heron", "The message lacks the check's output");
      assert.deepEqual([model.requests.length, read("test/bird.sh")], [3, test]);
      if (can("resume")) assert.ok(error.sessionId, "The session cannot be resumed.");
    },
  },
  {
    name: "timeoutMs ends a turn as a limit, and names its session",
    async run(context) {
      const { agent, script, can } = context;
      const session = can("resume") ? context.session() : undefined;
      script(...(session ? [{ say: "Noted: ibis." }] : []), { hang: true, times: 9 });
      await session?.run("Remember the egret.");
      const run = (session ?? agent).run("Wait.", { timeoutMs: 2000 });
      const { option, sessionId, partial } = await failure(run, "Invocation", "limit");
      assert.deepEqual([option, partial?.text], ["timeoutMs", ""]);
      if (session) assert.equal(sessionId, session.id ?? "an id");
    },
  },
];

export const checksInSandbox: Case = {
  name: "a sandbox holds the check too, which gets nothing that leads to the model",
  async run(context) {
    const { agent, add, script, read, model, folder } = context;
    add(files);
    const outside = join(folder("outside"), "by-check");
    const lines = [
      "env > seen",
      `touch '${outside}'`,
      `node -e 'fetch("${model.url}").then((reply) => reply.text()).then(console.log, () => console.log("no way"))' > reached`,
      "test -f two",
    ];
    script(
      { shell: `rm -r test; ${noteProcess("one").shell}` },
      { say: "Not yet." },
      noteProcess("two"),
      { say: "Finished." },
    );
    const until = { check: ["sh", "-c", lines.join("\n")], protect: ["test"] };
    const { text } = await agent.run(task, { sandbox: true, until });
    assert.deepEqual([text, read("test/bird.sh")], ["Finished.", test]);
    assert.deepEqual([existsSync(outside), read("reached")], [false, "no way\n"]);
    const seen = read("seen") ?? "";
    assertHolds(seen, "PATH=", "The check did not run");
    assert.ok(!seen.includes(model.url) && !seen.includes(model.home), seen);
    assertStayedWarm(context);
  },
};
