import { resolve } from "node:path";
import type { Env, RunOptions } from "@anyagent/core";
import { type Command, InvalidArgumentError } from "commander";
import { readMcpServers, readSchema } from "./input-files.js";

type SameName =
  | "model"
  | "effort"
  | "systemPrompt"
  | "cwd"
  | "env"
  | "inheritEnv"
  | "onlyMcpTools"
  | "readOnly"
  | "resume"
  | "forkSession"
  | "slashCommands"
  | "maxTurns"
  | "maxCostUsd"
  | "idleTimeoutMs"
  | "retryTimeoutMs";

export interface RunFlags extends Pick<RunOptions, SameName> {
  unsetEnv?: string[];
  attach?: string[];
  mcp?: string[];
  schema?: string;
  extraArg?: string[];
}

export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function number(value: string): number {
  if (!/^\d*\.?\d+$/.test(value)) throw new InvalidArgumentError("It must be a number.");
  return Number(value);
}

function variable(pair: string, earlier: Env = {}): Env {
  const [name = "", ...value] = pair.split("=");
  if (name === "") throw new InvalidArgumentError("It must be NAME=VALUE, or NAME.");
  return { ...earlier, [name]: value.length > 0 ? value.join("=") : process.env[name] };
}

/** Adds a flag for each run option. */
export function withRunFlags(command: Command): Command {
  return command
    .option("-m, --model <id>", "the model, for this run only")
    .option("--effort <level>", "the reasoning effort")
    .option("--system-prompt <text>", "added to the agent's own system prompt")
    .option("-C, --cwd <folder>", "where the work lands")
    .option("--read-only", "change nothing on this machine")
    .option("--schema <file>", "answer in JSON that matches this JSON Schema")
    .option("--attach <file>", "a text file, image or PDF (repeatable)", collect)
    .option("--mcp <file>", 'MCP servers, as {"mcpServers": ...} (repeatable)', collect)
    .option("--only-mcp-tools", "give the model no tools but those of --mcp")
    .option("--resume <id>", "continue a session")
    .option("--fork-session", "branch from --resume under a new id")
    .option("--slash-commands", "let the agent interpret /commands and @files")
    .option(
      "--env <name=value>",
      "set a variable; a name alone passes it on (repeatable)",
      variable,
    )
    .option("--unset-env <name>", "remove a variable (repeatable)", collect)
    .option("--no-inherit-env", "start from an empty environment")
    .option("--max-turns <count>", "stop after this many model replies", number)
    .option("--max-cost-usd <dollars>", "stop past this cost", number)
    .option("--idle-timeout-ms <ms>", "fail after this much silence", number)
    .option(
      "--retry-timeout-ms <ms>",
      "give up on retries after this long (default: 60000)",
      number,
    )
    .option("--extra-arg <arg>", "pass an argument to the agent's CLI (repeatable)", collect);
}

/** File names on the command line start from the shell's folder, whatever `--cwd` says. */
export function runOptions({
  unsetEnv = [],
  attach,
  mcp = [],
  schema,
  extraArg,
  ...same
}: RunFlags): RunOptions {
  return {
    ...same,
    env: { ...same.env, ...Object.fromEntries(unsetEnv.map((name) => [name, undefined])) },
    attachments: attach?.map((path) => resolve(path)),
    mcp: Object.assign({}, ...mcp.map(readMcpServers)),
    schema: schema === undefined ? undefined : readSchema(schema),
    extraArgs: extraArg,
    keepEvents: false,
  };
}
