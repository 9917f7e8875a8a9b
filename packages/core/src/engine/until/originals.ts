import { isAbsolute, join, relative, sep } from "node:path";
import { setImmediate as nextLoop } from "node:timers/promises";
import { throwIfAborted } from "../../async/abort.js";
import { AnyAgentError } from "../../protocol/error.js";
import { limits } from "../../protocol/limits.js";
import { invalid, overLimit } from "../../protocol/refusals.js";
import { orUndefined } from "../../protocol/values.js";
import { messageOf } from "../../protocol/wrap.js";
import {
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
} from "../../system/node-modules.js";
import type { PathPatterns } from "./patterns.js";

/** A protected file or link as the run found it. It is held in memory, out of any agent's reach. */
export type Original = { bytes: Buffer; mode: number } | { link: string };

export interface Originals {
  /** By the path from the root, which leads through no link. */
  files: Map<string, Original>;
  /** The paths that the patterns matched, which may. */
  matched: string[];
}

/** Reads all that the patterns match below `root`, which is a real path. */
export async function readOriginals(
  root: string,
  patterns: PathPatterns,
  signal?: AbortSignal,
): Promise<Originals> {
  const files = new Map<string, Original>();
  const matched: string[] = [];
  const followed = new Set<string>();
  const fromRoot = (path: string) => relative(root, path).replaceAll(sep, "/");
  let [size, seen] = [0, 0];

  function readFile(name: string, path: string) {
    const { mode, size: own } = lstatSync(path);
    size += own;
    if (size > limits.protectedBytes) {
      const what = `With ${name}, the size of the files that "protect" matches`;
      throw overLimit(what, limits.protectedBytes, "bytes", { option: "until" });
    }
    files.set(fromRoot(path), { bytes: readFileSync(path), mode: mode & 0o7777 });
    matched.push(name);
  }

  /** A link protects nothing unless what it leads to in the project is protected too. */
  async function readLink(name: string, path: string) {
    const before = matched.length;
    const target = orUndefined(() => realpathSync(path));
    const way = target === undefined ? ".." : fromRoot(target);
    if (target && !/^\.\.(\/|$)/.test(way) && !isAbsolute(way) && !followed.has(path)) {
      followed.add(path);
      await visit(name, target, lstatSync(target));
    }
    if (patterns.matches(name)) matched.push(name);
    if (matched.length > before) files.set(fromRoot(path), { link: readlinkSync(path) });
  }

  async function readFolder(prefix: string, path: string) {
    // What we may not look into, such as a container's data, the check cannot read either.
    for (const entry of orUndefined(() => readdirSync(path, { withFileTypes: true })) ?? []) {
      const name = prefix + entry.name;
      if (patterns.leadsToMatch(name)) await visit(name, join(path, entry.name), entry);
    }
  }

  type Kind = Record<"isDirectory" | "isFile" | "isSymbolicLink", () => boolean>;

  async function visit(name: string, path: string, kind: Kind): Promise<void> {
    if (++seen % 500 === 0) await nextLoop();
    throwIfAborted(signal);
    try {
      if (kind.isDirectory()) await readFolder(`${name}/`, path);
      else if (kind.isSymbolicLink()) await readLink(name, path);
      else if (kind.isFile() && patterns.matches(name)) readFile(name, path);
    } catch (cause) {
      if (cause instanceof AnyAgentError) throw cause;
      const message = `"protect" matches ${name}, which cannot be read: ${messageOf(cause)}`;
      throw invalid(message, { option: "until" });
    }
  }

  await readFolder("", root);
  return { files, matched };
}
