import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Env } from "@anyagent/core";
import { type Content, createFile, fileOn } from "../content.js";
import { ancestorsOf, childOf, Disk } from "../disk.js";
import type { Project } from "../project.js";
import type { Store } from "./store.js";

/** Where git runs. */
export interface Place {
  cwd: string;
  env?: Env;
}

/**
 * A folder in which git converts these paths as the project's repository would. It holds only the
 * `.gitattributes` files above them, each of which is the project's unless it is among `changed`.
 */
export function standInFor(
  project: Project,
  store: Store,
  paths: string[],
  changed = new Map<string, Content | undefined>(),
): Place {
  const [real, cwd] = [new Disk(project.root), store.newPath()];
  mkdirSync(cwd);
  for (const folder of new Set(["", ...paths.flatMap(ancestorsOf)])) {
    const path = childOf(folder, ".gitattributes");
    const content = changed.has(path) ? changed.get(path) : fileOn(real, path);
    if (content) createFile(new Disk(cwd), path, content);
  }
  const gitFolder = project.repository ? dirname(project.repository.index) : store.folder;
  return { cwd, env: { GIT_DIR: gitFolder, GIT_WORK_TREE: cwd } };
}
