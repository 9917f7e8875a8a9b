import { setTimeout as sleep } from "node:timers/promises";
import { runToEnd } from "@anyagent/core/internal";
import { expect, test } from "vitest";
import { realCli, testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";

const askAndWorkOn = {
  tool: {
    name: "request_user_input_async",
    input: { questions: [{ title: "Which bird?", options: ["Crane"] }] },
  },
};
const answered = ({ text }) => text.includes("A pelican");

test("the default model's question is answered even after it has ended its turn", async () => {
  const steps = [askAndWorkOn, { say: "Waiting." }, { say: "A pelican it is.", when: answered }];
  const { agent, model } = await testBed(wiring, steps, { model: "gpt-6.3-astra" });
  const asked = [];
  const onQuestion = async (question) => {
    asked.push(question);
    while (model.requests.length < 2) await sleep(25);
    return sleep(1000, "A pelican");
  };
  expect((await agent.run("Pick a bird.", { onQuestion })).text).toBe("A pelican it is.");
  expect(asked).toEqual([{ question: "Which bird?", options: ["Crane"], multiple: false }]);
});

test("sessions has those of exec, and those that began in another folder to override allow rules", async () => {
  const { agent, add, model, cwd } = await testBed(wiring, [{ say: "ok", times: 2 }]);
  const args = ["exec", "--json", "--skip-git-repo-check", "One."];
  const { stdout } = await runToEnd(realCli(wiring), args, { ...model.options, cwd });
  const { thread_id: ownId } = JSON.parse(stdout.split("\n")[0]);
  add({ ".codex/rules/default.rules": 'prefix_rule(pattern=["touch"], decision="allow")\n' });
  const asking = await agent.run("Two.", { onPermission: () => "deny" });
  const titles = Object.fromEntries((await agent.sessions()).map(({ id, title }) => [id, title]));
  expect(titles).toEqual({ [ownId]: "One.", [asking.sessionId]: "Two." });
});
