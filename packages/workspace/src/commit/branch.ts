import { AnyAgentError } from "@anyagent/core";
import { refuseUnknownOptions } from "@anyagent/core/protocol";
import { toBytes, toText } from "../disk.js";
import { asRecords, git, lines, orNone, records } from "../git.js";

/** Options for `copy.commit`. */
export interface CommitOptions {
  /** The name of the branch to make. It must not exist yet. */
  branch: string;
  message: string;
}

/** A file as a commit has it. */
export interface TreeEntry {
  mode: string;
  oid: string;
}

const refused = (option: string, message: string) =>
  new AnyAgentError("InvalidOptions", message, { option });

/** The commit that is checked out, unless there is none yet. */
export async function headOf(cwd: string): Promise<string | undefined> {
  return lines(await git(["rev-parse", "--quiet", "--verify", "HEAD"], { cwd, accept: orNone }))[0];
}

export async function validateCommit(cwd: string, options: CommitOptions): Promise<void> {
  refuseUnknownOptions(options, ["branch", "message"]);
  const { branch, message } = options;
  if (typeof message !== "string" || message.trim() === "" || message.includes("\0"))
    throw refused("message", 'commit() needs a "message", as text.');
  const ref = `refs/heads/${branch}`;
  const isValid =
    typeof branch === "string" &&
    !/^(-|HEAD$|@$)|\0/.test(branch) &&
    (await git(["check-ref-format", "--normalize", ref], { cwd, accept: orNone })) ===
      `${toBytes(ref)}\n`;
  if (!isValid) throw refused("branch", `${JSON.stringify(branch)} is not a valid branch name.`);
  // A branch with no commit yet is not listed, and to make it would move HEAD.
  const taken = [
    await git(["for-each-ref", "--format=%(refname)", "refs/heads"], { cwd }),
    await git(["symbolic-ref", "--quiet", "HEAD"], { cwd, accept: orNone }),
  ].flatMap((output) => lines(toText(output)));
  const other = taken.find(
    (each) => `${each}/`.startsWith(`${ref}/`) || ref.startsWith(`${each}/`),
  );
  if (other === undefined) return;
  const name = other.slice("refs/heads/".length);
  const clash = other === ref ? "" : `, so git cannot make "${branch}"`;
  throw refused("branch", `The branch "${name}" already exists${clash}. Choose another name.`);
}

export async function readTree(cwd: string, commit?: string): Promise<Map<string, TreeEntry>> {
  const args = ["rev-parse", "--quiet", "--verify", `${commit}^{commit}`];
  if (commit && !(await git(args, { cwd, accept: orNone }))) {
    const message = `Nothing was committed, since the repository no longer has ${commit}, which the copy was made from. Update the copy first.`;
    throw new AnyAgentError("InvalidOptions", message);
  }
  const output = commit ? await git(["ls-tree", "-r", "-z", commit], { cwd }) : "";
  return new Map(
    records(output).map((record) => {
      const tab = record.indexOf("\t");
      const [mode = "", , oid = ""] = record.slice(0, tab).split(" ");
      return [record.slice(tab + 1), { mode, oid }];
    }),
  );
}

/** A CI machine often has no name to commit under. */
async function standInIdentity(cwd: string) {
  const env: Record<string, string> = {};
  for (const role of ["GIT_AUTHOR", "GIT_COMMITTER"]) {
    if (await git(["var", `${role}_IDENT`], { cwd, accept: () => true })) continue;
    env[`${role}_NAME`] = "AnyAgent";
    env[`${role}_EMAIL`] = "anyagent@localhost";
  }
  return env;
}

interface NewCommit extends CommitOptions {
  parent?: string;
  /** The files that differ from the parent's. One with no entry is removed. */
  files: Map<string, TreeEntry | undefined>;
  /** A free path, so that the user's index is left alone. */
  index: string;
  idLength: number;
}

/** Makes the commit and its branch, and gives the commit's id. */
export async function makeBranch(cwd: string, given: NewCommit): Promise<string> {
  const { branch, message, parent, files, index, idLength } = given;
  const env = { GIT_INDEX_FILE: index, ...(await standInIdentity(cwd)) };
  const settings = [
    ...["core.splitIndex", "core.sparseCheckout", "index.sparse"].map((name) => `${name}=false`),
    "i18n.commitEncoding=UTF-8",
  ].flatMap((setting) => ["-c", setting]);
  const run = async (args: string[], input?: string) =>
    (await git([...settings, ...args], { cwd, env, input })).trim();
  const rows = [...files].map(
    ([path, entry]) => `${entry?.mode ?? 0} ${entry?.oid ?? "0".repeat(idLength)}\t${path}`,
  );
  await run(["read-tree", parent ?? "--empty"]);
  await run(["update-index", "-z", "--index-info"], asRecords(rows));
  // A partial clone lacks the files that it has not checked out.
  const tree = await run(["write-tree", "--missing-ok"]);
  const text = toBytes(`${message.trim()}\n`);
  const commit = await run(["commit-tree", ...(parent ? ["-p", parent] : []), tree], text);
  await run(["update-ref", "-m", "anyagent: commit", `refs/heads/${branch}`, commit, ""]);
  return commit;
}
