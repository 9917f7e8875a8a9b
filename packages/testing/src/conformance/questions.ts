import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Question } from "@anyagent/core";
import { assertHolds, type Case, failure, whileRunning } from "./case.js";

const question = { question: "Which bird?", options: ["Crane", "Heron"] };

export const questions: Case[] = [
  {
    name: "onQuestion gives the model the user's own answer, with any permissions",
    needs: ["questions"],
    async run({ agent, script, told }) {
      const ways = [
        {},
        ...(agent.supports("readOnly") ? [{ readOnly: true }] : []),
        ...(agent.supports("approvals")
          ? [{ onPermission: () => assert.fail("A question needs no approval.") }]
          : []),
      ];
      for (const options of ways) {
        script(question, { say: "Noted." });
        const asked: Question[] = [];
        const onQuestion = async (each: Question) => {
          asked.push(each);
          return "A pelican, please";
        };
        const { text, denied } = await agent.run("Pick a bird.", { ...options, onQuestion });
        assert.deepEqual(
          asked.map(({ question, options, multiple }) => ({ question, options, multiple })),
          [{ ...question, multiple: false }],
        );
        assertHolds(told(), "A pelican, please", "The model did not get the answer");
        assert.deepEqual([text, denied], ["Noted.", []]);
      }
    },
  },
  {
    name: "abort works while onQuestion waits",
    needs: ["questions"],
    async run({ agent, script, model }) {
      let isOpen = false;
      const onQuestion = () => {
        isOpen = true;
        return new Promise<never>(() => {});
      };
      script(question, { say: "Noted." });
      const run = agent.run("Pick a bird.", { onQuestion });
      await whileRunning(run, () => isOpen);
      await sleep(200);
      run.abort();
      await failure(run, "Aborted");
      assert.equal(model.requests.length, 1);
    },
  },
];
