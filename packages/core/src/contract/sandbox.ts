/** How a sandbox differs from the default. Paths start from `cwd`, or from `~`. */
export interface SandboxRules {
  /** The only places that may be changed. Default: `cwd`. */
  write?: string[];
  /** What may be read in the home folder, besides the project and the tools on PATH. */
  read?: string[];
  /** The hosts to reach besides the model's: `example.com`, `*.example.com` or `localhost:5432`. */
  network?: string[];
  /** The names of the host's variables to pass on. */
  env?: string[];
}

/**
 * All that a CLI needs of the machine, besides the project. In a sandbox it has a new home that
 * holds only these. Paths are absolute, and may be missing.
 */
export interface Footprint {
  /** The variables that it reads. A `*` stands for any text. Keys among them are hidden. */
  variables?: string[];
  /** Its own folders. They are hidden wherever they are, but for the paths below. */
  folders?: string[];
  /** Files and folders that it reads. No change to them is kept. `text` takes a file's place. */
  settings?: (string | { path: string; text: string })[];
  /** JSON files in which it refreshes a sign-in. The new tokens are kept, and nothing else. */
  signIn?: string[];
  /** Folders that hold this project's history alone. */
  history?: string[];
  /**
   * Where it mixes all projects' history. Sandboxed runs have their own, for each project. A
   * folder's path ends with `/`.
   */
  sharedHistory?: string[];
  /** Variables to set, each to the lasting place of a path in `sharedHistory`. */
  historyVariables?: Record<string, string>;
  /** The URLs of its model's provider and of its sign-in. Take them from no file of the project. */
  providers?: string[];
  /** Hosts that it tries and can do without, so that blocking them needs no warning. */
  unneededHosts?: string[];
  /** What it loads from a project, such as `.acme`. The sandbox lets nothing change these. */
  projectSettings?: string[];
}
