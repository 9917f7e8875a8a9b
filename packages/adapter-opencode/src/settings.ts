import { dirname, join, resolve } from "node:path";
import {
  type Env,
  expandHome,
  type Host,
  isRecord,
  parseJson,
  projectInstructions,
  readSettings,
  type Settings,
  xdgFolder,
} from "@anyagent/core/adapter";
import { type ForkIdentity, instructionNames } from "./fork-manifest.js";

/** What differs between opencode and a fork of it. */
export interface OpencodeFork extends ForkIdentity {
  /** The built-in agent that has every tool. Default: `build`. */
  workingAgent?: string;
  /** The built-in agents that change nothing. Default: `plan`. */
  planningAgents?: string[];
  /** What the CLI's variables start with, such as `OPENCODE`. */
  envPrefix: string;
  /** The folders, in a project, that hold the CLI's configuration. */
  configDirs: string[];
  /** The package that the CLI installs for plugins to import. Default: `@opencode-ai/plugin`. */
  pluginPackage?: string;
  /** Tools whose work would outlive the turn. The model is not offered them. */
  backgroundTools?: string[];
  /** Runs before every start of the CLI, be it for a run or a probe. */
  beforeStart?(host: Host): void;
  /** More variables for a `readOnly` run. */
  readOnlyEnv?: Env;
  /** A project file whose code the CLI would run even with the project's configuration off. */
  unstoppableCode?(host: Host): string | undefined;
  /** The names of the project's MCP servers that the CLI loads even then. */
  unstoppableServers?(host: Host): string[];
  /** A file of the project's settings that it loads even then, and that cannot be taken out again. */
  unstoppableSettings?(settings: Settings, host: Host): string | undefined;
}

/** The configuration that the caller has already put in the variable that we need too. */
export function callersConfig({ envPrefix }: OpencodeFork, host: Host) {
  const config = parseJson(host.env[`${envPrefix}_CONFIG_CONTENT`] || "{}");
  return isRecord(config) ? config : undefined;
}

/** The instructions that the CLI skips with the project's configuration off, outermost first. */
export function instructionFiles(host: Host): string[] {
  const kinds = instructionNames.map((name) => projectInstructions(host, [name]));
  return kinds.find((files) => files.length > 0) ?? [];
}

/** The user's folders of skills that the CLI's switch turns off along with the project's. */
export function usersSkills({ envPrefix }: OpencodeFork, host: Host): string[] {
  const isOff = (name: string) =>
    /^(1|true)$/i.test(host.env[`${envPrefix}_DISABLE_${name}`] ?? "");
  if (isOff("EXTERNAL_SKILLS")) return [];
  const folders =
    isOff("CLAUDE_CODE") || isOff("CLAUDE_CODE_SKILLS") ? [".agents"] : [".claude", ".agents"];
  return folders.map((folder) => join(host.home, folder, "skills")).filter(host.exists);
}

const stringOrPlaceholder = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\{(env|file):([^}]+)\}/g;

/** The CLI fills a config file's placeholders in before it parses, so they may stand outside a string. */
export function filledIn(host: Host, path: string, text: string): string {
  function fill(match: string, kind: string | undefined, name: string): string {
    if (kind === undefined) return match;
    if (kind === "env") return host.env[name] ?? "";
    return host.readText(resolve(dirname(path), expandHome(name, host.home)))?.trim() ?? "";
  }
  return text.replace(stringOrPlaceholder, fill);
}

export const readConfig = (host: Host, path: string) =>
  readSettings(host, path, filledIn(host, path, host.readText(path) ?? ""));

/** The names of the config files that the CLI looks for in a folder. */
export const configNames = ({ envPrefix }: OpencodeFork) =>
  [...new Set(["opencode", envPrefix.toLowerCase()])].flatMap((name) => [
    `${name}.json`,
    `${name}.jsonc`,
  ]);

/** The user's own config files, weakest first, and the folders that hold them. */
export function usersConfig(fork: OpencodeFork, host: Host) {
  const named = (suffix: string) => host.env[`${fork.envPrefix}_${suffix}`] || [];
  const configFolders = [
    xdgFolder(host, "CONFIG", fork.envPrefix.toLowerCase()),
    ...fork.configDirs.map((each) => join(host.home, each)),
  ].concat(named("CONFIG_DIR"));
  const configFiles = configFolders
    .flatMap((folder) => ["config.json", ...configNames(fork)].map((name) => join(folder, name)))
    .concat(named("CONFIG"));
  return { configFolders, configFiles };
}
