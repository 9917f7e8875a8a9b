import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ancestorsOf, orUndefined } from "@anyagent/core/internal";
import { entriesOf, isInAny, isInside, real, statOf } from "./paths.js";

/** A checkout, and the folders in which git keeps it. */
export interface Repository {
  root: string;
  /** Its own, and for a linked worktree the one that it shares. */
  gitDirs: string[];
}

const textOf = (path: string) => orUndefined(() => readFileSync(path, "utf8").trim()) ?? "";

const isGitDir = (folder: string) => existsSync(join(folder, "HEAD"));

/** A project could name any repository in its `.git` file, so the other side must agree. */
function linkedGitDirs(root: string): string[] {
  const named = /^gitdir: (.+)/.exec(textOf(join(root, ".git")))?.[1];
  if (!named) return [];
  const own = real(resolve(root, named));
  const leadsTo = (path: string | undefined, wanted: string) =>
    Boolean(path) && real(resolve(own, path ?? "")) === wanted;
  const isWorktree =
    basename(dirname(own)) === "worktrees" && leadsTo(textOf(join(own, "gitdir")), `${root}/.git`);
  if (isWorktree) return [own, resolve(own, "../..")];
  return leadsTo(/^\s*worktree = (.+)/m.exec(textOf(join(own, "config")))?.[1], root) ? [own] : [];
}

/** The repository that holds `cwd`, unless it would lay open one of the `hidden` folders. */
export function repositoryOf(cwd: string, hidden: string[]): Repository | undefined {
  for (const root of ancestorsOf(cwd)) {
    if (hidden.some((folder) => isInside(folder, root))) return undefined;
    const dotGit = join(root, ".git");
    if (statOf(dotGit)?.isFile()) return { root, gitDirs: linkedGitDirs(root) };
    if (isGitDir(dotGit)) return { root, gitDirs: real(dotGit) === dotGit ? [dotGit] : [] };
  }
  return undefined;
}

/** The object stores that a repository borrows from, as a copy does from its project. */
export function borrowedObjects(objects: string, seen: string[] = []): string[] {
  return textOf(join(objects, "info", "alternates"))
    .split("\n")
    .map((line) => real(resolve(objects, line)))
    .filter((path) => path !== objects && basename(path) === "objects" && !seen.includes(path))
    .flatMap((path) => [path, ...borrowedObjects(path, [...seen, objects])]);
}

/** A git folder, with those of its submodules and linked worktrees. */
export function withInnerGitDirs(gitDir: string): string[] {
  const search = (folder: string): string[] =>
    entriesOf(folder)
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => join(folder, name))
      .flatMap((inner) => (isGitDir(inner) ? withInnerGitDirs(inner) : search(inner)));
  return [gitDir, ...search(join(gitDir, "modules")), ...search(join(gitDir, "worktrees"))];
}

/** What git's configuration in a project means for a sandbox. */
export interface GitSettings {
  /** A `.gitconfig` with just what a commit needs. The user's own may hold tokens. */
  essentials: string;
  /** The user's ignore and attribute files. */
  readable: string[];
  /** The files that the configuration includes. */
  includes: string[];
  hookFolders: string[];
}

const essential =
  /^(user\.(name|email)|init\.defaultbranch|safe\.directory|core\.(autocrlf|eol|excludesfile|attributesfile))$/;

export function gitSettings(root: string, home: string, env: NodeJS.ProcessEnv): GitSettings {
  const list = ["config", "--list", "--show-scope", "--show-origin", "--null"];
  const { stdout } = spawnSync("git", list, { cwd: root, env, encoding: "utf8", timeout: 10_000 });
  const pathOf = (value: string, from = root) =>
    resolve(
      from,
      value.replace(/^~(?=\/)/, () => home),
    );
  const settings: GitSettings = { essentials: "", readable: [], includes: [], hookFolders: [] };
  const entries = (stdout ?? "").matchAll(/(\w+)\0file:([^\0]*)\0([^\n\0]*)\n?([^\0]*)\0/g);
  for (const [, scope, origin = "", name = "", value = ""] of entries) {
    if (name === "core.hookspath") settings.hookFolders.push(hooksFolder(pathOf(value)));
    if (/^include(if\..*)?\.path$/.test(name))
      settings.includes.push(pathOf(value, dirname(pathOf(origin))));
    if (scope !== "global" || !essential.test(name)) continue;
    const [section, key = ""] = name.split(".");
    const isFile = key.endsWith("file");
    if (isFile) settings.readable.push(pathOf(value));
    settings.essentials += `[${section}]\n${key} = ${JSON.stringify(isFile ? pathOf(value) : value)}\n`;
  }
  return {
    ...settings,
    hookFolders: settings.hookFolders.filter((path) => !isInAny(root, [path])),
  };
}

/** Husky's hooks are in `.husky/_`, and run the scripts one folder up. */
const hooksFolder = (path: string) => (basename(path) === "_" ? dirname(path) : path);
