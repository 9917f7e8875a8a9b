import type { FileChange, FileEdit, Replacement } from "../../protocol/events.js";
import type { NativeCall } from "../wiring.js";

const kinds = { add: "added", update: "modified", delete: "deleted" } as const;

/** What one part of a patch does to a file, in the words of OpenAI's `apply_patch`. */
export type PatchAction = keyof typeof kinds;

/** The changes that one part of a patch makes. A move deletes one file and adds another. */
export function patchChanges(
  path: string,
  action: PatchAction,
  movedTo?: string | null,
): FileChange[] {
  if (!movedTo) return [{ path, kind: kinds[action] }];
  return [
    { path, kind: "deleted" },
    { path: movedTo, kind: "added" },
  ];
}

// CLIs trim a header before they read it, so an indented one counts too.
const header = /^\*\*\* (?:(Add|Update|Delete) File|Move to):(.+)$/s;

/** Each change that a patch in OpenAI's `apply_patch` format would make. */
export function parsePatch(patch: string): FileChange[] {
  const changes: FileChange[] = [];
  for (const line of patch.split("\n")) {
    const [, action, path] = header.exec(line.trim()) ?? [];
    if (path === undefined) continue;
    const moved = action === undefined ? changes.at(-1) : undefined;
    if (moved?.kind === "modified") moved.kind = "deleted";
    changes.push({
      path: path.trim(),
      kind: kinds[(action?.toLowerCase() ?? "add") as PatchAction],
    });
  }
  return changes;
}

/** The text of those lines of a hunk that have one of these marks. A blank line is context. */
const side = (lines: string[], marks: string) =>
  lines.flatMap((line) => (marks.includes(line[0] ?? " ") ? `${line.slice(1)}\n` : [])).join("");

function replacementsIn(lines: string[]): Replacement[] {
  const hunks = [{ below: "", lines: [] as string[] }];
  for (const line of lines) {
    if (line.startsWith("@@")) hunks.push({ below: line.slice(2).trim(), lines: [] });
    else hunks.at(-1)?.lines.push(line);
  }
  return hunks
    .filter(({ lines }) => lines.length > 0)
    .map(({ below, lines }) => ({ below, from: side(lines, " -"), to: side(lines, " +") }));
}

/** What a patch in that format does to the text of each file. */
export function patchEdits(patch: string): FileEdit[] {
  const parts: { action: string; path: string; movedTo?: string; lines: string[] }[] = [];
  for (const line of patch.trimEnd().split(/\r?\n/)) {
    const [, action, path] = header.exec(line.trim()) ?? [];
    const part = parts.at(-1);
    if (action && path) parts.push({ action, path: path.trim(), lines: [] });
    else if (part && path) part.movedTo = path.trim();
    else if (!line.startsWith("*** ")) part?.lines.push(line);
  }
  return parts.map(({ action, path, movedTo, lines }) => {
    if (action === "Update") return { path, movedTo, replacements: replacementsIn(lines) };
    return { path, after: action === "Add" ? side(lines, "+") : null };
  });
}

/** For a wiring: the file tools of a model that has only a patch tool. */
export function patchingTools(patch: (text: string) => NativeCall) {
  const marked = (mark: string, text: string) => mark + text.replaceAll("\n", `\n${mark}`);
  const onePart = (...lines: string[]) =>
    patch(["*** Begin Patch", ...lines, "*** End Patch"].join("\n"));
  return {
    patch,
    write: (path: string, content: string) =>
      onePart(`*** Add File: ${path}`, marked("+", content.replace(/\n$/, ""))),
    edit: (path: string, from: string, to: string) =>
      onePart(`*** Update File: ${path}`, "@@", marked("-", from), marked("+", to)),
  };
}
