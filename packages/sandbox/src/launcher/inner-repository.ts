import { randomBytes } from "node:crypto";
import { renameSync } from "node:fs";
import { attempt } from "../paths.js";
import type { Reporter } from "./warnings.js";

const pollMs = 100;

/**
 * In a repository's subfolder, a placeholder named `.git` would make CLIs take that folder for the
 * root, and miss the instructions above it. So one that appears there is put out of git's sight.
 * Gives the function that looks at once.
 */
export function watchForRepository(dotGit: string, report: Reporter): () => void {
  function look(): void {
    const aside = `${dotGit}-blocked-${randomBytes(4).toString("hex")}`;
    if (!attempt(() => renameSync(dotGit, aside) ?? true)) return;
    report.warn(
      `The sandbox renamed a new repository to ${JSON.stringify(aside)}, since git would run its hooks outside.`,
    );
  }
  setInterval(look, pollMs).unref();
  return look;
}
