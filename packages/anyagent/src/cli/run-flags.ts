import { resolve } from "node:path";
import type { Env, RunOptions } from "@anyagent/core";
import { runOptionRows } from "@anyagent/core/protocol";
import { type Command, InvalidArgumentError, Option } from "commander";
import { duration } from "./duration.js";
import { readPrices, readSchema } from "./input-files.js";
import { readMcpServers } from "./mcp/servers.js";
import { type SandboxFlags, sandboxFlags, withSandboxRules } from "./sandbox-flags.js";
import { isRepeatable } from "./single-flags.js";

type Renamed = "attachments" | "extraArgs" | "mcp" | "prices" | "schema" | "timeoutMs";

/** The flags as commander gives them. Most have their option's name and value. */
export interface RunFlags extends Omit<RunOptions, Renamed>, SandboxFlags {
  unsetEnv?: string[];
  attach?: string[];
  mcp?: string[];
  prices?: string;
  schema?: string;
  extraArg?: string[];
  timeout?: number;
}

/** What `run` and `compare` both take besides. Each reads these in its own way. */
export interface WorkFlags extends RunFlags {
  setup?: string;
  check?: string;
  protect?: string[];
  apply?: boolean;
  json?: boolean;
}

export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

/** An empty line, as from a variable that is not set, would pass as a check. */
export function shellLine(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("It must be a command.");
  return value;
}

export function number(value: string): number {
  if (!/^\d*\.?\d+$/.test(value)) throw new InvalidArgumentError("It must be a number.");
  return Number(value);
}

function variable(pair: string, earlier: Env = {}): Env {
  const [name = "", ...value] = pair.split("=");
  if (name === "") throw new InvalidArgumentError("It must be NAME=VALUE, or NAME.");
  return { ...earlier, [name]: value.length > 0 ? value.join("=") : process.env[name] };
}

/** How a flag's text is read, by its placeholder. Any other is taken as it is. */
const readers: Record<string, (text: string, earlier: never) => unknown> = {
  "<count>": number,
  "<dollars>": number,
  "<ms>": number,
  "<name=value>": variable,
};

/** Adds a flag for each run option that has one in core's table. */
export function withRunFlags(command: Command): Command {
  for (const flag of [...runOptionRows.map(([, row]) => row.flag), ...sandboxFlags]) {
    if (!flag) continue;
    const option = new Option(flag[0], flag[1]);
    const placeholder = option.flags.split(" ").at(-1) ?? "";
    const read = readers[placeholder] ?? (isRepeatable(option) && collect);
    command.addOption(read ? option.argParser(read as typeof collect) : option);
  }
  return command
    .option("--timeout <time>", "stop the agent after this long, such as 90s or 10m", duration)
    .option("--unset-env <name>", "remove a variable (repeatable)", collect);
}

/** File names on the command line start from the shell's folder, whatever `--cwd` says. */
export async function runOptions({
  unsetEnv = [],
  attach,
  mcp = [],
  prices,
  schema,
  extraArg,
  timeout,
  ...same
}: RunFlags): Promise<RunOptions> {
  const env = { ...same.env, ...Object.fromEntries(unsetEnv.map((name) => [name, undefined])) };
  const servers: RunOptions["mcp"] = {};
  for (const path of mcp)
    Object.assign(servers, await readMcpServers(path, { cwd: same.cwd, env }));
  return {
    ...withSandboxRules(same),
    env,
    attachments: attach?.map((path) => resolve(path)),
    mcp: servers,
    prices: prices === undefined ? undefined : readPrices(prices),
    schema: schema === undefined ? undefined : readSchema(schema),
    extraArgs: extraArg,
    timeoutMs: timeout,
    keepEvents: false,
  };
}
