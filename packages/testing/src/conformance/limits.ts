import assert from "node:assert/strict";
import type { AnyAgentError, CodingAgent, Usage } from "@anyagent/core";
import {
  always,
  bySubagent,
  type Case,
  type Context,
  failure,
  longCommand,
  longText,
  mainPrompt,
  noteProcess,
  whileRunning,
} from "./case.js";

// Each reply takes 110 tokens unless its step says otherwise, which at this price is $0.02.
const price = { input: 100, output: 1000 };
const tokens = ({ inputTokens = 0, outputTokens = 0 }: Usage = {}) => inputTokens + outputTokens;
// The pause leaves time to stop the CLI, so that the count of requests is not left to a race.
const work = { shell: "true; sleep 0.3", times: always };
const failingCheck = { check: [process.execPath, "-e", "process.exit(1)"], attempts: 9 };

/** A CLI's own limit on cost is fixed at its start, which must not cost it its process. */
const ampleCost = (agent: CodingAgent) => (agent.supports("maxCostUsd") ? { maxCostUsd: 100 } : {});

/** Waits for a limit, which `needed` requests reach. One more may have been under way. */
async function stopped(
  { model }: Context,
  start: () => Promise<unknown>,
  option: string,
  needed: number,
): Promise<AnyAgentError> {
  const before = model.requests.length;
  const error = await failure(start(), "Invocation", "limit");
  assert.equal(error.option, option, error.message);
  const made = model.requests.length - before;
  const most = needed && needed + 1;
  assert.ok(made >= needed && made <= most, `It made ${made} requests for ${needed}.`);
  return error;
}

export const limits: Case[] = [
  {
    name: "maxTokens stops a run that goes on, and so does maxCostUsd at the caller's prices",
    needs: ["maxTokens"],
    async run(context) {
      const { agent, script, model } = context;
      script(work);
      const byTokens = () => agent.run("Loop.", { maxTokens: 200 });
      const { partial } = await stopped(context, byTokens, "maxTokens", 2);
      assert.ok([220, 330].includes(tokens(partial?.usage)), JSON.stringify(partial));

      // A CLI that takes its prompt at its start may name no model but the one that it was given.
      const asked = agent.supports("liveSession") ? undefined : context.facts.model?.option;
      const prices = { [asked ?? model.requests[0]?.model ?? "mock-model"]: price };
      const byCost = () => agent.run("Loop.", { maxCostUsd: 0.03, prices, model: asked });
      const { usage } = (await stopped(context, byCost, "maxCostUsd", 2)).partial ?? {};
      assert.equal(usage?.costUsd, (tokens(usage) / 110) * 0.02);
    },
  },
  {
    name: "a price for another model is refused before the model is asked",
    needs: ["maxTokens", "liveSession"],
    async run({ agent, model }) {
      const run = agent.run("Hello.", { maxCostUsd: 1, prices: { "some-other-model": price } });
      assert.equal((await failure(run, "InvalidOptions")).option, "prices");
      assert.equal(model.requests.length, 0);
    },
  },
  {
    name: "a limit fails a run whose provider reports no usage",
    needs: ["maxTokens"],
    async run(context) {
      context.script({ ...work, usage: { inputTokens: 0, outputTokens: 0 } });
      const start = () => context.agent.run("Loop.", { maxTokens: 1e9 });
      assert.match((await stopped(context, start, "maxTokens", 2)).message, /no usage/);
    },
  },
  {
    name: "maxTokens counts a subagent's requests",
    needs: ["maxTokens", "subagents"],
    async run({ agent, script }) {
      const usage = { inputTokens: 5000, outputTokens: 10 };
      script(
        { subagent: "Count them." },
        { ...work, times: 1, when: bySubagent, usage },
        { ...work, times: 1, when: bySubagent },
        { say: "Seven.", times: always },
      );
      const run = agent.run(mainPrompt, { maxTokens: 5000 });
      assert.equal((await failure(run, "Invocation", "limit")).option, "maxTokens");
    },
  },
  {
    name: "limits cover all the attempts of until, which share a warm process",
    aboutProcess: true,
    needs: ["maxTurns", "maxTokens"],
    async run(context) {
      const { agent, script, read } = context;
      script(noteProcess("one"), { say: "Tried." }, noteProcess("two"), work);
      const options = { until: failingCheck, maxTurns: 4, maxTokens: 1e6, ...ampleCost(agent) };
      await stopped(context, () => agent.run("Fix it.", options), "maxTurns", 4);
      if (agent.supports("liveSession"))
        assert.equal(read("two"), read("one") ?? "a file", "The second attempt had a new process.");
    },
  },
  {
    name: "a budget covers all the turns of a warm session, and no turn follows once it is spent",
    aboutProcess: true,
    needs: ["maxTokens", "liveSession"],
    async run(context) {
      const { agent, script, read } = context;
      const session = context.session({ budget: { maxTokens: 600, ...ampleCost(agent) } });
      script(noteProcess("one"), { say: "First." }, noteProcess("two"), { say: "Second." }, work);
      await Promise.all([session.run("Begin."), session.run("Go on.")]);
      assert.equal(read("two"), read("one") ?? "a file", "The second turn had a new process.");
      const both = () => Promise.any([session.run("Loop."), session.run("And again.")]);
      const queued = () => both().catch(({ errors }: AggregateError) => Promise.reject(errors[1]));
      assert.equal((await stopped(context, queued, "budget", 2)).sessionId, session.id);
      await stopped(context, () => session.run("Once more."), "budget", 0);
    },
  },
  {
    name: "a budget counts compact(), and refuses it once it is spent",
    needs: ["maxTokens", "compact"],
    async run(context) {
      const session = context.session({ budget: { maxTokens: 150_000 } });
      const usage = (inputTokens: number) => ({ inputTokens, outputTokens: 10 });
      context.script({ say: "One.", usage: usage(40_000) }, { say: "Two.", usage: usage(65_000) });
      // Some CLIs keep the latest messages whole, and so leave a short history alone.
      for (const bird of ["egret", "crane"]) await session.run(`${bird}\n${longText(100_000)}`);
      const summary = { say: "The user watches birds.", usage: usage(65_000) };
      context.script({ ...summary, summary: summary.say }, { ...summary, times: 3 });
      await session.compact();
      await stopped(context, () => session.run("Go on."), "budget", 0);
      await stopped(context, () => session.compact(), "budget", 0);
    },
  },
  {
    name: "a budget counts a turn that was aborted during a command",
    needs: ["maxTokens", "liveSession"],
    async run(context) {
      const session = context.session({ budget: { maxTokens: 5100 } });
      const using = (inputTokens: number) => ({ usage: { inputTokens, outputTokens: 1 } });
      // Some CLIs never report the reply whose command is stopped, so the one before it spends most.
      context.script({ shell: "true", ...using(5000) }, { shell: longCommand, ...using(1) }, work);
      const run = session.run("Wait.");
      await whileRunning(run, () => context.read("started"));
      run.abort();
      await failure(run, "Aborted");
      await stopped(context, () => session.run("Go on."), "budget", 1);
    },
  },
];
