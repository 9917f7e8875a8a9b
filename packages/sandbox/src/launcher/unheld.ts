import { randomBytes } from "node:crypto";
import { renameSync } from "node:fs";
import { dirname } from "node:path";
import { orUndefined } from "@anyagent/core/internal";
import { real } from "../paths.js";
import type { Reporter } from "./warnings.js";

const pollMs = 100;

/**
 * Git would fail on a placeholder for a file that its config includes. One named `.git` in a
 * subfolder would make CLIs miss the instructions above it. So what appears at such a path is put
 * out of git's sight. Gives the function that looks at once.
 */
export function keepAbsent(path: string, report: Reporter): () => void {
  function look(): void {
    if (real(dirname(path)) !== dirname(path)) return;
    const aside = `${path}-blocked-${randomBytes(4).toString("hex")}`;
    if (!orUndefined(() => renameSync(path, aside) ?? true)) return;
    report.warn(`The sandbox renamed ${JSON.stringify(path)}, since git would obey it outside.`);
  }
  setInterval(look, pollMs).unref();
  return look;
}
