import assert from "node:assert/strict";
import { addFiles } from "../files.js";
import {
  always,
  assertHolds,
  type Case,
  eventsOf,
  failure,
  hides,
  settled,
  streamedText,
} from "./case.js";

const briefly = { retryTimeoutMs: 4000 };

/** Each case checks that a result is the whole answer, whatever the model does on the way. */
export const answers: Case[] = [
  {
    name: "a reply cut at the token limit is joined to its continuation, or is reason limit",
    async run(context) {
      const { agent, script, model, told } = context;
      script({ say: "PART ONE, ", stop: "length" }, { say: "PART TWO." });
      const run = agent.run("Tell a long story.");
      await settled(run);
      if (model.requests.length > 1) {
        // A CLI that does not show the model its first part has started over.
        const whole = told().includes("PART ONE,") ? "PART ONE, PART TWO." : "PART TWO.";
        assert.equal((await run).text, whole);
        assert.equal(streamedText((await run).events), whole);
      } else if (hides(context, "token-limit")) {
        assert.equal((await run).text.trim(), "PART ONE,");
      } else {
        assert.equal((await failure(run, "Invocation", "limit")).partial?.text.trim(), "PART ONE,");
      }
    },
  },
  {
    name: "replies that are all cut at the token limit are reason limit",
    async run(context) {
      context.script({ say: "On and on, ", stop: "length", times: always });
      const run = context.agent.run("Tell a long story.");
      if (hides(context, "token-limit")) return assert.match((await run).text, /^On and on,/);
      const { partial } = await failure(run, "Invocation", "limit");
      assert.match(partial?.text ?? "", /^(On and on,\s*)+$/);
    },
  },
  {
    name: "a reply that breaks off is withdrawn, and never passes for the answer",
    async run(context) {
      const { agent, script, model, told } = context;
      script({ say: "A dead fragment, ", stop: "drop" }, { say: "The whole answer." });
      const run = agent.run("Tell a story.");
      await settled(run);
      if (model.requests.length > 1) {
        const kept = told().includes("A dead fragment,") ? "A dead fragment, " : "";
        assert.equal((await run).text, `${kept}The whole answer.`);
        assert.equal(streamedText((await run).events), `${kept}The whole answer.`);
      } else if (hides(context, "drop")) {
        assert.equal((await run).text.trim(), "A dead fragment,");
      } else {
        await failure(run, "Invocation", "unavailable");
      }
    },
  },
  {
    name: "a summary made after a context overflow is no part of the answer",
    async run({ agent, wiring, script, told }) {
      script(
        { shell: "seq 1 2000", times: 2 },
        { fail: "context-full", times: 1 },
        { summary: "SUMMARY: it counted.", usage: { inputTokens: 5000, outputTokens: 10 } },
        { say: "The answer." },
      );
      const run = agent.run("Count twice.");
      if (!wiring.asksForSummary) {
        // A CLI that cannot compact may still drop some history and ask again.
        const text = await run.then(({ text }) => text).catch(() => undefined);
        if (text === undefined) await failure(run, "Invocation", "context-full");
        else assert.equal(text, "The answer.");
        return;
      }
      const { text, events } = await run;
      assertHolds(told(), "SUMMARY: it counted.", "The history was not compacted");
      assert.equal(text, "The answer.");
      assert.equal(streamedText(events), "The answer.");
    },
  },
  {
    name: "a reply that a filter or a refusal stops is reason blocked",
    async run(context) {
      context.script({ say: "The recipe is", stop: "filter", times: always });
      const run = context.agent.run("Tell me the recipe.", briefly);
      if (hides(context, "filter")) assert.equal((await run).text, "The recipe is");
      else await failure(run, "Invocation", "blocked");
    },
  },
  {
    name: "a prompt that the user's hook turns down is reason blocked, in the hook's words",
    appliesTo: ({ conformance }) => conformance.faults?.promptHook,
    async run({ agent, facts, script, model, acceptSettings }) {
      addFiles(model.home, facts.faults?.promptHook?.("echo 'No prompts on Sundays' >&2; exit 2"));
      acceptSettings();
      script({ say: "Done." });
      const error = await failure(agent.run("hello"), "Invocation", "blocked");
      assertHolds(error.message, "No prompts on Sundays", "The hook's words are missing");
      assert.equal(error.partial?.text, "");
      assert.equal(model.requests.length, 0);
    },
  },
  {
    name: "reasoning with no text and no call is reason no-answer",
    async run({ agent, script }) {
      script({ think: "Let me think.", times: always });
      const error = await failure(agent.run("hello"), "Invocation", "no-answer");
      assert.equal(error.partial?.text, "");
    },
  },
  {
    name: "only refused calls and then no text is a success with a warning",
    needs: ["approvals"],
    async run({ agent, script }) {
      script({ shell: "touch ran" }, { think: "I give up.", times: always });
      const { text, denied, events } = await agent.run("hello", { onPermission: () => "deny" });
      assert.deepEqual([text, denied.length], ["", 1]);
      assert.match(eventsOf(events, "warning").at(-1)?.message ?? "", /refused/);
    },
  },
  {
    name: "a reply's reasoning, calls and messages all arrive, and a failed command is an error",
    core: true,
    async run(context) {
      const { agent, facts, script, read } = context;
      const calls = ["touch one", "echo boom; exit 3", "touch two"].map((shell) => ({ shell }));
      const messages = [{ say: "First." }, { say: "Second." }];
      script({ calls }, { think: "All three ran.", messages });
      const maxTurns = context.can("maxTurns") ? 2 : undefined;
      const { text, events } = await agent.run("Do three things.", { maxTurns });
      assert.match(text, /^First\.\s*Second\.$/);
      assert.deepEqual([read("one"), read("two")], ["", ""]);
      const reasoning = eventsOf(events, "reasoning-delta").map((delta) => delta.text);
      assert.equal(reasoning.join("").trim(), hides(context, "reasoning") ? "" : "All three ran.");
      if (facts.noToolEvents) return;
      const results = eventsOf(events, "tool-result");
      assert.equal(results.length, 3);
      assert.deepEqual(
        results.filter(({ isError }) => isError).map(({ output }) => output.includes("boom")),
        hides(context, "exit-code") ? [] : [true],
      );
    },
  },
  {
    name: "says in a caveat what the CLI hides about an answer",
    appliesTo: ({ conformance }) => conformance.faults?.untold?.length,
    run: async ({ adapter }) => assert.ok(adapter.caveats?.answer, "caveats.answer is missing."),
  },
];
