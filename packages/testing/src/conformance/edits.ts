import assert from "node:assert/strict";
import { join } from "node:path";
import type { ToolCall, Wiring } from "@anyagent/core";
import { addFiles } from "../files.js";
import type { Call } from "../steps.js";
import { type Case, eventsOf } from "./case.js";

const edited = {
  "old.txt": "one\ntwo\nthree\n",
  "crlf.txt": "one\r\ntwo\r\nthree\r\n",
  "bom.txt": "\uFEFFone\ntwo\nthree\n",
  "unended.txt": "one\ntwo",
  "mixed.txt": "one\r\ntwo\nthree\r\n",
};
const overwritten = { "lost.txt": "precious\n", "lost-crlf.txt": "\uFEFFprecious\r\ntoo\r\n" };
const patched = { "from.txt": "one\ntwo\n", "onto.txt": "precious\n", "gone.txt": "one\r\ntwo" };

function callsIn(folder: string, { tools }: Wiring): Call[] {
  const at = (name: string) => join(folder, name);
  const edits = Object.entries(edited).map(([name, text]): Call => {
    const path = at(name);
    if (tools.edit) return { edit: { path, from: "two", to: "deux\nzwei" } };
    return { write: { path, content: text.replace("two", "deux\nzwei") } };
  });
  const writes = ["new.txt", ...Object.keys(overwritten)].map((name) => ({
    write: { path: at(name), content: "new\n" },
  }));
  const patch = `*** Begin Patch
*** Update File: ${at("from.txt")}
*** Move to: ${at("onto.txt")}
@@
-two
+deux
*** Delete File: ${at("gone.txt")}
*** End Patch`;
  return [...edits, ...writes, ...(tools.patch ? [{ tool: tools.patch(patch) }] : [])];
}

const diffsOf = (calls: ToolCall[]) => calls.flatMap(({ changes = [] }) => changes);

/** These give awkward files to the check in `diffs.ts`, which follows every case. */
export const edits: Case[] = [
  {
    name: "a write and an edit carry their diffs, already when onPermission is asked",
    needs: ["diffs"],
    safeguard: true,
    core: true,
    async run({ agent, script, cwd, wiring, folder }) {
      for (const place of agent.supports("approvals") ? [cwd, folder("asked")] : [cwd]) {
        addFiles(place, { ...edited, ...overwritten, ...patched });
        const reads = Object.keys({ ...edited, ...overwritten }).map((name) => ({
          read: join(place, name),
        }));
        script({ calls: reads }, ...callsIn(place, wiring), { say: "Done." });
        const asked: ToolCall[] = [];
        const onPermission = (call: ToolCall) => (asked.push(call) && "allow") || "deny";
        const options = place === cwd ? {} : { cwd: place, onPermission };
        const { events } = await agent.run("Edit.", options);
        const changes = diffsOf(eventsOf(events, "tool-call"));
        const changeOf = (name: string) => changes.find(({ path }) => path === join(place, name));
        assert.deepEqual(changeOf("old.txt"), {
          path: join(place, "old.txt"),
          kind: "modified",
          diff: "--- a/old.txt\n+++ b/old.txt\n@@ -1,3 +1,4 @@\n one\n-two\n+deux\n+zwei\n three\n",
        });
        assert.match(changeOf("new.txt")?.diff ?? "", /^--- \/dev\/null\n.*\n@@ .*\n\+new\n/);
        if (place === cwd) continue;
        assert.deepEqual(diffsOf(asked), changes);
        const failed = eventsOf(events, "tool-result").filter(({ isError }) => isError);
        const done = asked.filter(({ callId }) => !failed.some((each) => each.callId === callId));
        assert.deepEqual(
          diffsOf(done).filter(({ unknown }) => unknown),
          [],
        );
      }
    },
  },
];
