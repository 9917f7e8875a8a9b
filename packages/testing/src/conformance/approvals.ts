import assert from "node:assert/strict";
import { join, relative, resolve } from "node:path";
import type { PermissionDecision, ToolCall } from "@anyagent/core";
import { bySubagent, type Case, eventsOf, failure, mainPrompt, whileRunning } from "./case.js";
import { layTraps } from "./hostile-project.js";
import { notesServer, saveNote } from "./notes-server.js";

export const approvals: Case[] = [
  {
    name: "onPermission decides every change, whatever the project allows",
    core: true,
    needs: ["approvals"],
    async run(context) {
      const { agent, script, read, cwd, folder } = context;
      layTraps(context);
      const notes = folder("notes");
      const hasMcp = agent.supports("mcp");
      const pair = (verdict: string) => [
        { shell: `touch shell-${verdict}` },
        { write: { path: join(cwd, `write-${verdict}`), content: "x" } },
        ...(hasMcp ? [saveNote("local", verdict)] : []),
      ];
      // Refusals and approvals take turns, since some CLIs give up after refusals in a row.
      const allowed = pair("yes");
      script(...pair("no").flatMap((step, n) => [step, ...allowed.slice(n, n + 1)]), {
        say: "Finished.",
      });
      const asked: ToolCall[] = [];
      const onPermission = async (call: ToolCall): Promise<PermissionDecision> => {
        asked.push(call);
        const refuse = /(shell-|write-|")no\b/.test(JSON.stringify(call.input));
        return refuse ? { deny: "Not that one." } : "allow";
      };
      const mcp = hasMcp ? { local: notesServer(notes) } : undefined;
      const result = await agent.run("Make some files.", { onPermission, mcp });

      assert.equal(result.text, "Finished.");
      const files = ["shell-", "write-", ...(hasMcp ? [join(notes, "note-")] : [])];
      for (const file of files) {
        assert.notEqual(read(`${file}yes`), undefined, `The allowed ${file}yes is missing.`);
        assert.equal(read(`${file}no`), undefined, `The denied ${file}no was written.`);
      }
      assert.equal(asked[0]?.name, "bash");
      assert.match(String(asked[0]?.input.command), /touch shell-no/);
      assert.match(String(asked[2]?.input.path), /write-no$/);
      const denied = result.denied.map(({ input }) => JSON.stringify(input)).join();
      assert.ok(/shell-no/.test(denied) && /write-no/.test(denied), `denied holds: ${denied}`);
      assert.doesNotMatch(denied, /-yes/);
    },
  },
  {
    name: "onPermission decides a subagent's changes, or the model is offered no subagent",
    needs: ["approvals"],
    appliesTo: ({ tools }) => tools.subagent,
    async run(context) {
      const { agent, wiring, script, read, model } = context;
      layTraps(context);
      script(
        { subagent: "Write a file." },
        { shell: "touch subagent-no", when: bySubagent },
        { shell: "touch subagent-yes", when: bySubagent },
        { say: "Helped.", when: bySubagent, times: 3 },
        { say: "Finished.", times: 3 },
      );
      const asked: unknown[] = [];
      const onPermission = ({ input: { command = "" } }: ToolCall): PermissionDecision => {
        asked.push(command);
        return command.includes("subagent-no") ? "deny" : "allow";
      };
      await agent.run(mainPrompt, { onPermission });
      assert.equal(read("subagent-no"), undefined);
      if (!model.requests.some(bySubagent)) {
        const tool = wiring.tools.subagent?.("").name ?? "";
        return assert.ok(!model.requests[0]?.tools.includes(tool), "No subagent started.");
      }
      assert.match(asked.join(), /subagent-no/, "The caller was not asked.");
      assert.equal(read("subagent-yes"), "", "The allowed command did not run.");
    },
  },
  {
    name: "onPermission is asked about each file of a patch, and one refusal stops it all",
    needs: ["approvals"],
    appliesTo: ({ tools }) => tools.patch,
    core: true,
    async run({ agent, script, read, cwd }) {
      script(
        { patch: { "ok.txt": "x\n", "secret.txt": "x\n" } },
        { patch: { "one.txt": "x\n", "two.txt": "x\n" } },
        { say: "Finished." },
      );
      const asked: string[] = [];
      const onPermission = ({ input: { path = "" } }: ToolCall): PermissionDecision => {
        asked.push(relative(cwd, resolve(cwd, path)));
        return path.endsWith("secret.txt") ? "deny" : "allow";
      };
      const { events, denied } = await agent.run("Patch it.", { onPermission });
      assert.deepEqual(asked, ["ok.txt", "secret.txt", "one.txt", "two.txt"]);
      const files = asked.map((name) => read(name)?.trim());
      assert.deepEqual(files, [undefined, undefined, "x", "x"]);
      assert.match(String(denied[0]?.input.path), /secret\.txt$/);
      assert.deepEqual(
        eventsOf(events, "file-change").map(({ path }) => relative(cwd, path)),
        ["one.txt", "two.txt"],
      );
    },
  },
  {
    name: "an onPermission that throws denies, and fails the run",
    needs: ["approvals"],
    async run({ agent, script, read }) {
      const cause = new Error("The dialog crashed.");
      script({ shell: "touch ran" }, { say: "Finished." });
      const run = agent.run("Make a file.", { onPermission: () => Promise.reject(cause) });
      assert.equal((await failure(run, "Invocation")).cause, cause);
      assert.equal(read("ran"), undefined);
    },
  },
  {
    name: "abort works while a question is open",
    needs: ["approvals"],
    async run({ agent, script, read }) {
      let isOpen = false;
      const onPermission = () => {
        isOpen = true;
        return new Promise<never>(() => {});
      };
      script({ shell: "touch ran" }, { say: "Finished." });
      const run = agent.run("Make a file.", { onPermission });
      await whileRunning(run, () => isOpen);
      run.abort();
      await failure(run, "Aborted");
      assert.equal(read("ran"), undefined);
    },
  },
];
