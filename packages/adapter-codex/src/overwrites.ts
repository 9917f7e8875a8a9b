import type { AdapterEvent, FileEdit, PermissionRequest } from "@anyagent/core/adapter";
import type { Notification } from "./messages.js";

const pathsOf = (edit: FileEdit) =>
  "movedTo" in edit && edit.movedTo ? [edit.path, edit.movedTo] : [edit.path];

/** Codex calls a file new, or moves another onto it, without a word about what was there. */
const mayOverwrite = (edit: FileEdit) =>
  pathsOf(edit).length > 1 || ("after" in edit && edit.after !== null);

/** The text on one side of hunks that cover a whole file. */
const wholeText = (hunks: string) =>
  hunks
    .slice(hunks.indexOf("\n") + 1)
    .replace(/\n\\ No newline at end of file\n$/, "")
    .replace(/(^|\n)[-+]/g, "$1");

/** One file's part of a git diff, whose names start at the repository's root or at `cwd`. */
function editIn(parts: string[], path: string): FileEdit | undefined {
  const names = path.split(/[\\/]/).map((_name, n, all) => all.slice(n).join("/"));
  const part = names
    .map((name) => parts.find((each) => each.startsWith(`a/${name} b/${name}\n`)))
    .find(Boolean);
  if (!part) return undefined;
  const start = part.indexOf("\n@@ ") + 1 || part.length;
  const [header, hunks] = [part.slice(0, start), part.slice(start)];
  if (header.includes("\nnew file mode")) return { path, before: null, after: wholeText(hunks) };
  if (header.includes("\ndeleted file mode"))
    return { path, before: wholeText(hunks), after: null };
  return { path, hunks };
}

/**
 * Without approvals Codex does not wait for us before it applies a patch. What that overwrote is
 * only in the diff of the whole turn, which follows the patch's end.
 */
export class Overwrites {
  /** For these the turn's diff also has what an earlier patch did. */
  readonly #patched = new Set<string>();
  readonly #held = new Map<string, { result: AdapterEvent; edits: FileEdit[]; fresh: string[] }>();

  *hold(
    result: AdapterEvent,
    { edits = [] }: PermissionRequest,
    threadId: string,
  ): Generator<AdapterEvent> {
    if (result.type !== "tool-result" || result.isError) return yield result;
    const fresh = edits.flatMap(pathsOf).filter((path) => !this.#patched.has(path));
    for (const path of fresh) this.#patched.add(path);
    if (edits.some(mayOverwrite)) this.#held.set(threadId, { result, edits, fresh });
    else yield result;
  }

  /** Gives the result that waited for its thread's next notification, which may be the turn's diff. */
  *release(threadId: string, next?: Notification): Generator<AdapterEvent> {
    const held = this.#held.get(threadId);
    if (held?.result.type !== "tool-result") return;
    this.#held.delete(threadId);
    const parts =
      next?.method === "turn/diff/updated"
        ? `\n${next.params.diff}`.split(/(?<=\n)diff --git /)
        : [];
    const edits = held.edits.flatMap((edit) => {
      if (!mayOverwrite(edit)) return edit;
      const found = pathsOf(edit).map((path) => held.fresh.includes(path) && editIn(parts, path));
      return found.every(Boolean) ? (found as FileEdit[]) : edit;
    });
    yield { ...held.result, edits };
  }
}
