import { mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, orUndefined, pathFolders, type SandboxRequest } from "@anyagent/core/internal";
import { hold, holderOf, letGo } from "@anyagent/workspace/internal";
import { hashOf, storesOf } from "./history.js";
import { isInAny, locationOf, real, statOf } from "./paths.js";
import type { Places } from "./places.js";
import { trustedFolders } from "./system.js";

/** CLIs refresh when about five minutes are left. */
const everyMs = 2 * 60_000;

/** A folder can be renamed onto an empty one, and onto no other. */
function tryLock(lock: string): boolean {
  const holder = orUndefined(() => holderOf(lock));
  if (holder) return !holder.isRunning && (orUndefined(() => holder.takeOver() ?? true) ?? false);
  mkdirSync(dirname(lock), { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(`${lock}-`);
  hold(draft);
  const isOurs = orUndefined(() => renameSync(draft, lock) ?? true) ?? false;
  rmSync(draft, { recursive: true, force: true });
  return isOurs;
}

/** The user's own environment, less what the agent could have put on its PATH. */
export function outsideEnv({ env }: SandboxRequest, { project, write }: Places) {
  return { ...env, PATH: trustedFolders(pathFolders(env), [...project, ...write]).join(":") };
}

/** Has the CLI refresh its sign-in outside. A refresh token works once, so all runs on a machine take turns. */
export class Renewal {
  readonly #files: string[];
  #forced?: Promise<void>;
  #last?: { at: number; done: Promise<void> };

  constructor(
    private readonly request: SandboxRequest,
    private readonly places: Places,
    private readonly warn: (message: string) => void,
  ) {
    const { signIn = [], privateSignIn = [] } = request.footprint;
    this.#files = request.renewSignIn
      ? [signIn, privateSignIn].flat().filter((path) => statOf(path))
      : [];
  }

  get isPossible(): boolean {
    return this.#files.length > 0;
  }

  /** Renews it if it is about to expire, and has not been looked at lately. */
  whenDue(): Promise<void> {
    if (!this.#last || Date.now() - this.#last.at > everyMs)
      this.#last = { at: Date.now(), done: this.#renew(false) };
    return this.#last.done;
  }

  /** Renews it although it may not have expired. */
  afterRejection(): Promise<void> {
    this.#forced ??= this.#renew(true).then(() => {
      this.#forced = undefined;
    });
    return this.#forced;
  }

  async #renew(isRejected: boolean): Promise<void> {
    const [file] = this.#files;
    if (!file) return;
    const { request, places } = this;
    const lock = join(storesOf(request.env), "locks", hashOf(real(file)));
    const changedAt = () => this.#files.map((path) => statOf(path)?.mtimeMs).join();
    const before = changedAt();
    // A link in the project could be pointed anywhere. What it led to at the start is guarded.
    const safePath = (cli: string) =>
      isInAny(locationOf(cli), [...places.project, ...places.write]) ? this.#realCli(cli) : cli;
    try {
      while (!tryLock(lock)) await sleep(50);
      try {
        // If it has changed, the run before us has just renewed it.
        const state = { isRejected: isRejected && changedAt() === before };
        await request.renewSignIn?.({ ...state, env: outsideEnv(request, places), safePath });
      } finally {
        letGo(lock);
      }
    } catch (error) {
      this.warn(`The sign-in could not be renewed: ${messageOf(error)}`);
    }
  }

  /** The CLI's own file, if it is installed in the project. */
  cliInProject?: string;

  #realCli(cli: string): string {
    this.cliInProject ??= real(cli);
    return this.cliInProject;
  }
}
