import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { atExit } from "../at-exit.js";
import { type Content, isLarge } from "../content.js";
import { isLink } from "../disk.js";
import { git } from "../git.js";

type Side = "mine" | "base" | "theirs";

// Git looks as far for a zero byte.
const sniffedBytes = 8000;

/** Whether git would merge it line by line. */
export const isText = (file: Content) =>
  !isLink(file.mode) && !isLarge(file) && !file.bytes().subarray(0, sniffedBytes).includes(0);

/**
 * Both sides' edits to one file, or `undefined` if it is not text. Where they collide, it is not
 * clean, and has markers with these labels.
 */
export async function mergeText(
  versions: Record<Side, Content>,
  labels = { mine: "mine", theirs: "theirs" },
): Promise<{ bytes: Buffer; isClean: boolean } | undefined> {
  if (!Object.values(versions).every(isText)) return undefined;
  const cwd = mkdtempSync(join(tmpdir(), "anyagent-merge-"));
  const remove = () => rmSync(cwd, { recursive: true });
  const callOff = atExit(remove);
  try {
    for (const [name, { bytes }] of Object.entries(versions))
      writeFileSync(join(cwd, name), bytes());
    let isClean = true;
    const names = [labels.mine, "base", labels.theirs].flatMap((label) => ["-L", label]);
    const style = ["-c", "merge.conflictStyle=merge"];
    await git([...style, "merge-file", ...names, "mine", "base", "theirs"], {
      cwd,
      // The exit code is the number of conflicts.
      accept(exitCode) {
        isClean = false;
        return exitCode < 128;
      },
    });
    return { bytes: readFileSync(join(cwd, "mine")), isClean };
  } finally {
    callOff();
    remove();
  }
}
