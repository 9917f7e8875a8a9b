import assert from "node:assert/strict";
import { type Case, failure, longCommand, whileRunning } from "./case.js";

export const failures: Case[] = [
  {
    name: "a 401 is reason auth, without the CLI's long retries, and is not the answer",
    async run({ agent, script, model }) {
      script({ fail: 401 });
      const error = await failure(agent.run("hello"), "Invocation", "auth");
      assert.ok(model.requests.length <= 6, `It tried ${model.requests.length} times.`);
      assert.equal(error.partial?.text, "");
    },
  },
  {
    name: "a 429 is reason rate-limit, after a bounded time",
    async run({ agent, script }) {
      script({ fail: 429, retryAfterSeconds: 1 });
      const run = agent.run("hello", { retryTimeoutMs: 1500 });
      assert.equal((await failure(run, "Invocation", "rate-limit")).partial?.text, "");
    },
  },
  {
    name: "an answer that talks of errors is still an answer",
    async run({ agent, script }) {
      const answer = "The log says 401 Unauthorized, Not logged in, and 429 rate limit exceeded.";
      script({ shell: "echo 'Error: 401 Unauthorized' >&2; exit 3" }, { say: answer });
      assert.equal((await agent.run("Read the log.")).text, answer);
    },
  },
  {
    name: "abort during a shell command ends it",
    async run({ agent, script, read }) {
      const controller = new AbortController();
      script({ shell: longCommand }, { say: "Too late." });
      const run = agent.run("Wait.", { signal: controller.signal });
      await whileRunning(run, () => read("started"));
      controller.abort("enough");
      const error = await failure(run, "Aborted");
      assert.equal(error.cause, "enough");
      if (agent.supports("resume")) assert.ok(error.sessionId, "The error has no session id.");
    },
  },
  {
    name: "maxTurns stops a run that goes on",
    needs: ["maxTurns"],
    async run({ agent, script, read }) {
      script(
        { say: "Again.", shell: "echo turn >> log.txt; sleep 0.5", times: 12 },
        { say: "End." },
      );
      const error = await failure(agent.run("Loop.", { maxTurns: 2 }), "Invocation", "limit");
      assert.equal(error.option, "maxTurns");
      assert.match(read("log.txt") ?? "", /^(turn\n){1,3}$/);
      assert.match(error.partial?.text ?? "", /Again\./);
      if (agent.supports("resume")) assert.ok(error.sessionId, "The error has no session id.");
    },
  },
  {
    name: "maxCostUsd stops a run that goes on",
    needs: ["maxCostUsd"],
    async run({ agent, script, model }) {
      script({ shell: "sleep 0.5", times: 12 }, { say: "End." });
      const error = await failure(agent.run("Loop.", { maxCostUsd: 1e-6 }), "Invocation", "limit");
      assert.ok(model.requests.length <= 3, `It made ${model.requests.length} requests.`);
      assert.ok(Number(error.partial?.usage?.costUsd) > 0, "The error lacks the cost so far.");
    },
  },
];
