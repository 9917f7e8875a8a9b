#!/usr/bin/env node
// A synthetic `agy`, with the traps that the real one is reported to have.
import { randomUUID } from "node:crypto";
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
} from "../../../test/stand-in.mjs";

const canned = {
  "--version": "1.2.3",
  models: process.env.SIGNED_OUT ? "Please sign in to continue." : "swift-low\tSwift (Low)",
}[process.argv[2]];
if (canned) {
  console.log(canned);
  process.exit(0);
}
process.chdir(option("--add-dir") ?? process.env.HOME);
const typed = JSON.parse(readFileSync(0, "utf8")).message.content;
const command = has("--disable-slash-commands") ? undefined : /^\/(\S*)/.exec(typed)?.[1];
const prompt =
  command === undefined
    ? typed
    : readIfAny(`.agents/skills/${command}/SKILL.md`) || quit(0, "Ran a command.");

const chatFile = (id) => `${process.env.HOME}/conversations/${id}`;
const wanted = option("--conversation");
const conversation_id = existsSync(chatFile(wanted)) ? wanted : randomUUID();
if (wanted && wanted !== conversation_id)
  console.error(`warning: conversation "${wanted}" not found`);
print({ event: "init", conversation_id, init: { model: option("--model") } });

// The real model never answers at once, and a run in the wrong conversation is stopped meanwhile.
if (wanted && wanted !== conversation_id) await new Promise((resolve) => setTimeout(resolve, 700));

let step_index = 0;
const step = (state, more) =>
  print({ event: "step_update", step_update: { step_index, state, ...more } });
const end = (more) =>
  print({ event: "result", result: { usage: { input_tokens: 99999 }, ...more } });
const tools = {
  shell: ({ command }) => ["run_command", { CommandLine: command }],
  write: ({ path }) => ["write_to_file", { TargetFile: path }],
  read: ({ path }) => ["view_file", { AbsolutePath: path }],
};
const request = {
  model: option("--model"),
  effort: option("--effort"),
  schema: readIfAny(option("--json-schema") ?? ""),
};
for await (const { status, text, call, input, output } of converse({
  chatFile: chatFile(conversation_id),
  prompt,
  skillDirs: [".agents/skills"],
  request,
})) {
  if (status) {
    const error =
      status === 401 ? "UNAUTHENTICATED" : "RESOURCE_EXHAUSTED (code 429). Resets in 1h2m3s";
    end({ status: "ERROR", error });
    quit(3, `AGY_ERROR: ${JSON.stringify({ short_error: error, error_code: status })}`);
  }
  step_index++;
  for (const text_delta of pieces(text))
    step("ACTIVE", { step_type: "agent_response", text_delta });
  step("DONE", {
    step_type: "agent_response",
    usage: { input_tokens: input, output_tokens: output },
  });
  if (!call || !has("--dangerously-skip-permissions")) break;
  step_index++;
  const [tool_name, parameters] = tools[call.name](call.input);
  step("ACTIVE", { step_type: "tool", tool_name, tool_info: { parameters } });
  call.output = perform(call);
  step("DONE", { step_type: "tool", tool_name, tool_info: { output: call.output } });
}
end({ status: "SUCCESS" });
