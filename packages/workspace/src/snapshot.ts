import { AnyAgentError } from "@anyagent/core";
import { refuseUnknownOptions } from "@anyagent/core/protocol";
import { rethrow, withKept } from "./errors.js";
import { reading } from "./kept/format.js";
import { discard, openKept } from "./kept/open.js";
import { loadBaseline } from "./kept/stored-baseline.js";
import { keepReplaced, type Taken, takeKept } from "./kept/stored-snapshot.js";
import { Lifetime } from "./lifetime.js";
import { findProject } from "./project.js";
import { currentState, takeBaseline } from "./record/baseline.js";
import { type Change, listChanges, unifiedDiff } from "./record/changes.js";
import { compare } from "./record/state.js";
import { type PathOptions, select } from "./selection.js";
import { settle } from "./write/recover.js";
import { type Rescue, rescue } from "./write/rescue.js";
import { restore } from "./write/restore.js";

/** A folder's files as they were at one moment. Of the ignored ones, it covers small text files. */
export interface Snapshot extends AsyncDisposable {
  /** On a kept snapshot: pass it to `openSnapshot` or `clearKept`. */
  readonly id?: string;
  /** On a snapshot that `restore` gave: where the replaced files are kept, also after `close`. */
  readonly keptAt?: string;
  /** What is different on the disk now. */
  changes(): Promise<Change[]>;
  /** The same as a unified diff, which `git apply` takes. Ignored files are left out. */
  diff(options?: PathOptions): Promise<string>;
  /** Brings every byte back, and gives a snapshot of what it replaced. Close that one too. */
  restore(options?: PathOptions): Promise<Snapshot>;
  /** Drops what it stored. A kept snapshot stays, unless `force` is set. */
  close(options?: { force?: boolean }): Promise<void>;
}

/** A snapshot that outlives its process, until it is cleared. */
export interface KeptSnapshot extends Snapshot {
  readonly id: string;
}

/** Options for {@link snapshot}. */
export interface SnapshotOptions {
  /** Store it with the kept work, so that `openSnapshot` can open it in any later process. */
  keep?: boolean;
}

function snapshotOf({ baseline, kept, keptAt }: Taken): Snapshot {
  const { project, store, state } = baseline;
  const lifetime = new Lifetime("snapshot");
  async function close(options: { force?: boolean } = {}) {
    refuseUnknownOptions(options, ["force"]);
    await lifetime.end(() => store.close().finally(() => kept?.release()));
    if (kept && options.force) await discard(kept);
  }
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
      if (kept) throw withKept(error, "snapshot", kept.path);
      await replaceRescue(await rescue(baseline));
      throw rescued ? withKept(error, rescued.what, rescued.path) : error;
    }
  }
  async function replaceRescue(next: Rescue | undefined) {
    await rescued?.drop().catch(() => {});
    rescued = next;
  }
  return {
    ...(kept && { id: kept.work.id }),
    ...(keptAt && { keptAt }),
    changes: () =>
      lifetime.use(async () => listChanges(store, await differences(), project.prefix)),
    diff: (options) => lifetime.use(async () => unifiedDiff(baseline, await differences(options))),
    restore: (options = {}) =>
      lifetime.use(async () => {
        const done = await restoreOrRescue(options);
        const replaced = { ...baseline, state: done.replaced };
        // The restore is done, so a disk that is too full to keep this one is no failure.
        const taken = kept && (await keepReplaced(replaced, kept, done.keptAt).catch(() => {}));
        return snapshotOf(
          taken ?? { baseline: { ...replaced, store: store.share() }, keptAt: done.keptAt },
        );
      }),
    close,
    [Symbol.asyncDispose]: () => close(),
  };
}

/**
 * Records the files in `cwd`, in or out of a git repository. It writes nothing there: the index,
 * stash, branches and hooks are left alone.
 */
export function snapshot(cwd: string, options: { keep: true }): Promise<KeptSnapshot>;
export function snapshot(cwd: string, options?: SnapshotOptions): Promise<Snapshot>;
export async function snapshot(cwd: string, options: SnapshotOptions = {}): Promise<Snapshot> {
  refuseUnknownOptions(options, ["keep"]);
  const { keep = false } = options;
  if (typeof keep !== "boolean")
    throw new AnyAgentError("InvalidOptions", '"keep" must be true or false.', { option: "keep" });
  try {
    const project = await findProject(cwd);
    await settle(project.root);
    return snapshotOf(keep ? await takeKept(project) : { baseline: await takeBaseline(project) });
  } catch (error) {
    return rethrow(error);
  }
}

/** Opens a snapshot that was taken with `keep`, by this process or by one that has ended. */
export function openSnapshot(id: string): Promise<KeptSnapshot> {
  return openKept(id, async (kept) => {
    if (kept.work.kind !== "snapshot") {
      const what = kept.work.kind === "work" ? "an agent's work" : `a ${kept.work.kind}`;
      throw new AnyAgentError("InvalidOptions", `"${id}" is ${what}, and not a snapshot.`);
    }
    const { baseline, more } = await reading(kept, () => loadBaseline<Pick<Taken, "keptAt">>(kept));
    return { ...snapshotOf({ baseline, kept, keptAt: more.keptAt }), id };
  });
}
