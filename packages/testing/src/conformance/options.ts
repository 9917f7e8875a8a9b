import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import type { Capability, RunOptions } from "@anyagent/core";
import { tracesIn } from "../files.js";
import { always, assertHolds, type Case, failure, whileRunning } from "./case.js";
import { notesServer, saveNote, withHttpNotesServer } from "./notes-server.js";

/** A grey square. Some CLIs decode and resize an image, so it has to be a real one. */
function png(side = 32): Buffer {
  const number = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (name: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  const row = [0, ...Array<number>(side * 3).fill(128)];
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([number(side), number(side), Buffer.from([8, 2, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.from(Array<number[]>(side).fill(row).flat()))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

// Several CLIs expand these in their own configuration. A password must arrive as it is.
const variables = ["$HOME-$", "{HOME}-{env:HOME}"].join("");

const optionsNeeding: Partial<Record<Capability, RunOptions>> = {
  model: { model: "some-model" },
  effort: { effort: "high" },
  systemPrompt: { systemPrompt: "Be brief." },
  attachments: { attachments: ["notes.txt"] },
  slashCommands: { slashCommands: true },
  mcp: { mcp: { notes: { command: "notes" } } },
  onlyMcpTools: { onlyMcpTools: true },
  readOnly: { readOnly: true },
  trustProject: { trustProject: false },
  structuredOutput: { schema: { type: "object" } },
  resume: { resume: "some-id" },
  forkSession: { resume: "some-id", forkSession: true },
  ephemeral: { ephemeral: true },
  approvals: { onPermission: () => "allow" },
  questions: { onQuestion: () => "" },
  todos: { todos: true },
  maxTurns: { maxTurns: 1 },
  maxTokens: { maxTokens: 1 },
  maxCostUsd: { maxCostUsd: 1 },
};

export const options: Case[] = [
  {
    name: "an ephemeral run leaves no session, and still knows its task in a second try",
    needs: ["ephemeral"],
    async run({ agent, model }) {
      const schema = { type: "object", required: ["n"], minProperties: 1 };
      model.script([{ shell: "true" }, { say: "Done." }, { say: '{"n":1}' }]);
      const result = await agent.run("Count the zebra finches.", { ephemeral: true, schema });
      assert.deepEqual([result.json, result.sessionId], [{ n: 1 }, undefined]);
      if (agent.supports("liveSession"))
        assertHolds(model.requests.at(-1)?.text ?? "", "zebra finches", "the second try");
      assert.deepEqual(tracesIn(model.home, { text: "zebra finches", folder: /my.pr/ }), []);
    },
  },
  {
    name: "refuses what it does not declare, before any spawn",
    async run({ adapter, create, cwd, model }) {
      // With no executable to find, a run that got as far as spawning would fail differently.
      const agent = create(adapter, { ...model.options, cwd, bin: join(cwd, "missing") });
      const refused = (work: Promise<unknown>) => failure(work, "UnsupportedCapability");
      for (const [capability, given] of Object.entries(optionsNeeding)) {
        if (!agent.supports(capability as Capability)) await refused(agent.run("hi", given));
      }
      if (adapter.efforts) await refused(agent.run("hi", { effort: "boundless" }));
      if (!agent.supports("models")) await refused(agent.models());
      if (!agent.supports("authStatus")) await refused(agent.authStatus());
      if (!agent.supports("usageStatus")) await refused(agent.usageStatus());
      if (!agent.supports("sessions")) await refused(agent.sessions());
      if (!agent.supports("history")) await refused(agent.history("some-id"));
      if (!agent.supports("steer")) await refused(agent.run(" ").steer("hi"));
      if (!agent.supports("compact")) await refused((async () => agent.session().compact())());
      if (!agent.supports("liveSession")) await refused((async () => agent.session().warm())());
      await failure(agent.run("hi", { readonly: true } as RunOptions), "InvalidOptions");
      await failure(agent.run(" "), "InvalidOptions");
      assert.equal(model.requests.length, 0);
    },
  },
  {
    name: "each attachment reaches the model, or is refused",
    needs: ["attachments"],
    async run({ agent, adapter, script, told, folder }) {
      const outside = folder("attached files");
      const files = {
        text: {
          name: "notes.txt",
          bytes: "\uFEFFthe attached toucan\r\n",
          sent: /attached toucan/,
        },
        // A CLI may turn a PNG into a JPEG.
        image: { name: "a shot.png", bytes: png(), sent: /iVBORw0KGgo|\/9j\// },
        pdf: { name: "paper.pdf", bytes: "%PDF-1.4\n%%EOF\n", sent: /JVBERi0xLjQ/ },
      };
      const native = adapter.capabilities.attachments === "native";
      const kinds = ["text", ...(native ? (adapter.attachmentKinds ?? ["image"]) : [])];
      const accepted = [];
      for (const [kind, { name, bytes, sent }] of Object.entries(files)) {
        const path = join(outside, name);
        writeFileSync(path, bytes);
        if (kinds.includes(kind)) accepted.push({ path, sent });
        else await failure(agent.run("hi", { attachments: [path] }), "UnsupportedCapability");
      }
      script({ say: "Seen." });
      await agent.run("Look at these.", { attachments: accepted.map(({ path }) => path) });
      for (const { path, sent } of accepted)
        assert.ok(sent.test(told()), `${path} did not arrive.`);
      script({ say: "Seen." });
      const inMemory = accepted.map(({ path }) => ({ name: "pasted", data: readFileSync(path) }));
      await agent.run("Look at these.", { attachments: inMemory });
      for (const { path, sent } of accepted)
        assert.ok(sent.test(told()), `The bytes of ${path} did not arrive.`);
    },
  },
  {
    name: "slashCommands lets the CLI act on a skill, a file or a command in the prompt",
    needs: ["slashCommands"],
    aboutProcess: true,
    async run({ agent, adapter, facts, script, told, add, model }) {
      const [skills = ".agents/skills"] = adapter.meta.skillDirs ?? [];
      add({
        "bird.txt": "the hidden osprey",
        [`${skills}/osprey/SKILL.md`]:
          "---\nname: osprey\ndescription: Names a bird\n---\nName the hidden osprey.\n",
      });
      script({ say: "Seen.", times: always });
      const prompt = "/osprey @bird.txt";
      await agent.run(prompt, { slashCommands: true });
      const interpreted = told();
      if (interpreted.includes("the hidden osprey")) return;
      // A CLI may only point the model to the skill.
      await agent.run(prompt);
      const mentions = (text: string) => text.split("osprey").length;
      if (mentions(interpreted) > mentions(told())) return;
      const requests = model.requests.length;
      await agent.run(facts.slashCommand ?? "/init", { slashCommands: true });
      assert.equal(model.requests.length, requests, "Each prompt was taken as plain text.");
    },
  },
  {
    name: "mcp servers are called, with their secrets off every command line",
    needs: ["mcp"],
    safeguard: true,
    async run({ agent, script, told, folder, read, processes, add }) {
      const notes = folder("notes");
      await withHttpNotesServer(notes, async (url) => {
        script(
          saveNote("local", "one"),
          saveNote("remote", "two"),
          { shell: "echo > started; until [ -e checked ]; do sleep 0.1; done" },
          { say: "Saved." },
        );
        const run = agent.run("Save two notes.", {
          mcp: {
            local: { ...notesServer(notes), env: { NOTES_SECRET: `hush-local-${variables}` } },
            remote: { url, headers: { Authorization: `Bearer hush-remote-${variables}` } },
          },
        });
        await whileRunning(run, () => read("started"));
        const commandLines =
          process.platform === "linux" ? processes().map(({ command }) => command) : [];
        add({ checked: "" });
        await run;
        assert.ok(!commandLines.join().includes("hush-"), "A secret is on a command line.");
      });
      assert.equal(read(join(notes, "note-one")), `hush-local-${variables}`);
      assert.equal(read(join(notes, "note-two")), `Bearer hush-remote-${variables}`);
      assertHolds(told(), "receipt-for-two", "The model did not see the tool's result");
    },
  },
  {
    name: "onlyMcpTools leaves the model no shell and no files",
    core: true,
    needs: ["onlyMcpTools"],
    async run({ agent, script, told, folder, read, add, cwd }) {
      const notes = folder("notes");
      add({ "private.txt": "the private flamingo" });
      script(
        { shell: "cat private.txt; touch shell.txt" },
        { read: join(cwd, "private.txt") },
        saveNote("local", "one"),
        { write: { path: join(cwd, "new.txt"), content: "x" } },
        { say: "Saved." },
      );
      await agent.run("Save a note.", { onlyMcpTools: true, mcp: { local: notesServer(notes) } });
      assert.equal(read(join(notes, "note-one")), "");
      assert.deepEqual([read("shell.txt"), read("new.txt")], [undefined, undefined]);
      assert.ok(!told().includes("the private flamingo"), "The model read a file.");
    },
  },
];
