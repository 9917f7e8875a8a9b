import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmdirSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  ancestorsOf,
  isPlaceholder,
  leaseName,
  orUndefined,
  placeholderMarks,
} from "@anyagent/core/internal";
import { isInside } from "./paths.js";
import type { Ignoring } from "./policy.js";

// A placeholder is a folder wherever that can be, since git never sees one with no file in it.
// Removing it would undo the mount in every other sandbox too, so each sandbox holds a lease.

/** Processes in other containers cannot be told by their ids. */
const ownNamespace = () => /\d+/.exec(readlinkSync("/proc/self/ns/pid"))?.[0];

const namesIn = (folder: string) => orUndefined(() => readdirSync(folder));

function lease(folder: string): void {
  const isNew = orUndefined(() => mkdirSync(folder) ?? true);
  const names = namesIn(folder);
  const leases = names?.flatMap((name) => leaseName.exec(name)?.[1] ?? []) ?? [];
  // A file, or a folder of the user's, needs none.
  if (!names || (names.length > 0 && leases.length === 0)) return;
  const origin = isNew || leases.includes("made") ? "made" : "found";
  // If its last holder has just removed the folder, this makes it again.
  const name = `.anyagent-${origin}-${ownNamespace()}-${process.pid}`;
  orUndefined(() => mkdirSync(join(folder, name), { recursive: true }));
}

function isAlive(pid: number): boolean {
  const stat = orUndefined(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  return stat !== undefined && !/\) Z /.test(stat);
}

/** Ends this process's lease and those of dead ones. The last one removes the folder. */
function vacate(folder: string, beforeRemoval?: () => void): void {
  const leases = (namesIn(folder) ?? []).flatMap((name) => {
    const [, origin, namespace, pid] = leaseName.exec(name) ?? [];
    const isHeld =
      namespace !== ownNamespace() || (Number(pid) !== process.pid && isAlive(Number(pid)));
    return origin ? [{ name, origin, isHeld }] : [];
  });
  for (const { name, isHeld } of leases)
    if (!isHeld) orUndefined(() => rmdirSync(join(folder, name)));
  if (!leases.some(({ origin }) => origin === "made")) return;
  if (namesIn(folder)?.some((name) => leaseName.test(name))) return;
  beforeRemoval?.();
  orUndefined(() => rmdirSync(folder));
}

// Without this field, the CLI would try to add it.
const emptyConfig = '{ "$schema": "https://opencode.ai/config.json" }\n';

/** For the names at which a folder would make a program fail: a text that changes nothing. */
const placeholderTexts = new Map([
  ["commondir", ".\n"],
  [".gitignore", "#\n"],
  ...["opencode.json", "opencode.jsonc", "kilo.json", "kilo.jsonc"].map(
    (name) => [name, emptyConfig] as const,
  ),
]);

export const needsFile = (path: string) => placeholderTexts.has(basename(path));
const leasesBeside = (file: string) => join(dirname(file), ".anyagent-sandbox");

/** Keeps a placeholder file out of `git status` and `git add`, outside the sandbox too. */
function setIgnored(path: string, isIgnored: boolean, { root, excludeFile }: Ignoring): void {
  if (!excludeFile || !isInside(path, root) || basename(path) === "commondir") return;
  const pattern = path.slice(root.length).replace(/[\\*?[ ]/g, "\\$&");
  const rule = `\n# AnyAgent's sandbox holds this name while it runs.\n${pattern}\n`;
  const text = orUndefined(() => readFileSync(excludeFile, "utf8")) ?? "";
  if (text.includes(rule) === isIgnored) return;
  orUndefined(() => mkdirSync(dirname(excludeFile)));
  // In place, since running sandboxes have a mount on this file.
  orUndefined(() => writeFileSync(excludeFile, isIgnored ? text + rule : text.replace(rule, "")));
}

const withLeasedParents = (path: string) =>
  ancestorsOf(path).filter(
    (each, depth) =>
      depth === 0 || !existsSync(each) || namesIn(each)?.some((name) => leaseName.test(name)),
  );

/** Makes each of these paths exist until `releasePaths`. Gives what else must then be read-only. */
export function holdPaths(paths: string[], ignoring: Ignoring): string[] {
  // Git warns of a folder at its own files' names, so there the runtime's empty file stands in.
  const isFolder = (path: string) =>
    !needsFile(path) && !/\/(config\.worktree|info\/exclude)$/.test(path);
  for (const path of paths.filter(isFolder)) withLeasedParents(path).reverse().forEach(lease);
  const files = paths.filter(
    (path) => needsFile(path) && (!existsSync(path) || isPlaceholder(path)),
  );
  for (const path of files) {
    lease(leasesBeside(path));
    setIgnored(path, true, ignoring);
    const text = placeholderTexts.get(basename(path)) ?? "";
    const { mode, time } = placeholderMarks;
    orUndefined(() => {
      writeFileSync(path, text, { flag: "wx", mode });
      utimesSync(path, time, time);
    });
  }
  return files.map(leasesBeside);
}

/** Removes the placeholders that no running sandbox needs, also those of one that was killed. */
export function releasePaths(paths: string[], ignoring: Ignoring): void {
  const files = paths.filter(needsFile);
  for (const leases of new Set(files.map(leasesBeside))) {
    vacate(leases, () => {
      for (const path of files.filter((file) => leasesBeside(file) === leases)) {
        if (isPlaceholder(path)) orUndefined(() => rmSync(path));
        setIgnored(path, false, ignoring);
      }
    });
  }
  const folders = new Set(paths.flatMap(withLeasedParents));
  for (const folder of [...folders].sort((a, b) => b.length - a.length)) vacate(folder);
}
