import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import { isolate } from "@anyagent/workspace";
import { interruptible } from "./interrupts.js";
import { confirm } from "./questions.js";
import { canAsk, colors, note, visible } from "./terminal.js";

/** A command line that the user typed, for their own shell. */
export function throughShell(line: string | undefined): string[] | undefined {
  if (line === undefined) return undefined;
  return process.platform === "win32" ? ["cmd", "/d", "/c", line] : ["/bin/sh", "-c", line];
}

function showDiff(diff: string): void {
  const paint = { "+": colors.green, "-": colors.red, "@": colors.cyan } as Record<
    string,
    typeof colors.red
  >;
  const lines = diff.trimEnd().split(/\r?\n/).map(visible);
  note(`\n${lines.map((line) => paint[line.charAt(0)]?.(line) ?? line).join("\n")}\n`);
}

/** Work that was paid for is never thrown away. */
function savePatch(diff: string): void {
  const path = join(mkdtempSync(join(tmpdir(), "anyagent-unapplied-")), "changes.patch");
  writeFileSync(path, diff);
  note(`Nothing was applied. The diff is saved at ${path}`);
}

/** Shows a diff, and applies it if the person agrees. */
export async function offer(
  diff: string,
  apply: () => Promise<void>,
  agreed = false,
): Promise<void> {
  if (diff === "") return note("No file was changed.");
  showDiff(diff);
  if (!agreed && !(canAsk && (await confirm("Apply these changes?")))) return savePatch(diff);
  await apply();
  note(`${colors.green("✓")} Applied.`);
}

export async function reviewInCopy(
  cwd: string,
  setup: string | undefined,
  run: (cwd: string) => Promise<void>,
) {
  const copy = await interruptible(({ signal }) =>
    isolate(cwd, { setup: throughShell(setup), signal }),
  );
  try {
    await run(copy.path).catch(async (error: unknown) => {
      const diff = await copy.diff();
      if (diff !== "") savePatch(diff);
      // The session's folder is about to go, so there is nothing to resume.
      if (error instanceof AnyAgentError) delete error.sessionId;
      throw error;
    });
    await offer(await copy.diff(), () => copy.apply());
  } finally {
    await copy.close();
  }
}
