import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { assertUsage } from "./basics.js";
import { always, assertHolds, type Case, failure, settled, whileRunning } from "./case.js";

export const sessions: Case[] = [
  {
    name: "resume and fork keep the history, with a new systemPrompt and usage of their own",
    quiet: true,
    needs: ["resume"],
    async run(context) {
      const { agent, script, told } = context;
      script({ say: "Noted: ibis." }, { say: "Second." }, { say: "Third." });
      const first = await agent.run("Remember the egret.");
      const resume = first.sessionId;
      const turns = [
        { resume },
        ...(agent.supports("forkSession") ? [{ resume, forkSession: true }] : []),
      ];
      for (const [n, options] of turns.entries()) {
        const next = await agent.run("Go on.", { ...options, systemPrompt: `Obey rule ${n}7.` });
        assert.ok(next.sessionId);
        assert.equal(next.sessionId === resume, !("forkSession" in options), "Wrong session id.");
        assert.match(next.text, /^(Second|Third)\.$/, "History was replayed as the answer.");
        for (const wanted of ["Remember the egret.", "Noted: ibis.", `Obey rule ${n}7.`]) {
          assertHolds(told(), wanted, "The resumed turn lacks");
        }
        assertUsage(next, 1, context);
        const extraCost = (next.usage?.costUsd ?? 0) - (first.usage?.costUsd ?? 0);
        assert.ok(Math.abs(extraCost) < 1e-9, "The cost is not this run's alone.");
      }
    },
  },
  {
    name: "a resume in another cwd works there, or is reason session-not-found",
    needs: ["resume"],
    async run({ agent, script, read, folder, model, told }) {
      const cwd = folder("elsewhere");
      script({ say: "Noted: ibis." }, { shell: "touch here" }, { say: "Second." });
      const { sessionId } = await agent.run("Start.");
      const run = agent.run("Go on.", { resume: sessionId, cwd });
      await settled(run);
      assert.equal(read("here"), undefined, "The work landed in the old cwd.");
      if (model.requests.length > 1) {
        assert.equal((await run).text, "Second.");
        assert.equal(read(join(cwd, "here")), "", "The work did not land in the new cwd.");
        return assertHolds(told(), "Noted: ibis.", "The history was lost");
      }
      await failure(run, "Invocation", "session-not-found");
      assert.equal(read(join(cwd, "here")), undefined);
    },
  },
  {
    name: "a session forgets no prompt that was aborted or failed, and sends a retry once",
    needs: ["resume"],
    bare: true,
    async run({ agent, session: open, script, model, told, can }) {
      const session = open();
      const count = (text: string) => told().split(text).length - 1;
      script({ hang: true });
      const first = session.run("Remember the egret.");
      await whileRunning(first, () => model.requests.length > 0);
      for await (const { event } of first.entries()) {
        if (event.type === "session") assert.equal(session.id, event.sessionId);
        if (event.type === "session" || !can("liveSession")) break;
      }
      first.abort();
      await failure(first, "Aborted");
      script({ fail: 400, times: always });
      await failure(session.run("Remember the crane."), "Invocation");
      script({ say: "Noted." });
      await session.run("Remember the crane.");
      assert.deepEqual([count("Remember the egret."), count("Remember the crane.")], [1, 1]);
      if (can("sessions")) assert.equal((await agent.sessions()).length, 1);
    },
  },
  {
    name: "an unknown session is an error, not a blank conversation",
    needs: ["resume"],
    async run({ agent, facts, script, read }) {
      script({ shell: "touch ran" }, { say: "A blank conversation." });
      const resume = facts.unknownSession ?? randomUUID();
      await failure(agent.run("Go on.", { resume }), "Invocation", "session-not-found");
      assert.equal(read("ran"), undefined);
    },
  },
];
