import { AnyAgentError } from "@anyagent/core";
import { rethrow, withKept } from "./errors.js";
import { Lifetime } from "./lifetime.js";
import { findProject } from "./project.js";
import { type Baseline, currentState, takeBaseline } from "./record/baseline.js";
import { type Change, listChanges, unifiedDiff } from "./record/changes.js";
import { compare } from "./record/state.js";
import { type PathOptions, select } from "./selection.js";
import { settle } from "./write/recover.js";
import { type Rescue, rescue } from "./write/rescue.js";
import { restore } from "./write/restore.js";

/** A folder's files as they were at one moment. Of the ignored ones, it covers small text files. */
export interface Snapshot extends AsyncDisposable {
  /** On a snapshot that `restore` gave: where the replaced files are kept, also after `close`. */
  readonly keptAt?: string;
  /** What is different on the disk now. */
  changes(): Promise<Change[]>;
  /** The same as a unified diff, which `git apply` takes. Ignored files are left out. */
  diff(options?: PathOptions): Promise<string>;
  /** Brings every byte back, and gives a snapshot of what it replaced. Close that one too. */
  restore(options?: PathOptions): Promise<Snapshot>;
  /** Drops what it stored. */
  close(): Promise<void>;
}

function snapshotOf(baseline: Baseline, keptAt?: string): Snapshot {
  const { project, store, state } = baseline;
  const lifetime = new Lifetime("snapshot");
  const close = () => lifetime.end(() => store.close());
  async function differences(options: PathOptions = {}) {
    await settle(project.root);
    const now = await currentState(baseline);
    const isChosen = select(options, project, [state.files.keys(), now.files.keys()]);
    return compare(state, now).filter(({ path }) => isChosen(path));
  }
  let rescued: Rescue | undefined;
  async function restoreOrRescue(options: PathOptions) {
    try {
      const done = await restore(baseline, options);
      if (!options.paths) await replaceRescue(undefined);
      return done;
    } catch (error) {
      if (error instanceof AnyAgentError && error.code === "InvalidOptions") throw error;
      await replaceRescue(await rescue(baseline));
      throw rescued ? withKept(error, rescued.what, rescued.path) : error;
    }
  }
  async function replaceRescue(next: Rescue | undefined) {
    await rescued?.drop().catch(() => {});
    rescued = next;
  }
  return {
    ...(keptAt && { keptAt }),
    changes: () =>
      lifetime.use(async () => listChanges(store, await differences(), project.prefix)),
    diff: (options) => lifetime.use(async () => unifiedDiff(baseline, await differences(options))),
    restore: (options = {}) =>
      lifetime.use(async () => {
        const done = await restoreOrRescue(options);
        return snapshotOf({ ...baseline, store: store.share(), state: done.replaced }, done.keptAt);
      }),
    close,
    [Symbol.asyncDispose]: close,
  };
}

/**
 * Records the files in `cwd`, in or out of a git repository. It writes nothing there: the index,
 * stash, branches and hooks are left alone.
 */
export async function snapshot(cwd: string): Promise<Snapshot> {
  try {
    const project = await findProject(cwd);
    await settle(project.root);
    return snapshotOf(await takeBaseline(project));
  } catch (error) {
    return rethrow(error);
  }
}
