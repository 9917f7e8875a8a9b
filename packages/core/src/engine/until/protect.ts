import { realpathSync } from "../../system/node-modules.js";
import { readOriginals } from "./originals.js";
import { PathPatterns } from "./patterns.js";
import { changedAmong, type Restored, restoreOriginals } from "./restore.js";

/** Files that are recorded as they are now. */
export interface Protection {
  /** One for each pattern that matches nothing, which may be a slip of the pen. */
  warnings: string[];
  /** Puts back what has changed, if anything has. `stopWriters` comes first, and tells whether there were any. */
  restore(stopWriters?: () => Promise<boolean>): Promise<Restored | undefined>;
}

/** `project` is the folder that a backup belongs to, if `cwd` is only a copy of it. */
export async function protectFiles(
  protect: readonly string[],
  { cwd, project = cwd, signal }: { cwd: string; project?: string; signal?: AbortSignal },
): Promise<Protection> {
  const root = realpathSync(cwd);
  const { files, matched } = await readOriginals(root, new PathPatterns(protect), signal);
  const warnings = protect.flatMap((pattern) => {
    const alone = new PathPatterns([pattern]);
    if (pattern.startsWith("!") || matched.some((path) => alone.matches(path))) return [];
    return `No file matches "${pattern}", so that pattern protects nothing.`;
  });
  return {
    warnings,
    async restore(stopWriters) {
      let changed = await changedAmong(root, files);
      if (changed.size > 0 && (await stopWriters?.())) changed = await changedAmong(root, files);
      return changed.size > 0 ? restoreOriginals(root, changed, project) : undefined;
    },
  };
}
