import { existsSync } from "node:fs";
import { AnyAgentError } from "@anyagent/core";
import { type KeptWork, warnOfKept } from "@anyagent/core/internal";
import { refuseUnknownOptions } from "@anyagent/core/protocol";
import type { CommitOptions } from "../commit/branch.js";
import type { Committed } from "../commit/commit.js";
import { rethrow, withKept } from "../errors.js";
import { discard, openKept } from "../kept/open.js";
import { Lifetime } from "../lifetime.js";
import { type Change, listChanges, nameIn, unifiedDiff } from "../record/changes.js";
import type { PathOptions } from "../selection.js";
import type { Applied } from "../write/merge.js";
import { validateCommand } from "./commands.js";
import { Copy } from "./copy.js";
import { applyCopy, choose, commitCopy, findConflicts, keepItsPatch, tidy } from "./outcomes.js";
import { type IsolateOptions, recordOriginal } from "./prepare.js";
import { update } from "./update.js";

/** What `close` does with work that was not applied. By default the whole copy is kept. */
export interface CloseOptions {
  /** Delete it. */
  force?: boolean;
  /** Keep the changed files and their patch, and remove the rest of the copy. */
  compact?: boolean;
}

/** What `update` gives. */
export interface Updated {
  /** The files that have conflict markers, as `changes()` names them. */
  conflicts: string[];
}

/** A copy of a project for an agent to work in. It is no sandbox. */
export interface IsolatedCopy extends AsyncDisposable {
  /** Pass it to `openCopy`, in this process or a later one. */
  readonly id: string;
  /** The copy of `cwd`. */
  readonly path: string;
  changes(): Promise<Change[]>;
  diff(options?: PathOptions): Promise<string>;
  /** Merges the changes that are not yet applied into the original: all, or on a conflict none. */
  apply(options?: PathOptions): Promise<Applied>;
  /** Merges the original's newer changes into the copy. Where they collide, it leaves markers. */
  update(): Promise<Updated>;
  /** Makes a new branch with the work in the user's repository. Their files, index and HEAD stay. */
  commit(options: CommitOptions): Promise<Committed>;
  /** Removes the copy, unless it holds work that was neither applied nor committed. */
  close(options?: CloseOptions): Promise<void>;
}

function handleOf(copy: Copy, onKept: (work: KeptWork) => void): IsolatedCopy {
  const { kept, project, baseline } = copy;
  const lifetime = new Lifetime("copy");
  /** Set while the last `apply` failed, and its error has said where the copy is. */
  let awaitsRetry = false;

  const use = <T>(job: () => Promise<T>) => lifetime.use(() => copy.inTurn(job));

  async function apply(options?: PathOptions): Promise<Applied> {
    try {
      const applied = await applyCopy(copy, options);
      awaitsRetry = false;
      return applied;
    } catch (error) {
      if (error instanceof AnyAgentError && error.code === "InvalidOptions") throw error;
      awaitsRetry = true;
      throw withKept(error, "copy", copy.path);
    }
  }

  async function commit(options: CommitOptions): Promise<Committed> {
    const committed = await commitCopy(copy, { ...options });
    awaitsRetry = false;
    return committed;
  }

  async function updateAndList(): Promise<Updated> {
    await update(copy);
    await copy.catchUp();
    const conflicts = await findConflicts(copy, await choose(copy));
    return { conflicts: conflicts.map((path) => nameIn(project.prefix, path)) };
  }

  async function close(options: CloseOptions = {}): Promise<void> {
    refuseUnknownOptions(options, ["force", "compact"]);
    const { force = false, compact = false } = options;
    await lifetime.end(
      async () => {
        // Whatever goes wrong, as on a full disk, the copy stays.
        const isKept =
          !force &&
          (await copy.inTurn(() => tidy(copy, compact)).catch(() => existsSync(kept.path)));
        copy.handOver();
        await baseline.store.close();
        if (isKept) onKept(kept.release());
      },
      async () => {
        if (force || compact || !awaitsRetry) return true;
        // It stays open, so that `apply` can be tried again once the conflict is out of the way.
        await copy.inTurn(() => keepItsPatch(copy)).catch(() => {});
        copy.handOver();
        kept.release();
        return false;
      },
    );
    if (force) await discard(kept);
  }

  return {
    id: kept.work.id,
    path: copy.path,
    changes: () => use(async () => listChanges(baseline.store, await choose(copy), project.prefix)),
    diff: (options) => use(async () => unifiedDiff(baseline, await choose(copy, options))),
    apply: (options) => use(() => apply(options)),
    update: () => use(updateAndList),
    commit: (options) => use(() => commit(options)),
    close,
    [Symbol.asyncDispose]: () => close(),
  };
}

/** Makes a copy with a repository of its own, and the user's uncommitted and untracked work. */
export async function isolate(cwd: string, options: IsolateOptions = {}): Promise<IsolatedCopy> {
  refuseUnknownOptions(options, ["setup", "sandbox", "signal", "onKept"]);
  validateCommand("setup", options.setup);
  const original = await recordOriginal(cwd).catch(rethrow);
  try {
    const copy = await Copy.make(original, options);
    // It must also see what another process adds to the copy's record.
    original.baseline.store.borrow(copy.keptStore);
    return handleOf(copy, options.onKept ?? warnOfKept);
  } catch (error) {
    await original.close();
    return rethrow(error);
  }
}

/** Opens a copy by its `id`, as it was left by this process or by one that has ended. */
export async function openCopy(
  id: string,
  options: Pick<IsolateOptions, "onKept"> = {},
): Promise<IsolatedCopy> {
  refuseUnknownOptions(options, ["onKept"]);
  const { onKept = warnOfKept } = options;
  return openKept(id, async (kept) => handleOf(await Copy.open(kept, onKept), onKept));
}
