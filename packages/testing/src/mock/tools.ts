import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Host, ToolCall } from "@anyagent/core";
import type { FileEdit, TurnSink } from "@anyagent/core/adapter";
import { runToEnd, shellCommand } from "@anyagent/core/internal";
import { isRecord } from "@anyagent/core/protocol";
import type { Call } from "../steps.js";
import type { McpClients } from "./mcp-clients.js";
import type { MockStep } from "./steps.js";

/** `"run"` really runs each command. A function gives a command's output, or throws to fail it. */
export type MockShell = "run" | ((command: string) => string | Promise<string>);

export interface Outcome {
  output: string;
  isError: boolean;
}

/** A step's tool call, and the work behind it. */
export interface ToolUse extends Pick<ToolCall, "name" | "input"> {
  kind: "reads" | "changes" | "mcp" | "talks";
  /** The files of a patch. */
  paths?: string[];
  edits?: FileEdit[];
  perform(signal: AbortSignal, onOutput: (text: string) => void): Promise<Outcome>;
}

interface Surroundings {
  host: Host;
  sink: TurnSink;
  mcp: McpClients;
  shell?: MockShell;
}

export const succeeded = (output = ""): Outcome => ({ output, isError: false });

async function runShell(
  command: string,
  { host, shell }: Surroundings,
  signal: AbortSignal,
  onOutput: (text: string) => void,
) {
  if (shell !== "run") {
    const output = (await shell?.(command)) ?? "";
    onOutput(output);
    return succeeded(output);
  }
  const options = { cwd: host.cwd, env: host.env, inheritEnv: false, signal, onOutput };
  const [program, ...args] = shellCommand(command);
  const { stdout, stderr, exitCode } = await runToEnd(program, args, options);
  return { output: stdout + stderr, isError: exitCode !== 0 };
}

async function write(path: string, content: string): Promise<Outcome> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
  return succeeded(`Wrote ${path}`);
}

async function edit(path: string, from: string, to: string): Promise<Outcome> {
  const before = await readFile(path, "utf8");
  if (!before.includes(from)) throw new Error(`${path} does not hold the text to replace.`);
  // As a string, `to` would have its `$&` expanded.
  const after = before.replace(from, () => to);
  return write(path, after);
}

/** What a step asks to have done, if it is a tool call. */
export async function toolUse(
  step: MockStep | Call,
  around: Surroundings,
): Promise<ToolUse | undefined> {
  const inCwd = (path: string) => resolve(around.host.cwd, path);
  if ("shell" in step) {
    const perform: ToolUse["perform"] = (...args) => runShell(step.shell, around, ...args);
    return { name: "bash", input: { command: step.shell }, kind: "changes", perform };
  }
  if ("read" in step) {
    const perform = () => readFile(inCwd(step.read), "utf8").then(succeeded);
    return { name: "read", input: { path: step.read }, kind: "reads", perform };
  }
  if ("write" in step) {
    const perform = () => write(inCwd(step.write.path), step.write.content);
    const edits = [{ path: step.write.path, after: step.write.content }];
    return { name: "write", input: step.write, kind: "changes", edits, perform };
  }
  if ("edit" in step) {
    const perform = () => edit(inCwd(step.edit.path), step.edit.from, step.edit.to);
    const { path, from, to } = step.edit;
    const edits = [{ path, replacements: [{ from, to }] }];
    return { name: "edit", input: step.edit, kind: "changes", edits, perform };
  }
  if ("patch" in step) {
    const paths = Object.keys(step.patch);
    const perform = async () => {
      for (const [path, content] of Object.entries(step.patch)) await write(inCwd(path), content);
      return succeeded("Applied the patch.");
    };
    const edits = Object.entries(step.patch).map(([path, after]) => ({ path, after }));
    return { name: "edit", input: { path: paths[0] }, kind: "changes", paths, edits, perform };
  }
  if ("question" in step) {
    const { question, options, multiple = false } = step;
    const input = { question, options, multiple };
    const perform = async () => {
      const answers = await around.sink.askUser(input);
      return answers
        ? succeeded(answers.join(", "))
        : { output: "Nobody can be asked.", isError: true };
    };
    return { name: "question", input, kind: "talks", perform };
  }
  if ("todos" in step) {
    const perform = async () => {
      around.sink.emit({ type: "plan", items: step.todos });
      return succeeded("Noted.");
    };
    return { name: "todos", input: { items: step.todos }, kind: "talks", perform };
  }
  if (!("tool" in step)) return undefined;
  const { name, server = await around.mcp.offering(name) } = step.tool;
  const input = isRecord(step.tool.input) ? step.tool.input : {};
  if (server === undefined)
    return { name, input, kind: "changes", perform: async () => succeeded() };
  const perform = (signal: AbortSignal) => around.mcp.call(server, name, input, signal);
  return { name: `mcp__${server}__${name}`, input, kind: "mcp", perform };
}
