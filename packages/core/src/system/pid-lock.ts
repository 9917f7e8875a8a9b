import { dirname, join } from "node:path";
import { orUndefined } from "../protocol/values.js";
import {
  childProcess,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  uptime,
  utimesSync,
  writeFileSync,
} from "./node-modules.js";
import { readProcStat } from "./proc-stat.js";

const markName = /^(\w+)-by-([1-9]\d*)-(\d*)$/;

// Some disks count in twos, and `ps` in whole seconds.
const clockSlackMs = 5000;

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

/** When a process started. Where there is no `ps`, all that is known is when the machine did. */
function earliestStartOf(pid: number): number {
  const env = { LC_ALL: "C", TZ: "UTC" };
  const ask = () =>
    childProcess().execFileSync("/bin/ps", ["-o", "lstart=", "-p", `${pid}`], {
      env,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "ignore"],
      timeout: 2000,
    });
  const started = process.platform === "win32" ? undefined : orUndefined(ask)?.trim();
  return (started && Date.parse(`${started} UTC`)) || Date.now() - uptime() * 1000;
}

/** A pid is soon given to another process. That one started later than the one that left the mark. */
function isRunning(pid: number, startTick: string, markedAt: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) !== "EPERM") return false;
  }
  const stat = readProcStat(pid);
  if (stat?.isZombie) return false;
  if (stat && startTick) return `${stat.started}` === startTick;
  return earliestStartOf(pid) <= markedAt + clockSlackMs;
}

let ownName: string | undefined;

function ownMarkIn(folder: string, role: string): string {
  ownName ??= `by-${process.pid}-${readProcStat(process.pid)?.started ?? ""}`;
  return join(folder, `${role}-${ownName}`);
}

/** A network disk would date the mark by its own clock. */
const dateNow = (mark: string) => orUndefined(() => utimesSync(mark, new Date(), new Date()));

/**
 * A folder that one process at a time holds, for as long as that process lives. The holder's mark is
 * an empty file that is named for it, so it can be taken over in one step, and removed on a full disk.
 */
export class PidLock {
  /** Marks with different roles can lie side by side. A role is one word. */
  constructor(
    readonly folder: string,
    private readonly role = "held",
  ) {}

  get #mark(): string {
    return ownMarkIn(this.folder, this.role);
  }

  /** The roles of the folder's other marks whose processes still run. */
  otherRoles(): string[] {
    return readdirSync(this.folder).flatMap((name) => {
      const [, role, pid, startTick = ""] = markName.exec(name) ?? [];
      if (role === undefined || role === this.role) return [];
      const stats = lstatSync(join(this.folder, name), { throwIfNoEntry: false });
      return stats && isRunning(Number(pid), startTick, stats.mtimeMs) ? role : [];
    });
  }

  /** Whether this process holds it. */
  get isHeld(): boolean {
    return existsSync(this.#mark);
  }

  /** The process that holds the folder, or held it until it died. It throws if there is no folder. */
  holder(): { isRunning: boolean; takeOver(): void } | undefined {
    const name = readdirSync(this.folder).find((each) => markName.test(each));
    if (name === undefined) return undefined;
    const [, , pid, startTick = ""] = markName.exec(name) ?? [];
    const mark = join(this.folder, name);
    return {
      isRunning: isRunning(Number(pid), startTick, lstatSync(mark).mtimeMs),
      // Dated first, or the new holder would seem for an instant to have started after its mark.
      takeOver: () => {
        dateNow(mark);
        renameSync(mark, this.#mark);
      },
    };
  }

  /** Holds a folder that the caller has just made. */
  hold(): void {
    writeFileSync(this.#mark, "");
    dateNow(this.#mark);
  }

  /** Lets go of the folder, and leaves it in place. */
  release(): void {
    rmSync(this.#mark, { force: true });
  }

  /** Takes a folder that is nothing but a lock. It gives `false` if a running process has it. */
  tryLock(): boolean {
    const holder = orUndefined(() => this.holder());
    if (holder?.isRunning) return false;
    try {
      if (holder) holder.takeOver();
      else this.#create();
      return true;
    } catch (error) {
      const lostRace = holder ? /^ENOENT$/ : /^(ENOTEMPTY|EEXIST)$/;
      if (lostRace.test(codeOf(error) ?? "") || orUndefined(() => this.holder()?.isRunning))
        return false;
      throw error;
    }
  }

  /** Ends what `tryLock` began. */
  unlock(): void {
    this.release();
    this.#removeIfEmpty();
  }

  /** The folder appears with its mark in it, and a rename replaces no folder that holds one. */
  #create(): void {
    mkdirSync(dirname(this.folder), { recursive: true, mode: 0o700 });
    const draft = new PidLock(mkdtempSync(`${this.folder}-`));
    try {
      draft.hold();
      // There, it does not replace an empty one either.
      if (process.platform === "win32") this.#removeIfEmpty();
      renameSync(draft.folder, this.folder);
    } catch (error) {
      draft.unlock();
      throw error;
    }
  }

  #removeIfEmpty(): void {
    orUndefined(() => rmdirSync(this.folder));
  }
}
