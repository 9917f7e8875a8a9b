import { AnyAgentError, type Env } from "@anyagent/core";
import { runToEnd } from "@anyagent/core/internal";
import type { FleetJob } from "../job.js";
import { gitProtocols } from "../source.js";

const env: Env = {
  GIT_ALLOW_PROTOCOL: gitProtocols.join(":"),
  GIT_TERMINAL_PROMPT: "0",
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  LC_ALL: "C",
};

const noSuchRef = /couldn't find remote ref|not our ref|unadvertised object/;

/** Clones a checked job's repository into the empty folder `cwd`, and gives the commit. */
export async function clone({ repo, ref }: FleetJob, cwd: string, signal: AbortSignal) {
  const attempt = (...args: string[]) => runToEnd("git", args, { cwd, env, signal });
  const git = async (...args: string[]) => {
    const { exitCode, stderr } = await attempt(...args);
    if (exitCode === 0) return;
    const code = noSuchRef.test(stderr) ? "InvalidOptions" : "Invocation";
    throw new AnyAgentError(code, `git ${args[0]} failed: ${stderr.trim()}`);
  };
  const commitOf = async (name: string) =>
    (
      await attempt("rev-parse", "-q", "--verify", "--end-of-options", `${name}^{commit}`)
    ).stdout.trim();

  // With a path, git would otherwise share the files of its objects with the original.
  const flags = ["--quiet", "--no-local", "--origin=origin", ...(ref ? ["--no-checkout"] : [])];
  await git("clone", ...flags, "--", repo, ".");
  let commit = await commitOf(ref ?? "HEAD");
  if (!commit && ref) {
    // Any branch but the default one, or a ref that a clone leaves out, such as a pull request's.
    await git("fetch", "--quiet", "--", "origin", ref);
    commit = await commitOf("FETCH_HEAD");
  }
  if (!commit) throw new AnyAgentError("InvalidOptions", "There is no commit to start from.");
  if (ref) await git("checkout", "--quiet", "--detach", commit, "--");
  return commit;
}
