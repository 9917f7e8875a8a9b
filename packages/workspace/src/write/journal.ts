import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { KeptFolder, PidLock } from "@anyagent/core/internal";
import { createFile, type Owner, onDisk } from "../content.js";
import { codeOf, Disk } from "../disk.js";

export const journalName = ".anyagent-journal";

/** An uncovered thing's way back to its place. */
export interface Move {
  from: string;
  to: string;
  identity: string;
}

/** How to treat folders. */
export interface FolderPlan {
  /** Those that must exist afterwards, with this mode. A missing one comes before those in it. */
  wanted: [path: string, looks: Owner & { mode: number }][];
  /** Those that go if they are left empty. */
  unwanted: string[];
}

/** All that a job will do, written down before it does any of it. */
export interface Plan {
  version: 1;
  job: "apply" | "restore" | "update";
  /** See `receipt.ts`. */
  receipt?: string;
  /** Each side is a fingerprint, or is missing where there is no file. */
  files: { path: string; before?: string; after?: string }[];
  moves: Move[];
  folders: FolderPlan;
  /** The read-only folders that the job writes in, which are writable for as long as it takes. */
  readOnly: [path: string, mode: number][];
}

/**
 * A folder in the project that is both the lock and the record of one job. New files wait in
 * `after`, and those that they replace go to `before`. On the project's own disk each step is a
 * rename, which needs no space, and which shows afterwards whether it happened.
 */
export class Journal {
  /** Once the journal is removed, another process may make its own. */
  readonly lock: PidLock;
  readonly planFile: string;
  readonly #donePlan: string;

  constructor(
    readonly root: string,
    readonly folder = join(root, journalName),
  ) {
    this.lock = new PidLock(this.folder);
    this.planFile = join(this.folder, "plan.json");
    this.#donePlan = join(this.folder, "done.json");
  }

  get before(): Disk {
    return new Disk(join(this.folder, "before"));
  }

  get after(): Disk {
    return new Disk(join(this.folder, "after"));
  }

  /** Gives `false` if there is one already. */
  create(): boolean {
    try {
      mkdirSync(this.folder, { mode: 0o700 });
    } catch (error) {
      if (codeOf(error) === "EEXIST") return false;
      throw error;
    }
    try {
      this.lock.hold();
      writeFileSync(join(this.folder, ".gitignore"), "*\n");
      for (const { root } of [this.before, this.after]) mkdirSync(root);
      return true;
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  get hasPlan(): boolean {
    return existsSync(this.planFile) || this.isDone;
  }

  /** Whether every step was taken, and only the backup is left to be put away. */
  get isDone(): boolean {
    return existsSync(this.#donePlan);
  }

  markDone(): void {
    renameSync(this.planFile, this.#donePlan);
  }

  writePlan(plan: Plan): void {
    const text = JSON.stringify({ ...plan, inode: lstatSync(this.folder).ino });
    writeFileSync(`${this.planFile}.new`, text, { flush: true });
    renameSync(`${this.planFile}.new`, this.planFile);
  }

  /** The plan, unless it cannot be trusted, as one that came with a download cannot. */
  readPlan(): Plan | undefined {
    try {
      const file = this.isDone ? this.#donePlan : this.planFile;
      const plan = JSON.parse(readFileSync(file, "utf8")) as Plan & { inode: number };
      const paths = [
        ...plan.files.map(({ path }) => path),
        ...plan.moves.flatMap(({ from, to }) =>
          [from, to].map((path) => path.replace(/\.git$/, "")),
        ),
        ...plan.folders.wanted.map(([path]) => path),
        ...plan.folders.unwanted,
        ...plan.readOnly.map(([path]) => path),
      ];
      const leadsOut = paths.some((path) => /(^|[/\\])(\.\.|\.git)($|[/\\])/i.test(path));
      const isOwn = plan.inode === lstatSync(this.folder).ino;
      return plan.version === 1 && isOwn && !leadsOut ? plan : undefined;
    } catch {
      return undefined;
    }
  }

  /** Moves its files to the kept work, removes it, and gives the place. */
  keep(): string | undefined {
    const sides = Object.entries({ before: this.before, after: this.after }).filter(
      ([, disk]) => existsSync(disk.root) && disk.leaves("").length > 0,
    );
    const place = sides.length > 0 ? this.#moveOut(sides) : undefined;
    this.remove();
    return place;
  }

  remove(): void {
    // Without its plan, what a crash leaves of it is known to be of no use.
    for (const plan of [this.planFile, this.#donePlan]) rmSync(plan, { force: true });
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  #moveOut(sides: [string, Disk][]): string {
    let kept: KeptFolder | undefined;
    const moved: [string, string][] = [];
    try {
      kept = new KeptFolder({ kind: "backup", project: this.root });
      for (const [name, disk] of sides) {
        if (moveOrCopy(disk, kept.at(name))) moved.push([kept.at(name), disk.root]);
      }
      return kept.release().path;
    } catch {
      // There is no room for them elsewhere, so they stay in the project, ignored by git.
      for (const [from, to] of moved) renameSync(from, to);
      kept?.removeNow();
      const place = join(this.root, `.anyagent-backup-${Date.now()}`);
      this.lock.release();
      renameSync(this.folder, place);
      return place;
    }
  }
}

/** Gives `true` if the folder was moved, and `false` if it had to be copied to another disk. */
function moveOrCopy(from: Disk, to: string): boolean {
  try {
    renameSync(from.root, to);
    return true;
  } catch (error) {
    if (codeOf(error) !== "EXDEV") throw error;
  }
  for (const path of from.leaves(""))
    createFile(new Disk(to), path, onDisk(from, path, lstatSync(from.at(path))));
  return false;
}
