import { join } from "node:path";
import { orUndefined } from "@anyagent/core/protocol";
import type { Disk } from "../disk/disk.js";
import { insideAnyOf, linkAt, lstatOf, textAt } from "../paths.js";
import type { Places } from "../places.js";
import type { Report } from "../policy.js";
import type { Transcripts } from "../transcripts.js";
import { activityIn, isAlive, isIdleSince, ticksNow, untilBriefOnesEnd } from "./activity.js";
import { check, hasFindings } from "./check.js";
import { tipsOf } from "./commits.js";
import { type GuardPlan, planGuards } from "./plan.js";
import { Surveyor } from "./survey.js";
import { readWatch, updateWatch, type Watch } from "./watch.js";

/** The host's side of guarding a project, over the turns of one process. */
export class Guard {
  readonly plan: GuardPlan;
  /** The first process of each sandbox that was started. */
  readonly inits: number[] = [];
  readonly #surveyor: Surveyor;
  #isResting = false;
  #wasPrompted = false;

  constructor(
    private readonly places: Places,
    private readonly disk: Disk,
    names: string[],
    more: string[],
    private readonly file: string,
  ) {
    this.#surveyor = new Surveyor(names);
    this.plan = planGuards(places, disk, this.#surveyor, more);
  }

  /** `masked` are the files that a mount hides. On macOS, rules go by path and need no watch. */
  start(masked: string[], transcripts: Transcripts[]): void {
    const { readOnly, watched, gitDirs } = this.plan;
    const { writable, gitPlace } = this.disk;
    const hasMounts = process.platform === "linux";
    const isWritable = insideAnyOf(writable);
    const configs = gitDirs
      .flatMap((gitDir) => [join(gitDir, "config"), join(gitDir, "config.worktree")])
      .flatMap((path) =>
        [textAt(path)].flatMap((text) =>
          text !== undefined && isWritable(path) ? [[path, text]] : [],
        ),
      );
    updateWatch(this.file, {
      ...{
        project: gitPlace.cwd,
        writable,
        git: gitPlace,
        transcripts,
        promptedAt: 0,
        resting: null,
      },
      // A file's time may lag behind the clock.
      startedAt: Date.now() - 2000,
      readOnly: [...readOnly, ...masked],
      mounted: Object.fromEntries(
        (hasMounts ? [...readOnly, ...masked] : []).map((path) => [path, lstatOf(path)?.ino ?? 0]),
      ),
      // No rule by path stops a folder from being renamed to a guarded name's missing parent.
      watched: Object.fromEntries(
        Object.entries(watched).filter(([path]) => hasMounts || !lstatOf(join(path, ".."))),
      ),
      configs: Object.fromEntries(configs),
      ...((this.places.mayCommit || !this.places.repository) && {
        tips: this.places.repository ? tipsOf(gitPlace) : [],
      }),
    });
  }

  prompted(): void {
    if (this.#wasPrompted && !this.#isResting) return;
    updateWatch(this.file, {
      resting: null,
      ...(!this.#wasPrompted && { promptedAt: ticksNow() }),
    });
    this.#wasPrompted = true;
    this.#isResting = false;
  }

  check(): Report[] {
    return check(readWatch(this.file), this.#surveyor);
  }

  /** A process that outlasts the turn, if only by a moment, would cast doubt on the user's next changes. */
  async quiet(): Promise<void> {
    if (!this.#wasPrompted) return;
    const { promptedAt } = readWatch(this.file);
    for (const init of this.inits) await untilBriefOnesEnd(init, promptedAt);
  }

  rest(): Report[] {
    // Taken first, so that a write which the check just misses still counts as the agent's.
    const watch = readWatch(this.file);
    const resting = this.#wasPrompted ? this.#activity(watch.promptedAt) : "";
    const reports = check(watch, this.#surveyor);
    this.#isResting = true;
    updateWatch(this.file, { transcripts: watch.transcripts, resting });
    return reports;
  }

  get hasLeftovers(): boolean {
    return readWatch(this.file).resting !== "";
  }

  /** Settles whose the changes between turns are. Tells whether the running sandbox guards all that it must. */
  wake(): boolean {
    if (!this.#isResting) return true;
    const watch = readWatch(this.file);
    const isAsPlanned = this.#isAsPlanned(watch);
    // Only a git folder that takes commits can hold a finding which the plan does not show.
    if (isAsPlanned && !this.places.mayCommit) return true;
    if (!hasFindings(watch, this.#surveyor)) return isAsPlanned;
    if (watch.resting && isIdleSince(watch.resting, () => this.#activity(watch.promptedAt))) {
      // They are the user's. A process that was asked to end could still add its own.
      for (const init of this.inits.filter(isAlive))
        orUndefined(() => process.kill(init, "SIGKILL"));
      updateWatch(this.file, { resting: "" });
    }
    return false;
  }

  #isAsPlanned({ mounted, watched }: Watch): boolean {
    const { found } = this.plan;
    const now = this.#surveyor.survey(this.plan.surveyed);
    return (
      Object.entries(mounted).every(([path, inode]) => lstatOf(path)?.ino === inode) &&
      Object.entries(watched).every(([path, link]) =>
        link === null ? !lstatOf(path) : linkAt(path) === link,
      ) &&
      [now.settings, now.repositories].join() === [found.settings, found.repositories].join()
    );
  }

  #activity(promptedAt: number): string {
    const alive = this.inits.filter(isAlive);
    return (alive.length > 0 ? alive : [undefined])
      .map((init) => activityIn(init, promptedAt))
      .join("");
  }
}
