import { chmodSync, mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Baseline } from "./baseline.js";
import { Disk, isLink, toText } from "./disk.js";
import { git } from "./git.js";
import { serial } from "./lifetime.js";

// `git worktree add` fails if it meets another worktree that is half made or half removed.
const inTurn = serial();
const tries = 5;

const remove = (path: string) => rm(path, { recursive: true, force: true, maxRetries: 3 });

async function addWorktree(repository: string, root: string, triesLeft = tries): Promise<void> {
  try {
    await git(["worktree", "add", "--detach", "--no-checkout", root, "HEAD"], { cwd: repository });
  } catch (error) {
    // Another program may be doing the same.
    if (triesLeft === 1) throw error;
    await sleep(100);
    await addWorktree(repository, root, triesLeft - 1);
  }
}

/** A temporary checkout. It is a worktree of the user's repository, if that has a commit. */
export class Worktree {
  readonly #holder = realpathSync(mkdtempSync(join(tmpdir(), "anyagent-copy-")));
  readonly root: string;
  /** Git's record of it, inside the user's repository. */
  #record?: string;

  constructor(original: string) {
    this.root = join(this.#holder, basename(original) || "project");
  }

  /** Fills it with exactly the files of `source`. */
  async fill({ store, entries, folders }: Baseline): Promise<void> {
    const { root: original, repository } = store.project;
    const cwd = this.root;
    const verify = ["rev-parse", "--quiet", "--verify", "HEAD"];
    const head = repository && (await git(verify, { cwd: original, accept: (code) => code === 1 }));
    if (head) {
      await inTurn(() => addWorktree(original, cwd));
      this.#record = toText(await git(["rev-parse", "--absolute-git-dir"], { cwd })).trimEnd();
      await git(["read-tree", "HEAD"], { cwd });
    } else {
      mkdirSync(cwd);
      await git(["init", "--quiet"], { cwd });
    }
    await store.checkOut(entries, cwd);
    const disk = new Disk(cwd);
    for (const [path, { mode }] of entries) if (!isLink(mode)) chmodSync(disk.at(path), mode);
    // Without its folder, a submodule that is not checked out would look deleted.
    for (const [path, mode] of folders) if (mode) mkdirSync(disk.at(path), { recursive: true });
    if (head) await git(["update-index", "-q", "--refresh"], { cwd, accept: () => true });
  }

  async remove(): Promise<void> {
    // Not `git worktree prune`, which would also drop the user's own stale worktrees.
    const record = this.#record;
    if (record) await inTurn(() => remove(record));
    await remove(this.#holder);
  }
}
