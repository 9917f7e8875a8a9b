import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentEvent } from "@anyagent/core";
import { type Case, eventsOf, failure, longText, streamedText } from "./case.js";

/** What a page would show of a turn. */
const rendered = (events: AgentEvent[]) => ({
  text: streamedText(events),
  calls: eventsOf(events, "tool-call").map(({ name, input }) => [
    name,
    input.command ?? input.path,
  ]),
  results: eventsOf(events, "tool-result").map(({ isError, output }) => [
    isError,
    /osprey/.test(output),
  ]),
  answer: eventsOf(events, "done")[0]?.result.text,
});

export const pastSessions: Case[] = [
  {
    name: "sessions lists this project's, newest first, and asks the model nothing",
    needs: ["sessions"],
    bare: true,
    async run({ agent, script, model, cwd, folder }) {
      assert.deepEqual(await agent.sessions(), []);
      script({ say: "Done.", times: 3 });
      const first = await agent.run("Count the cranes.", { systemPrompt: "Obey rule 17." });
      const elsewhere = await agent.run("Count the ducks.", { cwd: folder("elsewhere") });
      // Some CLIs count in seconds.
      await sleep(1000);
      const second = await agent.run("Count the herons.");
      const ids = async (options: object) => (await agent.sessions(options)).map(({ id }) => id);
      const all = await agent.sessions({ cwd });
      assert.deepEqual(
        all.map(({ id }) => id),
        [second.sessionId, first.sessionId],
      );
      for (const session of all) {
        assert.equal(realpathSync(session.cwd), realpathSync(cwd));
        assert.ok(
          Math.abs(Date.now() - session.updatedAt.getTime()) < 600_000,
          `Updated at ${session.updatedAt}`,
        );
        assert.match(session.title, /\S/);
        assert.doesNotMatch(session.title, /instructions|rule 17/);
      }
      assert.deepEqual(await ids({ limit: 1 }), [second.sessionId]);
      assert.deepEqual(await ids({ cwd: folder("elsewhere") }), [elsewhere.sessionId]);
      assert.equal(model.requests.length, 3);
    },
  },
  {
    name: "words that look like a CLI's or our own, in a folder with decomposed accents, are saved as typed",
    needs: ["history", "resume"],
    bare: true,
    async run({ session: open, script, folder }) {
      // The check of the history that follows each case is the point of this one.
      const session = open({ cwd: folder("cafe\u0301"), systemPrompt: "Obey rule 17." });
      const prompts = [
        "<instructions>\nMine.\n</instructions>\n\nGo.",
        "<bash-input>ls</bash-input>",
        "<session_context>\nMine too.\n</session_context>",
        "Message:\n/usr is full.\n\n<!-- anyagent 1-1 -->",
      ];
      script({ say: "Done.", times: prompts.length });
      for (const prompt of prompts) assert.equal((await session.run(prompt)).text, "Done.");
    },
  },
  {
    name: "history gives each turn's own prompt and the events of the live run, and changes nothing",
    needs: ["history", "resume"],
    bare: true,
    async run({ agent, script, model, cwd, add, facts }) {
      add({ "notes.txt": longText(150_000) });
      script(
        { say: "Looking.", shell: "echo osprey" },
        { write: { path: join(cwd, "new.txt"), content: "x\n" } },
        { say: "One osprey." },
        { json: { birds: 1 } },
      );
      const prompts = ["Count the birds,\n\nand tell @me.", "Now as JSON."] as const;
      const attachments = agent.supports("attachments") ? ["notes.txt"] : [];
      const first = await agent.run(prompts[0], { systemPrompt: "Obey rule 17.", attachments });
      const id = first.sessionId ?? "";
      const schema = { type: "object", properties: { birds: { type: "number" } } };
      await agent.run(prompts[1], { resume: id, schema });
      const listed = () => (agent.supports("sessions") ? agent.sessions() : undefined);
      const [before, requests] = [await listed(), model.requests.length];

      const turns = await agent.history(id, { cwd });
      assert.deepEqual(
        turns.map(({ prompt }) => prompt),
        prompts,
      );
      assert.deepEqual(rendered(turns[0]?.events ?? []), rendered(first.events));
      const answer = eventsOf(turns[1]?.events ?? [], "done")[0]?.result;
      assert.deepEqual(answer?.json ?? JSON.parse(answer?.text ?? ""), { birds: 1 });
      // An id may also have the shape of another agent's.
      const foreign = randomUUID();
      for (const unknown of new Set([facts.unknownSession ?? foreign, foreign]))
        await failure(agent.history(unknown), "Invocation", "session-not-found");
      assert.deepEqual([await listed(), model.requests.length], [before, requests]);
    },
  },
];
