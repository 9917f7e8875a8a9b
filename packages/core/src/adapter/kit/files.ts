import { join } from "node:path";
import { AnyAgentError } from "../../protocol/error.js";
import { orUndefined } from "../../protocol/values.js";
import { messageOf } from "../../protocol/wrap.js";
import type { Host } from "../host.js";

/** The error for a file that exists and cannot be read, which must never count as an empty one. */
export const unreadable = (path: string, cause: unknown) =>
  new AnyAgentError("Invocation", `Cannot read ${path}: ${messageOf(cause)}.`, { cause });

/**
 * The first file at or under one of these paths. Folders that hold no file count for nothing, and
 * what cannot be read counts as a file.
 */
export function firstFileIn(host: Host, paths: readonly string[]): string | undefined {
  const seen = new Set<string>();
  function search(candidates: readonly string[]): string | undefined {
    for (const path of candidates) {
      const real = host.realPath(path);
      if (real === undefined || seen.has(real)) continue;
      seen.add(real);
      const names = orUndefined(() =>
        host.readText(path) === undefined ? host.list(path) : undefined,
      );
      if (!names) return path;
      const below = search(names.map((name) => join(path, name)));
      if (below) return below;
    }
    return undefined;
  }
  return search(paths);
}
