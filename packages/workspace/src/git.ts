import { AnyAgentError, type Env } from "@anyagent/core";
import { runToEnd } from "@anyagent/core/internal";

interface GitOptions {
  cwd: string;
  env?: Env;
  input?: string;
  /** Exit codes that are answers, not failures. Default: 0. */
  accept?: (exitCode: number) => boolean;
}

// A host that runs inside a git hook has these set, and they would point git somewhere else.
const locationVariables = `DIR WORK_TREE INDEX_FILE COMMON_DIR OBJECT_DIRECTORY PREFIX NAMESPACE
  ALTERNATE_OBJECT_DIRECTORIES LITERAL_PATHSPECS GLOB_PATHSPECS NOGLOB_PATHSPECS ICASE_PATHSPECS
  DIFF_OPTS EXTERNAL_DIFF`.split(/\s+/);

export const withoutGitLocation: Env = Object.fromEntries(
  locationVariables.map((name) => [`GIT_${name}`, undefined]),
);

/** Runs git with no hook or monitor. Input and output are byte strings: see `disk.ts`. */
export async function git(args: string[], { accept, ...options }: GitOptions): Promise<string> {
  const quiet = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"];
  // With no protocol allowed, a partial clone cannot start a fetch.
  const local = { LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", GIT_ALLOW_PROTOCOL: "none" };
  const env = { ...withoutGitLocation, ...local, ...options.env };
  const { stdout, stderr, exitCode } = await runToEnd("git", [...quiet, ...args], {
    ...options,
    env,
    encoding: "latin1",
  });
  if (exitCode === 0 || (exitCode !== undefined && accept?.(exitCode))) return stdout;
  const words = Buffer.from(stderr.slice(-2000), "latin1").toString().trim();
  const command = args.find((word) => /^[a-z][a-z-]+$/.test(word));
  throw new AnyAgentError("Invocation", `git ${command} failed: ${words}`, {
    exitCode,
    stderr: words,
  });
}

/** The records in the output of a command run with `-z`. */
export const records = (output: string) => output.split("\0").slice(0, -1);

export const asRecords = (items: string[]) => items.map((item) => `${item}\0`).join("");

/** The lines of a command's output. */
export const lines = (output: string) => output.split("\n").slice(0, -1);

export const asLines = (items: string[]) => items.map((item) => `${item}\n`).join("");

/** Makes git exit 1, as it does for "none", an answer. */
export const orNone = (exitCode: number) => exitCode === 1;

const octal = (char: string) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`;

/** A path as git reads it from a line. */
export const quoted = (path: string) => `"${path.replace(/[^ -~]|["\\]/g, octal)}"`;
