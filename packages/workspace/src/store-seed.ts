import {
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Project } from "./project.js";

// Git packs a repository at about 6,700 loose objects, so a usual one has fewer.
const mostLinks = 8000;

const readIfAny = (path = "") => (existsSync(path) ? readFileSync(path) : "");

/** Hard links keep the user's objects even if an agent prunes or deletes the repository. */
function linkObjects(from: string, to: string): void {
  const folders = readdirSync(from).filter((name) => /^[0-9a-f]{2}$/.test(name));
  const isHuge = readdirSync(join(from, folders[0] ?? ".")).length * folders.length > mostLinks;
  for (const folder of ["pack", ...(isHuge ? [] : folders)]) {
    mkdirSync(join(to, folder));
    for (const name of readdirSync(join(from, folder))) {
      if (folder === "pack" && !/^pack-.*\.(pack|idx)$/.test(name)) continue;
      linkSync(join(from, folder, name), join(to, folder, name));
    }
  }
}

/** The index tells which files git has already stored, and how they looked then. */
function copyIndex(index: string, folder: string): void {
  // Git rechecks each file that is no older than the index, so the copy must not look newer.
  const { mtimeMs } = statSync(index);
  copyFileSync(index, join(folder, "index"));
  utimesSync(join(folder, "index"), new Date(), Math.floor(mtimeMs / 1000));
  for (const name of readdirSync(dirname(index))) {
    if (name.startsWith("sharedindex."))
      copyFileSync(join(dirname(index), name), join(folder, name));
  }
}

/** Lays out a git directory by hand, which is quicker than `git init` and takes no template. */
export function seedStore(folder: string, { repository, globalIgnores, config }: Project): void {
  const core = [...config].map(
    ([name, value = "true"]) => `${name.slice("core.".length)} = ${value}`,
  );
  const files = {
    HEAD: "ref: refs/heads/none\n",
    config: [
      "[core]",
      "repositoryformatversion = 1",
      `excludesFile = ${JSON.stringify(join(folder, "global-ignores"))}`,
      ...["looseCompression = 1", "quotePath = false", "symlinks = true", ...core],
      "[extensions]",
      `objectFormat = ${repository?.objectFormat ?? "sha1"}\n`,
    ].join("\n"),
    "global-ignores": readIfAny(globalIgnores),
    "info/exclude": readIfAny(repository?.localIgnores),
    "info/attributes": "* -text !eol !crlf !filter !ident !working-tree-encoding !diff\n",
    "objects/info/alternates": repository ? `${repository.objects}\n` : "",
    "refs/.keep": "",
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  if (!repository) return;
  if (existsSync(repository.index)) copyIndex(repository.index, folder);
  try {
    linkObjects(repository.objects, join(folder, "objects"));
  } catch {
    // Across file systems there are no hard links. The objects are then only borrowed.
  }
}
