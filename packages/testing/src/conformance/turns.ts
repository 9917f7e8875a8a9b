import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Wiring } from "@anyagent/core";
import type { Step } from "../steps.js";
import {
  always,
  assertHolds,
  bySubagent,
  type Case,
  type Context,
  eventsOf,
  failure,
  mainPrompt,
} from "./case.js";

// A CLI may refuse a command that starts with `sleep`.
const pause = (seconds: number) => `true; sleep ${seconds}`;

/** For a call that has no step of its own. */
function callNatively(
  wiring: Wiring,
  name: "backgroundShell" | "backgroundSubagent",
  task: string,
) {
  const call = wiring.tools[name]?.(task);
  assert.ok(call, `The wiring has no "${name}" tool.`);
  return { tool: call } satisfies Step;
}

async function assertResumes({ agent, script }: Context, resume: string | undefined) {
  if (resume === undefined) return;
  script({ say: "Resumed." });
  assert.equal((await agent.run("Go on.", { resume })).text, "Resumed.");
}

/** Each case checks that a turn answers its own prompt, and that nothing of it outlives it. */
export const turns: Case[] = [
  {
    name: "the model is offered no tool that the adapter does not list",
    aboutProcess: true,
    core: true,
    async run(context) {
      const { agent, facts, script, model } = context;
      script({ say: "Done.", times: always });
      await agent.run("hello");
      if (agent.supports("approvals") && agent.supports("liveSession")) {
        await context.session({ onPermission: () => "allow" }).run("hello");
      }
      const offered = new Set(model.requests.flatMap(({ tools }) => tools));
      assert.ok(offered.size > 0, "No tool was seen in any request.");
      // The sweep's MCP servers are named "spare".
      const unknown = [...offered].filter(
        (tool) => !facts.faults?.offeredTools.includes(tool) && !/spare|^save$/.test(tool),
      );
      assert.deepEqual(unknown, [], "Can these leave work behind? If not, list them.");
    },
  },
  {
    name: "a subagent is awaited, even if the model answers without waiting",
    appliesTo: ({ tools }) => tools.subagent,
    core: true,
    async run({ agent, wiring, facts, script, read, model }) {
      const task = "Count the cranes.";
      script(
        wiring.tools.backgroundSubagent
          ? callNatively(wiring, "backgroundSubagent", task)
          : { subagent: task },
        { shell: `${pause(2)}; touch counted`, when: bySubagent },
        { say: "Seven cranes.", when: bySubagent, times: always },
        { say: "Delegated.", times: always },
      );
      const { text, events, denied } = await agent.run(mainPrompt);
      // An adapter may turn down a subagent that it could not see to its end.
      if (!model.requests.some(bySubagent)) {
        const refused = denied.map(({ nativeName }) => nativeName);
        return assert.deepEqual(
          refused,
          [wiring.tools.subagent?.("").name],
          "No subagent started.",
        );
      }
      assert.equal(read("counted"), "", "The subagent's work was not finished.");
      assert.match(text, /^(Delegated\.\s*)+$/);
      if (facts.noToolEvents) return;
      const calls = eventsOf(events, "tool-call");
      assert.ok(
        calls.some(({ name }) => name !== "bash"),
        "The subagent gave no tool-call.",
      );
    },
  },
  {
    name: "nothing runs between turns, and the next turn gets its own answer",
    appliesTo: ({ tools }) => tools.backgroundShell,
    aboutProcess: true,
    async run(context) {
      const { agent, wiring, script, read, model } = context;
      const session = context.can("resume") ? context.session() : agent;
      script(callNatively(wiring, "backgroundShell", `${pause(3)}; touch late`), {
        say: "Started.",
        times: always,
      });
      assert.match((await session.run("Start it.")).text, /^(Started\.\s*)+$/);
      const state = () => ({ late: read("late"), requests: model.requests.length });
      const atTheEnd = state();
      await sleep(4000);
      assert.deepEqual(state(), atTheEnd, "Work went on after the turn.");
      script({ say: "Four." });
      assert.equal((await session.run("What is 2+2?")).text, "Four.");
    },
  },
  {
    name: "a turn's model and effort end with it",
    needs: ["resume", "model"],
    async run(context) {
      const { agent, facts, script, model } = context;
      const session = context.session();
      const effort = agent.supports("effort") ? facts.effort : undefined;
      script({ say: "Done.", times: 3 });
      await session.run("One.");
      await session.run("Two.", { model: facts.model?.option, effort: effort?.option });
      await session.run("Three.");
      const [first, second, third] = model.requests;
      assert.notEqual(second?.model, first?.model);
      assert.equal(third?.model, first?.model);
      const hasEffort = (body: unknown) => effort?.sent.test(JSON.stringify(body));
      assert.equal(hasEffort(third?.body), hasEffort(first?.body), "The effort stayed.");
    },
  },
  {
    name: "a turn taken beside a warm session stays in the history",
    needs: ["resume", "liveSession"],
    async run(context) {
      const { agent, script, told } = context;
      const session = context.session();
      script({ say: "Noted: ibis." }, { say: "Noted: stork." }, { say: "Third." });
      await session.run("One.");
      await agent.run("Two.", { resume: session.id });
      assert.equal((await session.run("Three.")).text, "Third.");
      for (const turn of ["ibis", "stork"]) assertHolds(told(), `Noted: ${turn}.`, "It lost");
    },
  },
  {
    name: "an error has a session id only if that resumes",
    needs: ["resume"],
    async run(context) {
      const { agent, script } = context;
      script({ fail: 400 });
      await assertResumes(context, (await failure(agent.run("hello"), "Invocation")).sessionId);

      script({ hang: true });
      const run = agent.run("hello");
      for await (const { type } of run) if (type === "session") break;
      run.abort();
      await assertResumes(context, (await failure(run, "Aborted")).sessionId);
    },
  },
  {
    name: "a session resumes whichever link its folder is reached by",
    needs: ["resume"],
    async run({ agent, script, told, cwd, folder }) {
      const link = join(folder("links"), "project");
      symlinkSync(cwd, link, "junction");
      script({ say: "Noted: ibis." }, { say: "Noted: stork." }, { say: "Third." });
      const { sessionId: resume } = await agent.run("One.", { cwd: link });
      await agent.run("Two.", { resume });
      await agent.run("Three.", { resume, cwd: link });
      for (const turn of ["ibis", "stork"]) assertHolds(told(), `Noted: ${turn}.`, "It lost");
    },
  },
];
