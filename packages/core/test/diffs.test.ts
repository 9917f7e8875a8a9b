import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { defineAdapter, defineTools, replaceIn } from "../src/adapter.js";
import { create } from "../src/index.js";
import { scratch } from "./fake-cli.js";

const toolCall = defineTools({
  names: { patch: "edit" },
  patchFields: { patch: "text" },
  editFields: { content: "content", from: "from", to: "to", all: "all" },
  editRules: { replace: (text, edits) => replaceIn(text, edits, { lineEnd: "nearest" }) },
});

/** The changes of each call, in a project with these files. A function among the calls is just run. */
async function changesOf(files, calls, { waits = true, ...options } = {}) {
  const cwd = scratch();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const adapter = defineAdapter({
    meta: { id: "editor", name: "Editor", bin: [] },
    capabilities: { diffs: "emulated", readOnly: "native" },
    connect: () => ({
      async start(_prompt, { emit, ask }) {
        for (const [n, call] of calls.entries()) {
          if (typeof call === "function") {
            await call(cwd, emit);
            continue;
          }
          const request = toolCall(`${n}`, ...call);
          emit({ type: "tool-call", ...request });
          if (waits) await ask(request);
        }
        emit({ type: "done" });
      },
    }),
  });
  const { events } = await create(adapter).run("Edit.", { cwd, ...options });
  const changes = events.flatMap((event) => event.changes ?? []);
  const apply = () => {
    for (const { diff } of changes)
      execFileSync("git", ["apply"], { cwd, input: diff, stdio: "pipe" });
    return (name) => readFileSync(join(cwd, name), "utf8");
  };
  return { events, changes, diffs: changes.map(({ diff }) => diff), apply };
}

