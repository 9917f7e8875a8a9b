import assert from "node:assert/strict";
import type { AgentEvent, PlanItem } from "@anyagent/core";
import { assertHolds, bySubagent, type Case, eventsOf, longText, mainPrompt } from "./case.js";

const usage = (inputTokens: number) => ({ inputTokens, outputTokens: 10 });

/** What a front end shows while the agent works. */
export const progress: Case[] = [
  {
    name: "a subagent's tool events name the call that started it",
    needs: ["subagents"],
    async run({ agent, script }) {
      script(
        { subagent: "Count them." },
        { shell: "echo counted", when: bySubagent },
        { say: "Helped.", when: bySubagent, times: 3 },
        { say: "Finished.", times: 3 },
      );
      const { events } = await agent.run(mainPrompt);
      const [parent, ...others] = eventsOf(events, "tool-call");
      const child = others.find(({ name }) => name === "bash");
      const result = eventsOf(events, "tool-result").find(({ callId }) => callId === child?.callId);
      assert.ok(parent && !parent.parentCallId);
      assert.deepEqual([child?.parentCallId, result?.parentCallId], [parent.callId, parent.callId]);
    },
  },
  {
    name: "a command's output comes while it runs, each piece once",
    needs: ["liveOutput"],
    async run({ agent, script, add }) {
      const say = (word: string) => `echo ${word}; until [ -e ${word} ]; do sleep 0.1; done`;
      script({ shell: `sleep 0.5; ${say("first")}; ${say("second")}` }, { say: "Done." });
      const events: AgentEvent[] = [];
      const output = () =>
        eventsOf(events, "tool-output")
          .map(({ text }) => text)
          .join("");
      // The command goes on only once its output has been seen.
      for await (const event of agent.run("Run it.", { idleTimeoutMs: 30_000 })) {
        events.push(event);
        for (const word of output().match(/first|second/g) ?? []) add({ [word]: "" });
      }
      assert.equal(output().trim(), "first\nsecond");
      const [call] = eventsOf(events, "tool-call");
      assert.ok(eventsOf(events, "tool-output").every(({ callId }) => callId === call?.callId));
    },
  },
  {
    name: "todos gives the whole list at each change, unasked",
    needs: ["todos"],
    async run({ agent, script }) {
      const list = (...statuses: PlanItem["status"][]) =>
        statuses.map((status, n) => ({ text: `Step ${n}`, status }));
      const lists = [list("in_progress", "pending"), list("completed", "in_progress")];
      const ways = [
        {},
        ...(agent.supports("approvals") ? [{ onPermission: () => "deny" as const }] : []),
      ];
      for (const options of ways) {
        script(...lists.map((todos) => ({ todos })), { say: "Done." });
        const { events } = await agent.run("Plan it.", { ...options, todos: true });
        assert.deepEqual(
          eventsOf(events, "plan").map(({ items }) => items),
          lists,
        );
      }
    },
  },
  {
    name: "context says how full the window is, not what the run has used",
    needs: ["context"],
    async run({ agent, script }) {
      script({ shell: "echo", usage: usage(30_000) }, { say: "Done.", usage: usage(40_000) });
      const { usedTokens = 0, maxTokens = 0 } =
        eventsOf((await agent.run("Work.")).events, "context").at(-1) ?? {};
      assert.ok(
        usedTokens > 0 && usedTokens < 45_000 && maxTokens > 45_000,
        `${usedTokens} of ${maxTokens}`,
      );
    },
  },
  {
    name: "compact() puts a summary in place of the history, which is no turn's answer",
    needs: ["compact"],
    async run({ script, told, session: open }) {
      const session = open();
      script(
        { say: "Noted: ibis.", usage: usage(40_000) },
        { say: "Noted: stork.", usage: usage(65_000) },
      );
      // Some CLIs keep the latest messages whole, and so leave a short history alone.
      await session.run(`Remember the egret.\n${longText(100_000)}`);
      await session.run(`Remember the crane.\n${longText(100_000)}`);
      const summary = "The user watches birds.";
      script({ summary, usage: usage(65_000) }, { say: summary, times: 3 });
      await session.compact();
      script({ say: "Still here." });
      assert.equal((await session.run("Go on.")).text, "Still here.");
      assertHolds(told(), summary, "The summary is not in the history");
    },
  },
  {
    name: "partialJson streams the answer to a schema, and keeps none of that",
    needs: ["structuredOutput"],
    async run({ agent, script }) {
      const json = { birds: ["crane", "heron"] };
      script({ json });
      const schema = { type: "object", properties: { birds: { type: "array" } } };
      const run = agent.run("List birds.", { schema, partialJson: true });
      const events: AgentEvent[] = [];
      for await (const event of run) events.push(event);
      assert.deepEqual(eventsOf(events, "json-partial").at(-1)?.value, json);
      assert.deepEqual(eventsOf((await run).events, "json-partial"), []);
    },
  },
  {
    name: "usageStatus is unknown without an account, and asks the model nothing",
    needs: ["usageStatus"],
    bare: true,
    async run({ agent, model }) {
      assert.deepEqual(await agent.usageStatus(), { state: "unknown", windows: [] });
      assert.equal(model.requests.length, 0);
    },
  },
];
