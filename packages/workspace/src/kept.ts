import { randomBytes } from "node:crypto";
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { basename, isAbsolute, join, resolve, sep } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import { unlockFolder } from "@anyagent/core/internal";
import { codeOf } from "./disk.js";
import { rethrow } from "./errors.js";
import { hold, holderOf, letGo } from "./holder.js";

/** Files that were not deleted, since they may exist nowhere else. */
export interface KeptWork {
  /** Pass it to `clearKept` to delete this item. */
  id: string;
  /** The folder that holds them. */
  path: string;
  /** `work` is an agent's, and was not applied. A `backup` is what a restore or an apply replaced. */
  kind: "work" | "backup";
  /** The folder that they belong to. */
  project: string;
  /** In a competition, the agent's id. */
  agent?: string;
  /** When the item was made. */
  createdAt: Date;
}

type Label = Pick<KeptWork, "kind" | "project" | "agent">;

const labelName = "kept.json";

function stateFolder(): string {
  const { XDG_STATE_HOME = "", LOCALAPPDATA } = process.env;
  if (isAbsolute(XDG_STATE_HOME)) return XDG_STATE_HOME;
  return (process.platform === "win32" && LOCALAPPDATA) || join(homedir(), ".local", "state");
}

/** Not the temporary folder, which a restart may empty, unless the home cannot be written. */
export function keptRoots(): string[] {
  const spare = join(tmpdir(), `anyagent-kept-${process.getuid?.() ?? "user"}`);
  const usual = join(stateFolder(), "anyagent", "kept");
  return [usual, spare].map((root) => (isOurs(root) ? realpathSync(root) : root));
}

/** In a shared temporary folder, another user could have made it first. */
function isOurs(root: string): boolean {
  try {
    const { uid } = lstatSync(root);
    return uid === (process.getuid?.() ?? uid);
  } catch {
    return false;
  }
}

function makeFolder(roots: string[]): string {
  const [root = "", ...spares] = roots;
  try {
    mkdirSync(root, { recursive: true, mode: 0o700 });
    if (!isOurs(root)) throw new Error(`${root} belongs to another user.`);
    const folder = join(realpathSync(root), randomBytes(4).toString("hex"));
    mkdirSync(folder, { mode: 0o700 });
    return folder;
  } catch (error) {
    if (spares.length === 0) throw error;
    return makeFolder(spares);
  }
}

/** Removes a folder that an agent worked in. Tools such as Go leave read-only folders. */
export async function removeFolder(path: string): Promise<void> {
  const remove = () => rm(path, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch((error) => {
    if (!["EACCES", "EPERM"].includes(codeOf(error))) throw error;
    unlockFolder(Buffer.from(path));
    return remove();
  });
}

/**
 * A folder that outlives this process unless it is removed. It is labelled from the start, so that
 * keeping it later takes no space and no time, and a crash keeps it too.
 */
export class KeptFolder {
  readonly path = makeFolder(keptRoots());
  readonly work: KeptWork;

  constructor(label: Label) {
    const createdAt = new Date();
    this.work = { ...label, id: basename(this.path), path: this.path, createdAt };
    try {
      hold(this.path);
      writeFileSync(this.at(labelName), JSON.stringify({ version: 1, ...label, createdAt }));
    } catch (error) {
      this.removeNow();
      throw error;
    }
  }

  at(name: string): string {
    return join(this.path, name);
  }

  /** From now on it is listed, and can be cleared. */
  release(): KeptWork {
    letGo(this.path);
    return this.work;
  }

  remove(): Promise<void> {
    return removeFolder(this.path);
  }

  removeNow(): void {
    rmSync(this.path, { recursive: true, force: true });
  }
}

/** Tells the user where something is kept, as a process warning. */
export function warnOfKept({ kind, path }: Pick<KeptWork, "kind" | "path">): void {
  const what = kind === "work" ? "Work that was not applied" : "A backup of the replaced files";
  const warning = new Error(`${what} is kept at ${path}`);
  // `process.emitWarning` waits for a tick, which never comes at exit.
  process.emit("warning", Object.assign(warning, { name: "AnyAgentWarning" }));
}

function readKept(path: string): KeptWork[] {
  try {
    if (holderOf(path)?.isRunning) return [];
    const { kind, project, agent, createdAt } = JSON.parse(
      readFileSync(join(path, labelName), "utf8"),
    ) as Label & { createdAt: string };
    const work = { id: basename(path), path, kind, project, createdAt: new Date(createdAt) };
    return [agent === undefined ? work : { ...work, agent }];
  } catch {
    // It is being made or removed, or it is not ours.
    return [];
  }
}

/** All that is kept, oldest first. A copy that is still in use is not listed. */
export async function listKept(): Promise<KeptWork[]> {
  const roots = keptRoots().filter(isOurs);
  const folders = roots.flatMap((root) => readdirSync(root).map((name) => join(root, name)));
  return folders.flatMap(readKept).sort((a, b) => +a.createdAt - +b.createdAt);
}

/** Deletes kept work for good. Name each by its `id`, or by any `keptAt` that points into it. */
export async function clearKept(names: readonly string[]): Promise<void> {
  if (!Array.isArray(names) || names.some((name) => typeof name !== "string")) {
    throw new AnyAgentError("InvalidOptions", "clearKept() takes a list of ids or paths.");
  }
  const all = await listKept();
  const chosen = names.map((name) => {
    const isInside = (path: string) => (resolve(name) + sep).startsWith(path + sep);
    const work = all.find(({ id, path }) => id === name || (isAbsolute(name) && isInside(path)));
    if (work) return work;
    const message = `Nothing was cleared, since "${name}" is not kept work, or is still in use.`;
    throw new AnyAgentError("InvalidOptions", message);
  });
  for (const { path } of chosen) await removeFolder(path).catch(rethrow);
}