test("git applies a write's diff, and gives the text that was written", async () => {
  const text = fc
    .array(fc.constantFrom("a", "b", "é", "\n", "\n", "\r\n", "-- ", "\\"), {
      minLength: 1,
      size: "medium",
    })
    .map((parts) => parts.join(""));
  const property = fc.asyncProperty(fc.option(text), text, async (before, content) => {
    fc.pre(before !== content);
    const { apply } = await changesOf(before === null ? {} : { "a b": before }, [
      ["write", { path: "a b", content }],
    ]);
    expect(apply()("a b")).toBe(content);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("an edit is found in a file with a BOM and CRLF, and the edits of one reply build on each other", async () => {
  const { apply } = await changesOf({ a: "\uFEFFone\r\ntwo\r\none\r\n" }, [
    ["edit", { path: "a", from: "one\ntwo", to: "one\n$& deux" }],
    ["edit", { path: "a", from: "one", to: "un", all: true }],
  ]);
  expect(apply()("a")).toBe("\uFEFFun\r\n$& deux\r\nun\r\n");
});

test("a patch gives a diff for each file, and its hunks land where its headers say", async () => {
  const text = `*** Begin Patch
*** Update File: a
@@ second
-x
+y
*** Delete File: gone
*** Update File: old
*** Move to: new
@@
-1
+2
*** End Patch`;
  const files = { a: "first\nx\nsecond\nxx\nx", gone: "g\n", old: "1\n" };
  const { changes, apply } = await changesOf(files, [["patch", { text }]]);
  expect(changes.map(({ kind }) => kind)).toEqual(["modified", "deleted", "deleted", "added"]);
  expect(["a", "new"].map(apply())).toEqual(["first\nx\nsecond\nxx\ny", "2\n"]);
});

const write = (name, text) => (cwd) => writeFileSync(join(cwd, name), text);
const end = (callId) => (_cwd, emit) =>
  emit({ type: "tool-result", callId: `${callId}`, output: "", isError: false });
const summary = ({ kind, unknown }) => `${kind} ${unknown ?? "known"}`;

test("a patch that adds a file which exists, or moves onto one, shows the lines that are lost", async () => {
  const text = "*** Add File: a\n+new\n*** Update File: b\n*** Move to: c";
  const files = { a: "precious\n", b: "moved\n", c: "dear\n" };
  const { changes, diffs, apply } = await changesOf(files, [["patch", { text }]]);
  expect(changes.map(({ kind }) => kind)).toEqual(["modified", "deleted", "modified"]);
  expect(diffs.join()).toMatch(/-precious.*-dear/s);
  expect(["a", "c"].map(apply())).toEqual(["new\n", "moved\n"]);
});

test("a call that nobody is asked about shows what reached the disk, a formatter's work included", async () => {
  const calls = [["edit", { path: "a", from: "1", to: "2" }], write("a", "n = 2;\n"), end(0)];
  for (const waits of [true, false]) {
    const { diffs } = await changesOf({ a: "n=1\n" }, calls, { waits });
    expect(diffs).toEqual(["--- a/a\n+++ b/a\n@@ -1,1 +1,1 @@\n-n=1\n+n = 2;\n"]);
  }
});

test("a write that comes before its report is not known, whether or not the file was there", async () => {
  const calls = [write("a", "new\n"), ["write", { path: "a", content: "new\n" }], end(1)];
  for (const files of [{}, { a: "precious\n" }]) {
    const { changes, events, apply } = await changesOf(files, calls, { waits: false });
    const reported = events.filter(({ type }) => type === "file-change");
    expect([...changes, ...reported].map(summary)).toEqual(["modified before", "modified before"]);
    expect(apply).toThrow(/No valid patches|unrecognized input/);
  }
});

test("an edit that comes before its report is known if it leads from the text that was read", async () => {
  const edited = (text) => [
    ...[["read", { path: "a" }], end(0), write("a", text)],
    ...[["edit", { path: "a", from: "one", to: "un" }], end(3)],
  ];
  const changes = async (text) =>
    (await changesOf({ a: "one\ntwo\n" }, edited(text), { waits: false })).changes;
  expect((await changes("un\ntwo\n"))[0].diff).toContain("-one\n+un\n two\n");
  expect((await changes("un\nother\n")).map(summary)).toEqual(["modified before"]);
});

test("a command that runs behind a write is shown before either has ended", async () => {
  const adapter = defineAdapter({
    meta: { id: "editor", name: "Editor", bin: [] },
    capabilities: { diffs: "emulated" },
    connect: () => ({
      async start(_prompt, { emit }) {
        emit({ type: "tool-call", ...toolCall("0", "write", { path: "a", content: "" }) });
        emit({ type: "tool-call", ...toolCall("1", "bash", { command: "sleep 999" }) });
      },
    }),
  });
  const names = [];
  for await (const event of create(adapter).run("Work.", { cwd: scratch() }))
    if (event.type === "tool-call" && names.push(event.name) === 2) break;
  expect(names).toEqual(["write", "bash"]);
});

test("a binary file, a pipe, and an edit that does not fit each say what is not known", async () => {
  const { changes } = await changesOf({ image: "\0", text: "a\n" }, [
    (cwd) => execFileSync("mkfifo", ["pipe"], { cwd }),
    ["write", { path: "image", content: "x" }],
    ["write", { path: "pipe", content: "x" }],
    ["edit", { path: "text", from: "b", to: "c" }],
  ]);
  expect(changes.map(summary)).toEqual(["modified before", "modified before", "modified after"]);
  expect(changes[2].diff).toBe(
    "No diff: the file's text after this call is not known.\n< b\n> c\n",
  );
});

test("a restricted run's attempt to write shows nothing of the file", async () => {
  const calls = [
    ["write", { path: "key", content: "x" }],
    ["edit", { path: "key", from: "a", to: "b" }],
  ];
  const { diffs } = await changesOf({ key: "a private line\n" }, calls, { readOnly: true });
  expect(diffs).toHaveLength(2);
  expect(diffs.join()).not.toContain("private");
});
