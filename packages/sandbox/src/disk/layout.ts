import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ancestorsOf, unsupported } from "@anyagent/core/internal";
import type { GuardPlan } from "../guard/plan.js";
import { entriesOf, insideAnyOf, isInside, outermost, unique } from "../paths.js";
import type { Mirror, Mount, Mounts } from "../policy.js";
import type { Disk } from "./disk.js";
import type { PrivateRoot } from "./private-root.js";
import { hostSockets } from "./sockets.js";

/** All that a sandbox's disk is laid out from. */
export interface Contents {
  disk: Disk;
  guards: GuardPlan;
  root: PrivateRoot;
  /** The files in the project that are shown with another text. */
  replaced: Map<string, string>;
  /** The history, the adapter's temporary files, and the inbox. */
  alsoWritable: string[];
  /** The launcher's own folder. */
  alsoReadable: string[];
}

/**
 * A mask goes when the user replaces its file, and then the run must stop. So where a file's folder is
 * read-only, the sandbox gets a mirror of that folder instead.
 */
export function replacementsIn({
  disk,
  guards,
  root,
  replaced,
}: Omit<Contents, "alsoWritable" | "alsoReadable">) {
  const isWritable = insideAnyOf(disk.writable);
  const isReadOnly = insideAnyOf(guards.readOnly);
  const mirrors = new Map<string, Mirror>();
  const masks: string[] = [];
  for (const path of replaced.keys()) {
    const folder = dirname(path);
    const isMirrored =
      (!isWritable(folder) || isReadOnly(folder)) &&
      !folder.includes("/.git/modules/") &&
      // Such a file lies among the project's own, which may be many and large.
      !guards.found.settings.includes(path) &&
      !disk.writable.some((each) => isInside(each, folder));
    if (!isMirrored) {
      if (existsSync(path)) masks.push(path);
      continue;
    }
    const mirror = mirrors.get(folder) ?? { folder, copy: root.at(folder), replaced: [] };
    mirror.replaced.push(basename(path));
    mirrors.set(folder, mirror);
  }
  return { mirrors: [...mirrors.values()], masks };
}

/** A folder that holds a guarded path could otherwise be renamed, and a new one made in its place. */
function pinsFor(writable: string[], guarded: string[]): Mounts["pins"] {
  return writable.map((top) => {
    const above = guarded
      .filter((path) => isInside(path, top))
      .flatMap((path) => ancestorsOf(dirname(path)));
    return [top, unique(above).filter((path) => path !== top && isInside(path, top))];
  });
}

/** Bubblewrap takes 9,000 arguments, and its time grows with the square of the mounts. */
const mostMounts = 2500;

export function mountsFor(contents: Contents, more: Mount[]): Mounts {
  const { disk, guards, root, alsoWritable, alsoReadable } = contents;
  const { mirrors, masks } = replacementsIn(contents);
  const isWritable = insideAnyOf(disk.writable);
  const isInProject = insideAnyOf(disk.whole);
  const as = (kind: Mount["kind"], paths: string[], source?: (path: string) => string) =>
    paths.map((path): Mount => ({ path, kind, source: source?.(path) }));
  const sockets = [
    ...guards.sockets,
    ...hostSockets((path) => isInProject(path) || disk.readable.has(path)),
  ];
  const inMirrors = mirrors.flatMap(({ folder }) =>
    entriesOf(folder).flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : [])),
  );
  const isMirrored = (path: string) => mirrors.some(({ folder }) => folder === dirname(path));
  const mounts = [
    ...as("write", outermost(disk.own), root.at),
    ...as("read", [
      ...disk.readable.paths,
      ...alsoReadable,
      ...disk.whole.filter((path) => !isWritable(path)),
    ]),
    ...as("write", [...disk.writable, ...alsoWritable]),
    ...as("guard", [...guards.readOnly, ...inMirrors]),
    ...as("mask", [...mirrors.map(({ folder }) => folder), ...masks], root.at),
    ...as(
      "mask",
      unique(sockets).filter((path) => !isMirrored(path)),
      () => "/dev/null",
    ),
    ...more,
  ];
  const pins = pinsFor(disk.writable, [...guards.readOnly, ...masks]);
  const count = mounts.length + pins.flatMap(([, folders]) => folders).length;
  if (count > mostMounts) {
    throw unsupported(
      `A sandbox can show or guard ${mostMounts} places, and this one has ${count}. Run it in a subfolder, or narrow "sandbox.write" and "sandbox.read".`,
    );
  }
  // Each mount lies on those above it. The sort keeps the order of those at one path.
  return {
    root: root.path,
    mounts: mounts.sort((a, b) => a.path.length - b.path.length),
    pins,
    mirrors,
  };
}
