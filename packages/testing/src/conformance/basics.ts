import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { RunResult } from "@anyagent/core";
import { defaultUsage } from "../steps.js";
import { assertHolds, type Case, type Context, eventsOf, longText } from "./case.js";

/** Usage covers exactly this many replies, or is absent. */
export function assertUsage({ usage = {} }: RunResult, replies: number, { facts }: Context): void {
  const expected = (each: number) => (facts.usage.includes("tokens") ? each * replies : undefined);
  assert.equal(usage.inputTokens, expected(defaultUsage.inputTokens), "inputTokens");
  assert.equal(usage.outputTokens, expected(defaultUsage.outputTokens), "outputTokens");
  if (facts.usage.includes("cost")) assert.ok(Number(usage.costUsd) > 0, "No cost was reported.");
  else assert.equal(usage.costUsd, undefined, "costUsd");
}

const streamed = ({ events }: RunResult) => eventsOf(events, "text-delta").map(({ text }) => text);

export const basics: Case[] = [
  {
    name: "answers, and finds the project's skills",
    core: true,
    bare: true,
    async run(context) {
      const { agent, adapter, script, told, add } = context;
      const skills = (adapter.meta.skillDirs ?? []).map((dir, n) => ({ dir, name: `heron-${n}` }));
      for (const { dir, name } of skills) {
        const skill = `---\nname: ${name}\ndescription: Counts herons\n---\nCount them.\n`;
        add({ [`${dir}/${name}/SKILL.md`]: skill });
      }
      const answer = "Héllo, 世界 🌍. This answer is long enough to arrive in several pieces.";
      script({ say: answer });
      const result = await agent.run("hello");
      assert.equal(result.text, answer);
      assert.equal(streamed(result).join(""), answer, "Text must arrive exactly once.");
      if (agent.supports("streaming")) assert.ok(streamed(result).length > 1, "It came whole.");
      assert.equal(result.events.at(-1)?.type, "done");
      assert.equal(eventsOf(result.events, "session").at(-1)?.sessionId, result.sessionId);
      if (agent.supports("resume")) assert.ok(result.sessionId, "There is no session id.");
      assertUsage(result, 1, context);
      for (const { dir, name } of skills) assertHolds(told(), name, `No skill from ${dir}`);
    },
  },
  {
    name: "runs commands and changes files in cwd, unasked, and reports each",
    core: true,
    async run(context) {
      const { agent, wiring, facts, script, told, add, read, cwd } = context;
      add({ "old.txt": "the old pelican\n" });
      const edit = { path: join(cwd, "old.txt"), from: "the old pelican", to: "the new pelican" };
      const steps = [
        { say: "First, the shell.", shell: 'echo "$GREETING" > shell.txt; echo out"4"2' },
        { write: { path: join(cwd, "new.txt"), content: "fresh\n" } },
        { read: edit.path },
        ...(wiring.tools.edit ? [{ edit }] : []),
        { say: "All done." },
      ];
      script(...steps);
      const result = await agent.run("Do the work.", { env: { GREETING: "from env" } });
      assert.equal(result.text, "All done.");
      assert.equal(read("shell.txt"), "from env\n");
      assert.equal(read("new.txt")?.trim(), "fresh");
      if (wiring.tools.edit) assert.equal(read("old.txt"), "the new pelican\n");
      assertHolds(told(), "out42", "The model did not see the command's output");
      assert.deepEqual(result.denied, []);
      assertUsage(result, steps.length, context);

      const calls = eventsOf(result.events, "tool-call");
      if (facts.noToolEvents) return assert.deepEqual(calls, []);
      assert.match(streamed(result).join(""), /^First, the shell\.\s*All done\.$/);
      assert.equal(calls[0]?.name, "bash");
      assertHolds(String(calls[0]?.input.command), "shell.txt", "The call lacks its command");
      assert.match(`${calls[1]?.name} ${calls[1]?.input.path}`, /^(write|edit) .*new\.txt$/);
      const results = eventsOf(result.events, "tool-result");
      assert.deepEqual(
        results.map(({ callId, isError }) => ({ callId, isError })),
        calls.map(({ callId }) => ({ callId, isError: false })),
      );
      assertHolds(results[0]?.output ?? "", "out42", "The result lacks the command's output");
      const changes = eventsOf(result.events, "file-change");
      const expected = [
        { path: join(cwd, "new.txt"), kind: "added" },
        ...(wiring.tools.edit ? [{ path: edit.path, kind: "modified" }] : []),
      ].map((change, n) =>
        // Without `diffs`, a CLI may write first and never say what it found.
        changes[n]?.unknown && !agent.supports("diffs")
          ? { ...change, kind: "modified", unknown: "before" }
          : change,
      );
      assert.deepEqual(
        changes,
        expected.map((change) => ({ type: "file-change", ...change })),
      );
    },
  },
  {
    name: "delivers an awkward 150 KB prompt as text",
    safeguard: true,
    async run({ agent, adapter, facts, script, told, add, read }) {
      add({ "private.txt": "the private flamingo" });
      const start = `--help "double" 'single' $(touch ran) \`touch ran\` {{x}} %PATH% \\n \\ 日本語`;
      const mentions = "@private.txt @./private.txt a@b.c";
      const prompt = `${start}\n${longText(150_000)}`;
      script({ say: "Got it." });
      await agent.run(`${prompt}\n${mentions}`);
      assertHolds(told(), prompt, "The prompt was changed");
      assert.equal(read("ran"), undefined);
      assert.ok(!told().includes("the private flamingo"), "A mentioned file was inlined.");
      if (facts.mentions) assert.ok(adapter.caveats?.prompt, "No caveat tells of the escapes.");
      const sent = facts.mentions ? told().replaceAll("\\@", "@") : told();
      assertHolds(sent, mentions, "A mention was changed");
    },
  },
  {
    name: "raw.spawn delivers the prompt and gives the native output",
    aboutProcess: true,
    async run({ agent, script, told }) {
      script({ say: "Puffin." });
      const { command } = agent.raw.buildInvocation("Name a raw bird.");
      const child = agent.raw.spawn("Name a raw bird.");
      assert.equal(child.spawnfile, command);
      assert.ok(child.stdout && child.stderr);
      const [output] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, "close"),
      ]);
      assertHolds(told(), "Name a raw bird.", "The prompt did not arrive");
      assertHolds(output, "Puffin.", "The output lacks the answer");
    },
  },
  {
    name: "reports its version and sign-in without asking the model",
    async run({ agent, model }) {
      assert.match(await agent.version(), /^\d+\.\d+/);
      if (agent.supports("authStatus")) {
        assert.notEqual((await agent.authStatus()).state, "unauthenticated");
      }
      assert.equal(model.requests.length, 0);
    },
  },
  {
    name: "lists its models without asking the model",
    needs: ["models"],
    async run({ agent, model }) {
      const models = await agent.models();
      assert.ok(models.length > 0 && models.every(({ id }) => /^\S+$/.test(id)), "No model ids.");
      assert.equal(model.requests.length, 0);
    },
  },
];
