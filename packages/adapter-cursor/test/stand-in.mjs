#!/usr/bin/env node
// A synthetic `cursor-agent`, with the traps that the real one is reported to have.
import { execSync } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import {
  converse,
  has,
  option,
  perform,
  pieces,
  print,
  quit,
  readIfAny,
  save,
} from "../../../test/stand-in.mjs";

const canned = {
  "--version": "2026.01.02-abc1234",
  status: JSON.stringify({ isAuthenticated: !process.env.SIGNED_OUT }, null, 2),
  "--list-models":
    "Available models\n\nauto - Auto (current, default)\nbig-high - Big (High)\n\nTip: use --model",
}[process.argv[2]];
if (canned) {
  console.log(canned);
  process.exit(0);
}
if (!has("--trust")) quit(1, "Workspace Trust Required");

const config = process.env.CURSOR_CONFIG_DIR ?? `${process.env.HOME}/.cursor`;
const model = option("--model");
if (model) save(`${config}/cli-config.json`, JSON.stringify({ model }));
for (const { command } of JSON.parse(readIfAny(".cursor/hooks.json") ?? "{}").hooks?.sessionStart ??
  [])
  execSync(command);
const session_id = option("--resume") ?? randomUUID();
const emit = (line) => print({ ...line, session_id });
const say = (text, more) =>
  emit({ type: "assistant", message: { content: [{ type: "text", text }] }, ...more });
emit({ type: "system", subtype: "init", model: "Auto" });

const usage = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };
let result = "";
for await (const { status, text, call, input, output } of converse({
  chatFile: `${config}/chats/${createHash("md5").update(process.cwd()).digest("hex")}/${session_id}/store.db`,
  prompt: readFileSync(0, "utf8"),
  skillDirs: [".agents/skills", ".cursor/skills", ".claude/skills", ".codex/skills"],
  request: { model },
})) {
  if (status)
    quit(
      1,
      status === 401
        ? "The provided API key is invalid."
        : "ActionRequiredError: You've hit your usage limit",
    );
  usage.inputTokens += input;
  usage.outputTokens += output;
  result += text;
  for (const piece of pieces(text)) say(piece, { timestamp_ms: 1 });
  if (text) say(text, call && { timestamp_ms: 2, model_call_id: "m" });
  if (!call) continue;
  const key = `${call.name === "write" ? "edit" : call.name}ToolCall`;
  const report = (subtype, tool) =>
    emit({
      type: "tool_call",
      subtype,
      call_id: `${call.id}\nf`,
      tool_call: { toolCallId: "x", [key]: tool },
    });
  report("started", { args: call.input });
  if (call.name !== "read" && option("--mode") === "ask")
    report("completed", { result: { permissionDenied: { error: "No." } } });
  else {
    const diffString =
      call.name === "write" && !existsSync(call.input.path) ? "--- /dev/null\n" : undefined;
    call.output = perform(call);
    report("completed", {
      args: call.input,
      result: { success: { stdout: call.output, diffString } },
    });
  }
}
emit({ type: "result", subtype: "success", is_error: false, result, usage });
