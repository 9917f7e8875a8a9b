import { realpathSync } from "../../system/node-modules.js";
import { readOriginals } from "./originals.js";
import { PathPatterns } from "./patterns.js";
import { changedAmong, type Restored, restoreOriginals } from "./restore.js";

/** Files that are recorded as they are now. */
export interface Protection {
  /** One for each pattern that matches nothing, which may be a slip of the pen. */
  warnings: string[];
  hasChanges(): Promise<boolean>;
  restore(): Promise<Restored>;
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
    hasChanges: async () => (await changedAmong(root, files)).length > 0,
    restore: () => restoreOriginals(root, files, project),
  };
}
