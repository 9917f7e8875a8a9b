import { existsSync } from "node:fs";
import { AnyAgentError } from "@anyagent/core";
import type { KeptWork } from "@anyagent/core/internal";
import { warnOfKept } from "@anyagent/core/internal";
import { refuseUnknownOptions } from "@anyagent/core/protocol";
import type { CommitOptions } from "../commit/branch.js";
import { type Committed, commitWork } from "../commit/commit.js";
import { rethrow, withKept } from "../errors.js";
import { Lifetime } from "../lifetime.js";
import { type Change, listChanges, unifiedDiff } from "../record/changes.js";
import { PathMap } from "../record/path-map.js";
import { type Difference, isSame } from "../record/state.js";
import { type PathOptions, select } from "../selection.js";
import { type Applied, mergeInto } from "../write/merge.js";
import { validateCommand } from "./commands.js";
import { Copy, type IsolateOptions, type Original, recordOriginal } from "./copy.js";
import { keepEdits, keepPatch } from "./kept-parts.js";

/** What `close` does with work that was not applied. By default the whole copy is kept. */
export interface CloseOptions {
  /** Delete it. */
  force?: boolean;
  /** Keep the changed files and their patch, and remove the rest of the copy. */
  compact?: boolean;
}

/** A copy of a project for an agent to work in. It is no sandbox. */
export interface IsolatedCopy extends AsyncDisposable {
  /** The copy of `cwd`. */
  readonly path: string;
  changes(): Promise<Change[]>;
  diff(options?: PathOptions): Promise<string>;
  /** Merges the changes that are not yet applied into the original: all, or on a conflict none. */
  apply(options?: PathOptions): Promise<Applied>;
  /** Makes a new branch with the work in the user's repository. Their files, index and HEAD stay. */
  commit(options: CommitOptions): Promise<Committed>;
  /** Removes the copy, unless it holds work that was not applied. */
  close(options?: CloseOptions): Promise<void>;
}

function handleOf(copy: Copy, original: Original, onKept: (work: KeptWork) => void): IsolatedCopy {
  const { project } = original;
  const { baseline, kept } = copy;
  const lifetime = new Lifetime("copy");
  /** The copy as the project last received it. */
  let applied = copy.start;
  /** The ignored files that the project did not receive, and that are kept elsewhere. */
  const setAside = new Map<string, Difference["after"]>();
  const isWaiting = ({ path, after }: Difference) =>
    !setAside.has(path) ||
    !isSame(setAside.get(path), after) ||
    setAside.get(path)?.ignored !== after?.ignored;
  /** Set while the last `apply` failed, and its error has said where the copy is. */
  let awaitsRetry = false;

  async function choose(options: PathOptions = {}, since = copy.start) {
    const now = await copy.look();
    const isChosen = select(options, project, [since.files.keys(), now.files.keys()]);
    return (await copy.differences(now, since)).filter(({ path }) => isChosen(path));
  }

  async function apply(options?: PathOptions): Promise<Applied> {
    try {
      const differences = (await choose(options, applied)).filter(isWaiting);
      const outcome = await copy.withEdits(differences, (edits) => mergeInto(project, edits));
      const [files, leftOut] = [new PathMap(applied.files), new Set(outcome.leftOut)];
      for (const { path, after } of differences) {
        setAside.delete(path);
        if (leftOut.has(path)) setAside.set(path, after);
        else if (after) files.set(path, after);
        else files.delete(path);
      }
      applied = { ...applied, files };
      awaitsRetry = false;
      return outcome.applied;
    } catch (error) {
      if (error instanceof AnyAgentError && error.code === "InvalidOptions") throw error;
      awaitsRetry = true;
      throw withKept(error, "copy", copy.path);
    }
  }

  const committed = new Map<string, Difference["after"]>();
  async function commit(options: CommitOptions): Promise<Committed> {
    const {
      head,
      baseline: { store, repositories },
    } = original;
    const work = {
      project,
      store,
      head,
      nested: [...repositories.keys()],
      differences: await choose(),
    };
    const { result, taken } = await commitWork(work, options);
    for (const { path, after } of taken) committed.set(path, after);
    return result;
  }

  /** Removes what is not needed, and tells whether any work is left. */
  async function tidy(compact: boolean): Promise<boolean> {
    const now = await copy.look();
    const left = (await copy.differences(now, applied))
      .filter(isWaiting)
      .filter(({ path, after }) => !committed.has(path) || !isSame(committed.get(path), after));
    const patch = await unifiedDiff(baseline, left);
    if (left.length > 0 && !compact) {
      keepPatch(kept, patch);
      return true;
    }
    await copy.withEdits(left, (edits) => keepEdits(kept, edits, patch));
    return copy.dismantle(await copy.extras(now));
  }

  async function close(options: CloseOptions = {}): Promise<void> {
    refuseUnknownOptions(options, ["force", "compact"]);
    const { force = false, compact = false } = options;
    await lifetime.end(
      async () => {
        // Whatever goes wrong, as on a full disk, the copy stays.
        const isKept = !force && (await tidy(compact).catch(() => existsSync(kept.path)));
        copy.handOver();
        await original.close();
        if (isKept) onKept(kept.release());
      },
      async () => {
        if (force || compact || !awaitsRetry) return true;
        // It stays open, so that `apply` can be tried again once the conflict is out of the way.
        await choose({}, applied)
          .then(async (left) => keepPatch(kept, await unifiedDiff(baseline, left)))
          .catch(() => {});
        copy.handOver();
        kept.release();
        return false;
      },
    );
    if (force) await kept.remove().catch(rethrow);
  }

  return {
    path: copy.path,
    changes: () =>
      lifetime.use(async () => listChanges(baseline.store, await choose(), project.prefix)),
    diff: (options) => lifetime.use(async () => unifiedDiff(baseline, await choose(options))),
    apply: (options) => lifetime.use(() => apply(options)),
    commit: (options) => lifetime.use(() => commit({ ...options })),
    close,
    [Symbol.asyncDispose]: () => close(),
  };
}

/** Makes a copy with a repository of its own, and the user's uncommitted and untracked work. */
export async function isolate(cwd: string, options: IsolateOptions = {}): Promise<IsolatedCopy> {
  refuseUnknownOptions(options, ["setup", "sandbox", "signal", "onKept"]);
  validateCommand("setup", options.setup);
  const { onKept = warnOfKept } = options;
  const original = await recordOriginal(cwd).catch(rethrow);
  try {
    return handleOf(await Copy.make(original, options), original, onKept);
  } catch (error) {
    await original.close();
    return rethrow(error);
  }
}
