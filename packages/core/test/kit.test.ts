import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { create, defineAdapter, isToolCall, register } from "@anyagent/core";
import {
  defineFailures,
  defineTools,
  parsePatch,
  readSettings,
  usageSince,
} from "@anyagent/core/adapter";
import { expect, test } from "vitest";
import { hostFor } from "../src/engine/connection/host.js";
import { CliContext } from "../src/engine/process/cli-context.js";
import { answer, errorOf, inProcess, meta, oneWay, scratch } from "./fake-cli.js";

const patch = [
  "*** Begin Patch",
  "*** Add File: new.txt",
  "+*** Delete File: only text",
  "  *** Update File: old name.txt",
  "*** Move to: new name.txt",
  "*** Update File: kept.txt",
  "*** Delete File: gone.txt",
  "*** End Patch",
];

const toolCall = defineTools({
  names: { sh: "bash", cat: "read", apply: "edit" },
  pathFields: ["file"],
  commandField: "line",
  patchFields: { apply: "input" },
});

test.each(["\n", "\r\n"])("parsePatch finds each change, with lines that end in %j", (end) => {
  expect(parsePatch(patch.join(end)).map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    "added new.txt",
    "deleted old name.txt",
    "added new name.txt",
    "modified kept.txt",
    "deleted gone.txt",
  ]);
});

test("defineTools gives the shared name and fields, and leaves other tools alone", () => {
  expect(toolCall("1", "sh", { line: "ls" })).toEqual({
    callId: "1",
    name: "bash",
    nativeName: "sh",
    input: { line: "ls", command: "ls" },
  });
  expect(toolCall("1", "cat", { file: "a" }).input).toEqual({ file: "a", path: "a" });
  expect(toolCall("1", "constructor", { file: "a", line: "b" })).toEqual({
    callId: "1",
    name: "constructor",
    nativeName: "constructor",
    input: { file: "a", line: "b" },
  });
});

test("the caller is asked about each file of a patch, and gets one event for it", async () => {
  const call = toolCall("1", "apply", patch.join("\n"));
  async function turn(sink) {
    await sink.ask(call);
    return [{ type: "tool-call", ...call }, ...answer("Done.")];
  }
  const asked = [];
  const onPermission = ({ input }) => asked.push(input.path) && "allow";
  const { agent } = inProcess([turn], { capabilities: { approvals: "native" } });
  const { events } = await agent.run("hi", { onPermission });
  const [event, ...others] = events.filter(({ type }) => type === "tool-call");
  expect(others).toEqual([]);
  expect(asked).toEqual(["new.txt", "old name.txt", "new name.txt", "kept.txt", "gone.txt"]);
  expect(event).toEqual({
    type: "tool-call",
    callId: "1",
    name: "edit",
    nativeName: "apply",
    input: { input: patch.join("\n"), path: "new.txt" },
  });
});

test("isToolCall holds only for a call of that tool which has its field", () => {
  const shell = toolCall("1", "sh", { line: "ls" });
  expect([shell, { type: "tool-call", ...shell }].map((each) => isToolCall(each, "bash"))).toEqual([
    true,
    true,
  ]);
  expect(isToolCall(toolCall("1", "grep", {}), "grep")).toBe(true);
  expect(isToolCall(shell, "read")).toBe(false);
  expect(isToolCall(toolCall("1", "sh", {}), "bash")).toBe(false);
  expect(isToolCall({ type: "text-delta", text: "bash" }, "bash")).toBe(false);
});

test("readSettings takes a file as people save it", () => {
  const cwd = scratch();
  writeFileSync(
    join(cwd, "a.json"),
    '\uFEFF{\r\n  // Mine.\r\n  "url": "http://a/b", /* ! */\r\n}\r\n',
  );
  writeFileSync(join(cwd, "empty.json"), "");
  const host = hostFor(new CliContext({ meta }, { cwd }));
  const read = ["a.json", "empty.json", "none.json"].map((name) => readSettings(host, name));
  expect(read).toEqual([{ url: "http://a/b" }, undefined, undefined]);
});

test("usageSince gives a turn's share, or nothing once a total has fallen", () => {
  const now = { inputTokens: 30, outputTokens: 5, costUsd: undefined };
  expect(usageSince({ inputTokens: 10 }, now)).toStrictEqual({ inputTokens: 20, outputTokens: 5 });
  expect(usageSince({ inputTokens: 40 }, now)).toBeUndefined();
});

test("defineFailures gives the first reason that fits, and the status", () => {
  const failure = defineFailures({ auth: /sign in/, billing: /in/, status: /HTTP (\d+)/ });
  expect(failure("HTTP 400: sign in")).toMatchObject({ reason: "auth", status: 400 });
  expect(failure("No.")).toEqual({ message: "No." });
});

test.each([
  ["claude-cod", ' Did you mean "claude-code"?'],
  ["Codex", ' Did you mean "codex"?'],
  ["claude", ' Did you mean "claude-code"?'],
  ["codex-cli", ' Did you mean "codex"?'],
  ["aider", ""],
])("the unknown id %s gets a suggestion if one is close", (id, suggestion) => {
  for (const known of ["claude-code", "codex"]) {
    register(() => defineAdapter({ ...oneWay, meta: { ...meta, id: known } }));
  }
  expect(() => create(id)).toThrow(`Unknown agent "${id}".${suggestion} Known agents:`);
});

test("so does an unknown option", async () => {
  const error = await errorOf(inProcess([]).agent.run("hi", { readonly: true }));
  expect(error.message).toContain('Did you mean "readOnly"?');
});
