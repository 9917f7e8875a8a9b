/** A secret that no stand-in can replace, so that the agent's commands would be able to read it. */
export interface Exposure {
  /** Completes "A sandbox cannot hide …". */
  what: string;
  /** The files or folders that the caller must list in `sandbox.read`. */
  read?: string[];
  /** The variables that the caller must list in `sandbox.env`. */
  env?: string[];
  /** A sentence on how to do without it. */
  otherwise?: string;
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
  /**
   * Files and folders that it reads. No change to them is kept. `text` takes a file's place. Their
   * secrets are hidden, and the scripts, instructions and servers that they name are let in.
   */
  settings?: (string | { path: string; text: string })[];
  /**
   * JSON files that hold a sign-in. The CLI gets stand-ins that never expire, and its requests get
   * the file's current tokens. The adapter's `renewSignIn` keeps those fresh.
   */
  signIn?: string[];
  /**
   * A sign-in file that only the CLI may read: AnyAgent never opens it. Its folder is shown at the
   * path in the variable `ANYAGENT_SIGN_IN`. The folder in `ANYAGENT_WITHOUT_SIGN_IN` has programs that
   * cannot see that: `bash`, `zsh`, `git`, and `run`, which takes a shell command. `host.env` has both.
   */
  privateSignIn?: string;
  /** The URLs at which it refreshes a sign-in. A sandbox never lets it. */
  refreshUrls?: string[];
  /** Shell commands in its settings that print a key. They run outside, and the CLI gets a stand-in. */
  keyHelpers?: string[];
  /** Files that hold nothing but a key. */
  keyFiles?: string[];
  /**
   * Shell commands in its settings that can block a call by exiting with 2. If one fails in any other
   * way, it blocks the call too, and the run stops. A guard may also be a URL, which must be in reach.
   */
  guards?: string[];
  /** The same in the project's settings, for a CLI that starts them with the `sh` or `bash` on PATH. */
  projectGuards?: string[];
  /** The run is refused unless the caller has allowed each of these. */
  exposures?: Exposure[];
  /** Folders that hold this project's history alone, and that it may write to. */
  history?: string[];
  /**
   * Folders with a file of JSON lines for each session, in which a row's `cwd` names the project. The
   * CLI sees only the session that it resumes, and only such files come out.
   */
  transcripts?: string[];
  /**
   * Where it mixes all projects' history. Sandboxed runs have their own, for each project. A
   * folder's path ends with `/`.
   */
  sharedHistory?: string[];
  /** Variables to set, each to the lasting place of a path in `sharedHistory`, unless the launch sets it. */
  historyVariables?: Record<string, string>;
  /** The URLs of its model's provider. Take them from no file of the project. */
  providers?: string[];
  /** Hosts that it tries and can do without, so that blocking them needs no warning. */
  unneededHosts?: string[];
  /** What it loads from a project, such as `.acme`. The sandbox lets nothing change these. */
  projectSettings?: string[];
}
