import { join } from "node:path";
import { AnyAgentError } from "../../protocol/error.js";
import { fileSystem, randomId, renameSync } from "../../system/node-modules.js";
import { PidLock } from "../../system/pid-lock.js";
import { unlockFolder } from "../process/temp-files.js";
import { clearedSuffix } from "./roots.js";

/** Removes a folder that an agent worked in. Tools such as Go leave read-only folders. */
export async function removeFolder(path: string): Promise<void> {
  const remove = () => fileSystem().rm(path, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch((error) => {
    if (!["EACCES", "EPERM"].includes(error.code)) throw error;
    unlockFolder(Buffer.from(path));
    return remove();
  });
}

const patienceMs = 120_000;
const turnRole = "turn";

const isMissing = (error: unknown) => (error as NodeJS.ErrnoException).code === "ENOENT";

/**
 * One user's hold on a folder of kept work. Any number of users, in any processes, may hold a folder,
 * and they take turns to change it. Since a hold starts in a turn, and so does a removal, no folder
 * is removed while it is held.
 */
export class KeptHold {
  readonly #hold: PidLock;
  readonly #turn: PidLock;
  #isInTurn = false;

  constructor(
    readonly path: string,
    role = `open${randomId().slice(0, 8)}`,
  ) {
    this.#hold = new PidLock(path, role);
    this.#turn = new PidLock(path, turnRole + randomId().slice(0, 8));
  }

  at(name: string): string {
    return join(this.path, name);
  }

  /** Call it in a turn, unless nobody else can know of the folder. */
  hold(): void {
    this.#hold.hold();
  }

  letGo(): void {
    this.#hold.release();
  }

  /** Whether another user, whose process still runs, holds it. */
  get isShared(): boolean {
    return this.#hold.otherRoles().some((role) => !role.startsWith(turnRole));
  }

  /** Runs `job` while no other user has a turn. One user's calls must not overlap, but may nest. */
  async inTurn<T>(job: () => T | Promise<T>): Promise<T> {
    if (this.#isInTurn) return job();
    await this.#awaitTurn();
    this.#isInTurn = true;
    try {
      return await job();
    } finally {
      this.#isInTurn = false;
      this.#turn.release();
    }
  }

  /** Lets go, and removes the folder unless another user holds it. It tells whether it is gone. */
  async remove(): Promise<boolean> {
    // Renamed first, so that half of it never passes for the whole.
    const doomed = this.path + clearedSuffix;
    const isGone = await this.inTurn(() => {
      this.letGo();
      if (this.isShared) return false;
      renameSync(this.path, doomed);
      return true;
    }).catch((error) => (isMissing(error) ? true : Promise.reject(error)));
    if (isGone) await removeFolder(doomed);
    return isGone;
  }

  /** Each asks before it looks, so of two that ask at once, at least one sees the other. */
  async #awaitTurn(): Promise<void> {
    for (const start = performance.now(); performance.now() - start < patienceMs; ) {
      this.#turn.hold();
      if (!this.#turn.otherRoles().some((role) => role.startsWith(turnRole))) return;
      this.#turn.release();
      await new Promise((resolve) => setTimeout(resolve, 5 + Math.random() * 45));
    }
    const message = `Another process has been working on ${this.path} for over ${patienceMs / 1000} s.`;
    throw new AnyAgentError("Invocation", message, { reason: "stalled" });
  }
}
