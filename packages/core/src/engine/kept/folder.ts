import { join } from "node:path";
import { fileSystem, rmSync } from "../../system/node-modules.js";
import { PidLock } from "../../system/pid-lock.js";
import { unlockFolder } from "../process/temp-files.js";
import { type KeptWork, type Label, writeLabel } from "./label.js";
import { makeKeptFolder } from "./roots.js";

/** Removes a folder that an agent worked in. Tools such as Go leave read-only folders. */
export async function removeFolder(path: string): Promise<void> {
  const remove = () => fileSystem().rm(path, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch((error) => {
    if (!["EACCES", "EPERM"].includes(error.code)) throw error;
    unlockFolder(Buffer.from(path));
    return remove();
  });
}

/**
 * A folder that outlives this process unless it is removed. It is labelled from the start, so that
 * keeping it later takes no space and no time, and a crash keeps it too.
 */
export class KeptFolder {
  readonly path = makeKeptFolder();
  readonly work: KeptWork;
  readonly #lock = new PidLock(this.path);

  constructor(label: Label) {
    try {
      this.#lock.hold();
      this.work = writeLabel(this.path, label);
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
    this.#lock.release();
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
