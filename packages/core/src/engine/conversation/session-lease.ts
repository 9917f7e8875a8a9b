import { join } from "node:path";
import { invalid } from "../../protocol/refusals.js";
import { orUndefined } from "../../protocol/values.js";
import { homeOf } from "../../system/environment.js";
import {
  digest,
  randomId,
  readFileSync,
  rmSync,
  tmpdir,
  writeFileSync,
} from "../../system/node-modules.js";
import { PidLock } from "../../system/pid-lock.js";
import type { CliContext } from "../process/cli-context.js";
import { unwatch, watch } from "../process/watcher.js";

const leases = new Map<string, SessionLease>();

/** The turns under way in this program. A session's first has no lease, since it starts with no id. */
export const runningTurns = new Set<{ sessionId?: string }>();

const keyOf = ({ meta, env }: CliContext, sessionId: string) =>
  digest("sha256", JSON.stringify([meta.id, homeOf(env), sessionId]));

const pathOf = (key: string) => join(tmpdir(), `anyagent-session-${key}`);

/** Whether a turn is known to be under way in a session. */
export function isAtWork(context: CliContext, sessionId: string): boolean {
  if ([...runningTurns].some((turn) => turn.sessionId === sessionId)) return true;
  const lock = new PidLock(`${pathOf(keyOf(context, sessionId))}.lock`);
  return orUndefined(() => lock.holder()?.isRunning) ?? false;
}

/**
 * The right to add to one session's history. A warm CLI has the history in memory, so it would
 * undo a turn that another process took meanwhile. Other programs learn of a turn that is under way
 * from a lock, and of who took the last one from a file.
 */
export class SessionLease {
  readonly #token = randomId();
  readonly #key: string;
  readonly #path?: string;
  /** Held while a turn is running. */
  #lock?: PidLock;
  /** How to end the warm process. Absent while a turn is running. */
  #evict?: () => Promise<void>;

  constructor(
    context: CliContext,
    readonly sessionId: string,
  ) {
    this.#key = keyOf(context, sessionId);
    if (context.meta.bin.length > 0) this.#path = pathOf(this.#key);
  }

  /** Whether nobody else has taken a turn since this lease's last. */
  get isCurrent(): boolean {
    return leases.get(this.#key) === this && (!this.#path || this.#isLast(this.#path));
  }

  /** Takes it for a turn, ending an idle holder's process. A holder that is at work keeps it. */
  async take(): Promise<void> {
    const holder = leases.get(this.#key);
    const evict = holder === undefined ? undefined : holder.#evict;
    if ((holder && !evict) || this.#isLockedElsewhere()) {
      throw invalid(
        `The session ${this.sessionId} is in the middle of another turn. Wait for that turn, or fork the session.`,
      );
    }
    this.#evict = undefined;
    this.#becomeLast();
    if (holder !== this) await evict?.();
  }

  /** The turn is over, and its process stays warm until `evict` is called. */
  rest(evict: () => Promise<void>): void {
    this.#evict = evict;
    this.#becomeLast();
    this.#unlock();
  }

  release(): void {
    if (leases.get(this.#key) === this) leases.delete(this.#key);
    if (!this.#path) return;
    if (this.#isLast(this.#path)) rmSync(this.#path, { force: true });
    this.#unlock();
    unwatch(this.#token);
  }

  /** Takes the lock if it can. A temporary folder that cannot be written is no reason to refuse a turn. */
  #isLockedElsewhere(): boolean {
    if (!this.#path) return false;
    const lock = new PidLock(`${this.#path}.lock`);
    const isTaken = orUndefined(() => lock.tryLock());
    if (isTaken) {
      this.#lock = lock;
      watch(`${this.#token}-lock`, { folder: lock.folder });
    }
    return isTaken === false;
  }

  #unlock(): void {
    this.#lock?.unlock();
    this.#lock = undefined;
    unwatch(`${this.#token}-lock`);
  }

  #becomeLast(): void {
    leases.set(this.#key, this);
    if (!this.#path) return;
    try {
      watch(this.#token, { folder: this.#path });
      // Removing it first, since writing would follow a link that another user had put there.
      rmSync(this.#path, { force: true });
      writeFileSync(this.#path, this.#token, { flag: "wx", mode: 0o600 });
    } catch {
      // With no file the lease is never current, so each turn reads the history anew.
    }
  }

  #isLast(path: string): boolean {
    return orUndefined(() => readFileSync(path, "utf8")) === this.#token;
  }
}
