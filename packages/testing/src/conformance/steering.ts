import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Run } from "@anyagent/core";
import {
  assertHolds,
  type Case,
  type Context,
  eventsOf,
  failure,
  longCommand,
  whileRunning,
} from "./case.js";

const message = "Also count the @herons.";
const isSteered = ({ text }: { text: string }) => text.includes("herons");

/** The next turn must answer its own prompt, and know of the message only if that joined. */
async function assertNextTurnIsClean(
  { script, model }: Context,
  next: () => Run,
  hasJoined: boolean,
) {
  script({ say: "Next." });
  const requestsBefore = model.requests.length;
  assert.equal((await next()).text, "Next.");
  assert.equal(model.requests.length, requestsBefore + 1, "The message started a turn.");
  if (!hasJoined)
    assert.ok(!model.requests.some(isSteered), "A message that missed its turn was sent.");
}

export const steering: Case[] = [
  {
    name: "steer joins the turn during a command, in the order of the calls, and is refused once the turn is over",
    needs: ["steer"],
    async run(context) {
      const { script, read, add, told } = context;
      const session = context.session();
      script(
        { say: "Waiting.", shell: "echo > started; until [ -e go ]; do sleep 0.1; done" },
        { say: "Counted.", when: isSteered, times: 12 },
        { say: "Not steered." },
      );
      const run = session.run("Count the cranes.");
      await whileRunning(run, () => read("started"));
      // A long message takes a CLI longer to save.
      const messages = [
        message,
        `Then ${"the egrets, ".repeat(2000)}too.`,
        "Then ibises.",
        "Then rails.",
      ];
      const joining = Promise.all(messages.map((each) => run.steer(each)));
      await sleep(500);
      add({ go: "" });
      const { text, events } = await run;
      assert.deepEqual(await joining, [true, true, true, true]);
      assert.deepEqual(
        [...new Set(told().match(/herons|egrets|ibises|\brails\./g))],
        ["herons", "egrets", "ibises", "rails."],
      );
      assert.equal(text, "Counted.");
      assert.deepEqual(
        eventsOf(events, "steer"),
        messages.map((text) => ({ type: "steer", text })),
      );
      assert.equal(await run.steer("Also the late storks."), false);
      await assertNextTurnIsClean(context, () => session.run("Go on."), true);
      assertHolds(told(), "herons", "The message is not in the history");
      assert.doesNotMatch(told(), /storks/);
    },
  },
  {
    name: "steer before the turn has begun comes after its prompt, or reaches no turn",
    needs: ["steer"],
    async run({ agent, script, told, model }) {
      script({ say: "Counted.", when: isSteered, times: 2 }, { say: "Three cranes." });
      const run = agent.run("Count the cranes.");
      const [hasJoined, { text }] = await Promise.all([run.steer(message), run]);
      assert.equal(text, hasJoined ? "Counted." : "Three cranes.");
      if (hasJoined) assert.match(told(), /Count the cranes.*herons/s);
      else assert.ok(!model.requests.some(isSteered), "A message that missed its turn was sent.");
    },
  },
  {
    name: "steer during the last reply joins this turn, or reaches none",
    needs: ["steer"],
    async run(context) {
      const session = context.session();
      let joining: Promise<boolean> | undefined;
      const steerNow = (request: { text: string }) => {
        joining ??= run.steer(message);
        return !isSteered(request);
      };
      context.script(
        { say: "Three cranes.", when: steerNow },
        { say: "Counted.", when: isSteered },
      );
      const run = session.run("Count the cranes.");
      const { text } = await run;
      const hasJoined = (await joining) ?? assert.fail("The model was not asked.");
      assert.equal(text, hasJoined ? "Counted." : "Three cranes.");
      await assertNextTurnIsClean(context, () => session.run("Go on."), hasJoined);
    },
  },
  {
    name: "a message that waits when the run is aborted reaches no other turn",
    needs: ["steer", "resume"],
    async run(context) {
      const session = context.session();
      context.script({ shell: longCommand }, { hang: true });
      const run = session.run("Count the cranes.");
      await whileRunning(run, () => context.read("started"));
      const joining = run.steer(message);
      await sleep(500);
      run.abort();
      await failure(run, "Aborted");
      await assertNextTurnIsClean(context, () => session.run("Go on."), await joining);
    },
  },
];
