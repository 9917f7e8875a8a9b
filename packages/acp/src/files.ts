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
    if (kind === "move" && paths.length === 2) return { path, kind: index ? "added" : "deleted" };
    const isNew = diffs.some((diff) => diff.path === path && diff.oldText == null);
    return { path, kind: isNew ? "added" : "modified" };
  });
}
