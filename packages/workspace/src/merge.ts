import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import { type Content, Disk, isLink, toText } from "./disk.js";
import { git } from "./git.js";
import { serial } from "./lifetime.js";
import type { Project } from "./project.js";
import { type Edit, obstacles, writeEdits } from "./write.js";

const sameBytes = (a?: Content, b?: Content) =>
  a && b ? isLink(a.mode) === isLink(b.mode) && a.bytes().equals(b.bytes()) : a === b;

export const inMemory = (mode: number, bytes: Buffer): Content => ({ mode, bytes: () => bytes });

function current(disk: Disk, path: string): Content | undefined {
  const mode = disk.file(path)?.mode;
  return mode === undefined ? undefined : inMemory(mode, disk.read(path, mode));
}

/** Both sides' edits to one text file, or `undefined` where they collide or it is not text. */
async function mergeText(versions: Record<"mine" | "base" | "theirs", Content>) {
  if (Object.values(versions).some(({ mode }) => isLink(mode))) return undefined;
  const cwd = mkdtempSync(join(tmpdir(), "anyagent-merge-"));
  try {
    for (const [name, { bytes }] of Object.entries(versions))
      writeFileSync(join(cwd, name), bytes());
    return Buffer.from(
      await git(["merge-file", "-p", "mine", "base", "theirs"], { cwd }),
      "latin1",
    );
  } catch (error) {
    if ((error as AnyAgentError).exitCode === undefined) throw error;
    return undefined;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** The edit as it applies to the user's file, which may have changed since the copy was made. */
async function rebase(
  { path, from: base, to: theirs }: Edit,
  mine?: Content,
): Promise<Edit | undefined> {
  if (!theirs) return !mine || sameBytes(mine, base) ? { path, from: mine } : undefined;
  if (!mine) return base ? undefined : { path, to: theirs };
  const mode =
    theirs.mode === base?.mode && isLink(mine.mode) === isLink(theirs.mode)
      ? mine.mode
      : theirs.mode;
  const bytes =
    sameBytes(mine, base) || sameBytes(mine, theirs)
      ? theirs.bytes()
      : base && (await mergeText({ mine, base, theirs }));
  return bytes && { path, from: mine, to: inMemory(mode, bytes) };
}

// Two copies that are applied together must each see what the other wrote.
const inTurn = serial();

/** Brings a copy's edits into the user's project: all of them, or on a conflict none. */
export function mergeInto({ root, prefix }: Project, edits: Edit[]): Promise<void> {
  return inTurn(async () => {
    const disk = new Disk(root);
    const rebased: Edit[] = [];
    const collided: string[] = [];
    for (const edit of edits) {
      const result = await rebase(edit, current(disk, edit.path));
      if (result) rebased.push(result);
      else collided.push(edit.path);
    }
    // The user may have saved a file while the others were being merged.
    const latest = new Disk(root);
    const moved = rebased.filter(({ path, from }) => !sameBytes(from, current(latest, path)));
    const conflicts = [
      ...collided,
      ...moved.map(({ path }) => path),
      ...obstacles(root, rebased),
    ].map(toText);
    if (conflicts.length > 0) {
      const message = `Nothing was applied, since these files have changed on both sides: ${conflicts.join(", ")}.`;
      throw new AnyAgentError("Invocation", message, { raw: { conflicts } });
    }
    writeEdits(root, rebased, {
      modeOf: () => undefined,
      isUnwanted: (path) => !prefix.startsWith(`${path}/`),
    });
  });
}

/** The error of a failed `apply`, with the place where the work can still be found. */
export function keptAt(cause: unknown, what: string, path: string): AnyAgentError {
  const { message, raw } = cause as AnyAgentError;
  const details = { raw: { ...(raw as object), keptAt: path }, cause };
  return new AnyAgentError("Invocation", `${message} The ${what} is kept at ${path}`, details);
}
