import { rmSync } from "../../system/node-modules.js";
import { KeptHold } from "./hold.js";
import { type KeptWork, type Label, writeLabel } from "./label.js";
import { makeKeptFolder } from "./roots.js";

/**
 * A folder that outlives this process unless it is removed. It is labelled from the start, so that
 * keeping it later takes no space and no time, and a crash keeps it too.
 */
export class KeptFolder extends KeptHold {
  readonly work: KeptWork;

  /** Makes and holds a new folder, whose id starts with `family`, or stands for one that exists. */
  constructor(item: Label | KeptWork, family = "") {
    const exists = "path" in item;
    super(exists ? item.path : makeKeptFolder(family), exists ? undefined : "held");
    try {
      if (!exists) this.hold();
      this.work = exists ? item : writeLabel(this.path, item);
    } catch (error) {
      this.removeNow();
      throw error;
    }
  }

  /** From now on it is listed, and can be cleared. */
  release(): KeptWork {
    this.letGo();
    return this.work;
  }

  /** For a folder that nobody else knows of yet. */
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
