import type { FileChange } from "@anyagent/core/adapter";
import type { AcpToolCall } from "./dialect.js";

/** What a call does to each file, as far as its kind, diffs and locations tell. */
export function filesOf({ kind, content, locations }: AcpToolCall): FileChange[] {
  const diffs = content?.filter((part) => part.type === "diff") ?? [];
  const places = kind === "edit" || kind === "delete" || kind === "move" ? (locations ?? []) : [];
  const paths = [...new Set([...diffs, ...places].map(({ path }) => path))];
  return paths.map((path, index) => {
    if (kind === "delete") return { path, kind: "deleted" };
    // A move names where the file was, and then where it goes.
    if (kind === "move" && paths.length === 2 && index === 0) return { path, kind: "deleted" };
    // Agents leave out `oldText` for a file that they overwrite too, so core looks for itself.
    const existed = diffs.some((diff) => diff.path === path && diff.oldText);
    return { path, kind: "modified", ...(!existed && { unknown: "before" }) };
  });
}
