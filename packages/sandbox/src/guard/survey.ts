import { type Dirent, readdirSync } from "node:fs";
import { basename } from "node:path";
import { orUndefined } from "@anyagent/core/internal";
import type { Locks } from "./locks.js";

/** What a walk through the project finds. */
export interface Survey {
  settings: string[];
  /** Each `.git`, and each folder that git would take for a bare repository. */
  repositories: string[];
  sockets: string[];
}

const list = (folder: string) => orUndefined(() => readdirSync(folder, { withFileTypes: true }));

function isBare(entries: Dirent[]): boolean {
  const has = (name: string) => entries.some((entry) => entry.name === name);
  return has("HEAD") && (has("commondir") || (has("objects") && has("refs")));
}

/** Installed packages are left out: they are many, and are code that the agent may change anyway. */
export function survey(folders: string[], names: string[], locks?: Locks): Survey {
  const found: Survey = { settings: [], repositories: [], sockets: [] };
  const lastNames = new Set(names.map((name) => basename(name)));
  function visit(folder: string, entries: Dirent[]): void {
    if (isBare(entries)) found.repositories.push(folder);
    for (const entry of entries) {
      const { name } = entry;
      const path = `${folder}/${name}`;
      if (name.length === 4 && name.toLowerCase() === ".git") found.repositories.push(path);
      else if (lastNames.has(name) && names.some((each) => path.endsWith(`/${each}`)))
        found.settings.push(path);
      else if (entry.isDirectory() && name !== "node_modules") walk(path);
      else if (entry.isSocket()) found.sockets.push(path);
    }
  }
  function walk(folder: string): void {
    locks?.open(folder);
    visit(folder, list(folder) ?? []);
  }
  for (const folder of folders) walk(folder);
  return found;
}
