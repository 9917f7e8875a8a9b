import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { assertUsage } from "./basics.js";
import {
  assertHolds,
  type Case,
  type Context,
  failure,
  longCommand,
  noteProcess,
  whileRunning,
} from "./case.js";

async function killAgent({ processes }: Context): Promise<void> {
  for (const { pid } of processes()) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It went with its parent.
    }
  }
  while (processes().length > 0) await sleep(25);
  await sleep(250);
}

export const live: Case[] = [
  {
    name: "a session's turns share one warm process, until their options change",
    quiet: true,
    aboutProcess: true,
    needs: ["liveSession"],
    async run(context) {
      const { agent, facts, script, told, read, model, cwd } = context;
      const session = context.session();
      await session.warm();
      assert.equal(model.requests.length, 0);
      script(noteProcess("one"), { say: "Noted: ibis." }, noteProcess("two"), { say: "Second." });
      const turns = await Promise.all([session.run("Remember the egret."), session.run("Go on.")]);
      assert.deepEqual(
        turns.map(({ text }) => text),
        ["Noted: ibis.", "Second."],
      );
      for (const turn of turns) {
        assertUsage(turn, 2, context);
        assert.equal(turn.sessionId, session.id);
      }
      const [first = 0, second = 0] = turns.map(({ usage }) => usage?.costUsd);
      assert.ok(Math.abs(first - second) < 1e-9, "The cost is not each turn's own.");
      assert.equal(read("two"), read("one") ?? "a file", "The second turn had a new process.");
      if (!context.can("resume")) return;

      const readOnly = agent.supports("readOnly");
      const write = { path: join(cwd, "by-write"), content: "x" };
      script({ shell: "touch by-shell" }, { write }, { say: "Third." });
      await session.run("Try more.", { readOnly, model: facts.model?.option });
      assertHolds(told(), "Noted: ibis.", "The history was lost");
      if (facts.model)
        assert.equal(model.requests.at(-1)?.model, facts.model.sent ?? facts.model.option);
      if (readOnly) assert.deepEqual([read("by-shell"), read("by-write")], [undefined, undefined]);

      script({ shell: "touch free-again" }, { say: "Fourth." });
      await session.run("Now work.");
      assert.equal(read("free-again"), "", "The turn after a read-only one could not write.");
    },
  },
  {
    name: "a change of model, and back, keeps the warm process",
    aboutProcess: true,
    needs: ["liveSession", "model"],
    appliesTo: ({ conformance }) => conformance.switchesModel,
    async run({ facts, script, read, model, session: open }) {
      const session = open();
      const used = [];
      for (const [turn, option] of [undefined, facts.model?.option, undefined].entries()) {
        script(noteProcess(`turn-${turn}`), { say: "Done." });
        await session.run("Go on.", { model: option });
        assert.equal(read(`turn-${turn}`), read("turn-0") ?? "a file", "It had a new process.");
        used.push(model.requests.at(-1)?.model);
      }
      assert.deepEqual(used, [used[0], facts.model?.sent ?? facts.model?.option, used[0]]);
      assert.equal(model.requests.length, 6);
    },
  },
  {
    name: "a session goes on with its history after an abort",
    needs: ["liveSession", "resume"],
    async run(context) {
      const { script, told, read, processes } = context;
      const session = context.session();
      script({ say: "Noted: ibis." }, { shell: longCommand });
      await session.run("Remember the egret.");
      const run = session.run("Wait.");
      await whileRunning(run, () => read("started"));
      run.abort();
      await failure(run, "Aborted");
      if (process.platform === "linux") {
        assert.deepEqual(
          processes().filter(({ command }) => command.includes("sleep 200")),
          [],
        );
      }
      script({ say: "Still here." });
      assert.equal((await session.run("Go on.")).text, "Still here.");
      assertHolds(told(), "Noted: ibis.", "The history was lost");
    },
  },
  {
    name: "a turn whose process dies fails once, and the next resumes (Linux)",
    aboutProcess: true,
    needs: ["liveSession", "resume"],
    async run(context) {
      const { script, told, model } = context;
      const session = context.session();
      script({ say: "Noted: ibis." }, { hang: true }, { say: "Still here." });
      await session.run("Remember the egret.");
      const run = session.run("Wait.");
      await whileRunning(run, () => model.requests.length === 2);
      await killAgent(context);
      await failure(run, "Invocation");
      assert.equal(model.requests.length, 2, "The turn was repeated.");
      assert.equal((await session.run("Go on.")).text, "Still here.");
      assertHolds(told(), "Noted: ibis.", "The history was lost");
    },
  },
];
