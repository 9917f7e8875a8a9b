// Where the Windows tests keep all that they download.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../workspace.mjs";

export const underWine = process.platform !== "win32";

/** The agents whose real CLIs are tested. Each has a file of its name in `test`. */
export const agentIds = ["claude-code", "codex", "gemini-cli", "pi"];

export const bed = join(root, ".cache/windows");
export const wineRoot = join(bed, "wine");
export const winePrefix = join(bed, "prefix");

/** What Windows programs see. Under Wine it is drive C:. */
export const drive = underWine ? join(winePrefix, "drive_c") : bed;
export const onWindows = (name) => (underWine ? `C:\\${name}` : join(drive, name));

/** Fills a folder afresh, unless that was once finished for the same `contents`. */
export async function provide(folder, contents, fill) {
  const stamp = join(folder, ".provided");
  const wanted = JSON.stringify(contents);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await fill(folder);
  writeFileSync(stamp, wanted);
}
