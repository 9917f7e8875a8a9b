import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import type { FileTree } from "@anyagent/core/adapter";

/** A new private folder. Not under /tmp where that can be helped: CLIs treat it specially. */
export function scratchFolder(): string {
  const parent = process.platform !== "win32" && existsSync("/var/tmp") ? "/var/tmp" : tmpdir();
  // Only the native call spells out Windows' short names, such as RUNNER~1.
  return realpathSync.native(mkdtempSync(join(parent, "anyagent-test-")));
}

export function removeFolder(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Writes the files, adding to any that exist. */
export function addFiles(root: string, files: FileTree = {}): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** What a home has kept of a run: the files that hold `text`, and what is named after its folder. */
export function tracesIn(
  home: string,
  { text, folder }: { text: string; folder: RegExp },
): string[] {
  return readdirSync(home, { recursive: true, withFileTypes: true }).flatMap((entry) => {
    const path = join(entry.parentPath, entry.name);
    // Caches and temporary folders are no history. Claude Code names some of both by project.
    const isNamed =
      folder.test(entry.name) && !/^(\.tmp|\.cache|Library.Caches)/.test(relative(home, path));
    return isNamed || (entry.isFile() && readFileSync(path).includes(text)) ? [path] : [];
  });
}
