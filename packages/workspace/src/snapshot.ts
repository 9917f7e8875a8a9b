import { existsSync } from "node:fs";
import { AnyAgentError } from "@anyagent/core";
import { type Baseline, takeBaseline } from "./baseline.js";
import { type Change, editsOf, listChanges, unifiedDiff } from "./changes.js";
import { toText } from "./disk.js";
import { rethrow } from "./git.js";
import { Lifetime } from "./lifetime.js";
import { findProject } from "./project.js";
import { type FolderRules, obstacles, reversed, writeEdits } from "./write.js";

/** A folder's files as they were at one moment, without the ignored ones. */
export interface Snapshot extends AsyncDisposable {
  /** What is different on the disk now. */
  changes(): Promise<Change[]>;
  /** The same as a unified diff, which `git apply` takes. */
  diff(): Promise<string>;
  /** Brings every byte back, and gives a snapshot of what it replaced. Close that one too. */
  restore(): Promise<Snapshot>;
  /** Drops what it stored. */
  close(): Promise<void>;
}

// File times come from a coarser clock than Date.now().
const clockSlackMs = 10;

function folderRules({ folders, takenAt, store }: Baseline): FolderRules {
  return {
    modeOf: (path) => folders.get(path),
    // An empty folder that is older than the snapshot is the user's.
    isUnwanted: (path, disk) =>
      folders.get(path) === undefined &&
      !store.project.prefix.startsWith(`${path}/`) &&
      (disk.stat(path)?.birthtimeMs ?? 0) > takenAt + clockSlackMs,
  };
}

async function restore(baseline: Baseline): Promise<Snapshot> {
  const { project } = baseline.store;
  const differences = await baseline.compare();
  const edits = reversed(await editsOf(baseline, differences));
  const blocked = obstacles(project.root, edits).map(toText);
  if (blocked.length > 0) {
    const message = `Nothing was restored, since that would destroy files outside the snapshot. Move them away first: ${blocked.slice(0, 20).join(", ")}`;
    throw new AnyAgentError("Invocation", message, { raw: { conflicts: blocked } });
  }
  // The agent may have removed the repository.
  const repository =
    project.repository && existsSync(project.repository.objects) ? project.repository : undefined;
  const replaced = await takeBaseline(
    { ...project, repository },
    differences.map(({ path }) => path),
  );
  try {
    writeEdits(project.root, edits, folderRules(baseline));
  } catch (error) {
    await replaced.store.close();
    throw error;
  }
  return snapshotOf(replaced);
}

function snapshotOf(baseline: Baseline): Snapshot {
  const { store } = baseline;
  const lifetime = new Lifetime("snapshot");
  const close = () => lifetime.end(() => store.close());
  return {
    changes: () => lifetime.use(() => listChanges(baseline, store.project.prefix)),
    diff: () => lifetime.use(() => unifiedDiff(baseline, store.project.prefix)),
    restore: () => lifetime.use(() => restore(baseline)),
    close,
    [Symbol.asyncDispose]: close,
  };
}

/**
 * Records the files in `cwd`, in or out of a git repository. It writes nothing there: the index,
 * stash, branches and hooks are left alone.
 */
export function snapshot(cwd: string): Promise<Snapshot> {
  return findProject(cwd).then(takeBaseline).then(snapshotOf, rethrow);
}
