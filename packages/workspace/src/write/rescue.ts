import { KeptFolder } from "@anyagent/core/internal";
import { createFile, objectIdOf } from "../content.js";
import { Disk } from "../disk.js";
import type { Baseline } from "../record/baseline.js";
import type { FileState } from "../record/state.js";

/** The files that a failed restore did not bring back. Closing the snapshot must not lose them. */
export interface Rescue {
  what: string;
  path: string;
  drop(): Promise<void>;
}

function missingFiles({ project, store, state }: Baseline): [string, FileState][] {
  const disk = new Disk(project.root);
  return [...state.files].filter(([path, { oid }]) => {
    try {
      return objectIdOf(disk, path, store.objectFormat) !== oid;
    } catch {
      return true;
    }
  });
}

export async function rescue(baseline: Baseline): Promise<Rescue | undefined> {
  const { project, store } = baseline;
  const missing = missingFiles(baseline);
  if (missing.length === 0) return undefined;
  let kept: KeptFolder | undefined;
  try {
    const folder = new KeptFolder({ kind: "backup", project: project.root });
    kept = folder;
    const disk = new Disk(folder.at("files"));
    await store.withContents(
      missing.map(([, file]) => file),
      (contents) => {
        for (const [n, [path]] of missing.entries())
          if (contents[n]) createFile(disk, path, contents[n]);
      },
    );
    const { path } = folder.release();
    return {
      what: "backup of the files that did not come back",
      path,
      drop: async () => void (await folder.remove()),
    };
  } catch {
    // There is no room to write them out, so the store itself stays.
    kept?.removeNow();
    return { what: "snapshot, as git objects,", path: store.folder, drop: store.keep() };
  }
}
