import type { FileChange } from "../contract/events.js";
import type { NativeCall } from "../contract/wiring.js";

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

/** For a wiring: the file tools of a model that has only a patch tool. */
export function patchingTools(patch: (text: string) => NativeCall) {
  const onePart = (...lines: string[]) =>
    patch(["*** Begin Patch", ...lines, "*** End Patch"].join("\n"));
  return {
    patch,
    write: (path: string, content: string) =>
      onePart(`*** Add File: ${path}`, content.replace(/\n$/, "").replace(/^/gm, "+")),
    edit: (path: string, from: string, to: string) =>
      onePart(`*** Update File: ${path}`, "@@", `-${from}`, `+${to}`),
  };
}
