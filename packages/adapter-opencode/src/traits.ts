import type { AdapterDefinition, AdapterMeta, Env, Host } from "@anyagent/core";

/** What differs between opencode and a fork of it. */
export interface OpencodeFork {
  meta: AdapterMeta;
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
