import { appendFileSync, copyFileSync, cpSync, existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isLink, readIfAny, toBytes, toText, writeFiles } from "../disk.js";
import { asLines, asRecords, git, lines, orNone, records } from "../git.js";
import { configText, type Repository, readSettings, type Setting, settingOf } from "../project.js";
import { copyFilterFiles } from "../record/filter-files.js";
import { type IndexEntry, readIndex } from "../record/git-index.js";
import { type Entry, rawAttributes } from "../record/store.js";

// These say where the original is, or what its disk and format are. Includes arrive expanded.
const notCopied =
  /^(core\.(repositoryformatversion|bare|worktree|ignorecase|precomposeunicode|fsmonitor)|extensions\.(?!partialclone).*|include(if)?\..*)$/;

export async function initRepository(cwd: string, objectFormat = "sha1"): Promise<void> {
  const args = ["init", "--quiet", "--template=", `--object-format=${objectFormat}`];
  await git(args, { cwd, env: { GIT_DEFAULT_REF_FORMAT: "files" } });
}

/** With no remote, git takes a submodule's relative address from the folder, which has changed. */
async function submoduleAddresses(top: string, settings: Setting[]) {
  if (!existsSync(join(top, ".gitmodules")) || settingOf(settings, "remote.origin.url")) return [];
  const args = ["config", "-z", "--file", ".gitmodules", "--get-regexp", "^submodule\\..*\\.url$"];
  return records(await git(args, { cwd: top, accept: () => true })).flatMap((record) => {
    const [name = "", value = ""] = record.split("\n");
    if (!value.startsWith("../") || settingOf(settings, name)) return [];
    return [
      { name, value },
      { name: name.replace(/url$/, "active"), value: "false" },
    ];
  });
}

// Who commits, and how git sees files, is often set for a folder, which the copy is not in.
const copiedFromAnyScope = /^((user|filter)\..*|core\.(autocrlf|eol|(excludes|attributes)file))$/;

async function copyOfSettings({ top }: Repository, all: Setting[]): Promise<string> {
  const own = all.filter(
    ({ scope, name }) => /^(local|worktree)$/.test(scope) || copiedFromAnyScope.test(name),
  );
  const settings = [...own, ...(await submoduleAddresses(top, all))]
    .filter(({ name }) => !notCopied.test(name))
    .map(({ name, value }) => {
      const inTop = `${toBytes(top)}/`;
      if (name === "core.hookspath" && value.startsWith(inTop))
        return { name, value: value.slice(inTop.length) };
      const isRelative = name.endsWith("url") && value.startsWith("../");
      return { name, value: isRelative ? toBytes(resolve(top, toText(value))) : value };
    });
  return configText(settings);
}

/** The files that hold HEAD and the refs, without the stash, and the commits that they name. */
async function copyOfRefs({ top: cwd }: Repository) {
  const [listing, branch, head] = await Promise.all([
    git(["for-each-ref", "--format=%(objectname) %(refname) %(symref)"], { cwd }),
    git(["symbolic-ref", "--quiet", "HEAD"], { cwd, accept: orNone }),
    git(["rev-parse", "--quiet", "--verify", "HEAD"], { cwd, accept: orNone }),
  ]);
  const refs = lines(listing)
    .map((line) => line.split(" ") as [oid: string, name: string, target: string])
    .filter(([, name]) => !/^refs\/(stash$|bisect\/|worktree\/|rewritten\/)/.test(name));
  const symbolic = refs.flatMap(([, name, to]) => (to ? [[toText(name), `ref: ${to}\n`]] : []));
  const files: Record<string, string> = {
    ...Object.fromEntries(symbolic),
    HEAD: branch ? `ref: ${branch}` : head,
    "packed-refs": asLines(refs.flatMap(([oid, name, to]) => (to ? [] : [`${oid} ${name}`]))),
  };
  return { files, commits: [...refs.map(([oid]) => oid), ...lines(head)] };
}

// The other half of a split index, and what says that the index holds an unfinished merge.
const goesWithIndex = /^(sharedindex\..*|MERGE_(HEAD|MODE|MSG)|(CHERRY_PICK|REVERT)_HEAD)$/;

function copyIndex(index: string, gitFolder: string): void {
  if (!existsSync(index)) return;
  copyFileSync(index, join(gitFolder, "index"));
  for (const name of readdirSync(dirname(index))) {
    if (goesWithIndex.test(name)) copyFileSync(join(dirname(index), name), join(gitFolder, name));
  }
}

/** What a copy's repository started with. */
export interface CopiedRepository {
  top: string;
  commits: string[];
  /** The entries of its index that were not written. */
  unwritten: IndexEntry[];
}

