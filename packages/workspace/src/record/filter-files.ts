import { cpSync, existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Repository, Setting } from "../project.js";

// What gitrepository-layout(5) lists, the state of unfinished commands, and the stores of large files.
const gitsOwn = new RegExp(
  `^(${`objects refs reftable packed-refs logs branches remotes hooks worktrees modules common commondir
  gitdir locked config config\\.worktree description index sharedindex\\..* shallow rr-cache lost-found
  sequencer rebase-(apply|merge) gc\\.(pid|log) fsmonitor--daemon.* .*\\.lock (.*_)?HEAD .*_(EDIT)?MSG
  (MERGE|BISECT|NOTES_MERGE)_.* AUTO_MERGE lfs annex svn`.replace(/\s+/g, "|")})$`,
);
const gitsOwnInfo = /^(refs|grafts|exclude|attributes|sparse-checkout)$/;

/** A socket cannot be copied, nor can a link that leads nowhere. */
function isCopiable(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return !!stats && (stats.isFile() || stats.isDirectory());
}

function copyExcept(from: string, to: string, except: RegExp): void {
  for (const name of existsSync(from) ? readdirSync(from) : []) {
    const [source, target] = [join(from, name), join(to, name)];
    if (except.test(name)) continue;
    if (name === "info") copyExcept(source, target, gitsOwnInfo);
    else cpSync(source, target, { recursive: true, dereference: true, filter: isCopiable });
  }
}

/**
 * Gives another git directory what a filter may keep in the repository's, as git-crypt does its key.
 * LFS needs none of it, and finds its objects by way of git's own.
 */
export function copyFilterFiles(from: Repository, settings: Setting[], gitFolder: string): void {
  if (!settings.some(({ name }) => /^filter\.(?!lfs\.)/.test(name))) return;
  // A linked worktree has a directory of its own, beside the one that all share.
  for (const folder of new Set([dirname(from.hooks), dirname(from.index)]))
    copyExcept(folder, gitFolder, gitsOwn);
}
