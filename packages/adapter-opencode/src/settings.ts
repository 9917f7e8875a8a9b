import {
  type AdapterDefinition,
  type AdapterMeta,
  type Env,
  type Host,
  isRecord,
  parseJson,
  projectInstructions,
} from "@anyagent/core/adapter";

/** What differs between opencode and a fork of it. */
export interface OpencodeFork {
  meta: AdapterMeta;
  /** The oldest release that passes the conformance suite. */
  oldestVersion?: string;
  /** The built-in agent that has every tool. Default: `build`. */
  workingAgent?: string;
  /** The built-in agents that change nothing. Default: `plan`. */
  planningAgents?: string[];
  /** What the CLI's variables start with, such as `OPENCODE`. */
  envPrefix: string;
  /** The folders, in a project, that hold the CLI's configuration. */
  configDirs: string[];
  /** Tools whose work would outlive the turn. The model is not offered them. */
  backgroundTools?: string[];
  /** Runs before every start of the CLI, be it for a run or a probe. */
  beforeStart?(host: Host): void;
  /** More variables for a `readOnly` run. */
  readOnlyEnv?: Env;
  /** A project file whose code the CLI would run even with the project's configuration off. */
  unstoppableCode?(host: Host): string | undefined;
  caveats?: AdapterDefinition["caveats"];
}

/** The configuration that the caller has already put in the variable that we need too. */
export function callersConfig({ envPrefix }: OpencodeFork, host: Host) {
  const config = parseJson(host.env[`${envPrefix}_CONFIG_CONTENT`] || "{}");
  return isRecord(config) ? config : undefined;
}

export const instructionNames = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];

/** The instructions that the CLI skips with the project's configuration off, outermost first. */
export function instructionFiles(host: Host): string[] {
  const kinds = instructionNames.map((name) => projectInstructions(host, [name]));
  return kinds.find((files) => files.length > 0) ?? [];
}