/**
 * Makes a repository in `top` with the original's refs, index, settings and hooks as its own. It
 * borrows the objects, which git only reads. It writes each file for which `take` gives the bytes
 * that the index has, so that git knows those to be clean without reading them.
 */
export async function copyRepository(
  original: Repository,
  top: string,
  take: (path: string, matches: (entry: Entry) => boolean) => boolean,
): Promise<CopiedRepository> {
  const gitFolder = join(top, ".git");
  const [settings, refs] = await Promise.all([
    readSettings(original.top),
    copyOfRefs(original),
    initRepository(top, original.objectFormat),
  ]);
  appendFileSync(join(gitFolder, "config"), await copyOfSettings(original, settings), "latin1");
  copyFilterFiles(original, settings, gitFolder);
  const ifAny = (name: string, path: string) => existsSync(path) && { [name]: readIfAny(path) };
  writeFiles(gitFolder, {
    ...refs.files,
    ...ifAny("shallow", original.shallow),
    ...ifAny("info/sparse-checkout", original.sparseCheckout),
    "objects/info/alternates": `${toBytes(original.objects)}\n`,
    "info/exclude": readIfAny(original.exclude),
    "info/attributes": rawAttributes,
  });
  copyHooks(original.hooks, join(gitFolder, "hooks"));
  copyIndex(original.index, gitFolder);

  const written: string[] = [];
  const unwritten: IndexEntry[] = [];
  for (const entry of await readIndex(top)) {
    const { path, oid, kind, status } = entry;
    const matches = (file: Entry) => file.oid === oid && isLink(file.mode) === (kind === "link");
    if (status === "watched" && kind !== "submodule" && take(path, matches)) written.push(path);
    else unwritten.push(entry);
  }
  if (written.length > 0) {
    const settings = ["-c", "checkout.workers=0", "-c", "core.symlinks=true"];
    const args = [...settings, "checkout-index", "--index", "-z", "--stdin"];
    await git(args, { cwd: top, input: asRecords(written) });
  }
  writeFiles(gitFolder, { "info/attributes": readIfAny(original.attributes) });
  return { top, commits: refs.commits, unwritten };
}

/** Makes git leave these files as they are, so that no `stash` or `reset` brings its own back. */
export async function pinFiles(top: string, paths: Set<string>): Promise<void> {
  const pinned = (await readIndex(top)).flatMap(({ path, status }) =>
    status === "watched" && paths.has(path) ? path : [],
  );
  const args = ["update-index", "--skip-worktree", "-z", "--stdin"];
  await git(args, { cwd: top, input: asRecords(pinned) });
}

/** A hook that is a link is copied as a file, so that nothing is written through it. */
function copyHooks(from: string, to: string): void {
  const names = existsSync(from) ? readdirSync(from) : [];
  for (const name of names) {
    if (!name.endsWith(".sample") && existsSync(join(from, name)))
      cpSync(join(from, name), join(to, name), { recursive: true, dereference: true });
  }
}

/** Whether there is a new stash or branch, whose work the files do not show. */
export async function hasWorkInRefs({
  top,
  commits,
}: Omit<CopiedRepository, "unwritten">): Promise<boolean> {
  if (!existsSync(join(top, ".git"))) return false;
  const args = [
    "rev-list",
    "--max-count=1",
    "--ignore-missing",
    "--exclude=refs/remotes/*",
    "--all",
  ];
  const input = asLines(["HEAD", ...commits].map((commit) => `^${commit}`));
  const env = { GIT_DIR: join(top, ".git") };
  // Refs that cannot be read may hold anything.
  return git([...args, "--stdin"], { cwd: top, input, env }).then(
    (found) => found !== "",
    () => true,
  );
}

/** The ids of the files that checking out an absent file or submodule would bring, by path. */
export async function listObtainable(
  top: string,
  absent: Pick<IndexEntry, "path" | "oid" | "kind">[],
): Promise<[path: string, oid: string][]> {
  const found: [string, string][][] = [];
  for (const { path, oid, kind } of absent) {
    const cwd = join(top, toText(path));
    if (kind !== "submodule") found.push([[path, oid]]);
    else if (existsSync(join(cwd, ".git"))) {
      const tree = await git(["ls-tree", "-r", "-z", oid], { cwd, accept: () => true });
      const entries = records(tree).map((record) => {
        const tab = record.indexOf("\t");
        const [, type, id = ""] = record.slice(0, tab).split(" ");
        const inner = type === "commit" ? "submodule" : "file";
        return { path: `${path}/${record.slice(tab + 1)}`, oid: id, kind: inner } as const;
      });
      found.push(await listObtainable(top, entries));
    }
  }
  return found.flat();
}
