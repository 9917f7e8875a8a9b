import { existsSync, readdirSync, renameSync } from "node:fs";
import { resolve } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import type { KeptWork } from "@anyagent/core/internal";
import { KeptFolder, removeFolder, warnOfKept } from "@anyagent/core/internal";
import { throwIfAborted } from "@anyagent/core/protocol";
import { atExit } from "../at-exit.js";
import { ancestorsOf, Disk, nameOf, toText } from "../disk.js";
import { reading } from "../kept/format.js";
import { baselinePart, copyPart } from "../kept/parts.js";
import { baselineRecord, loadBaseline, storeIn } from "../kept/stored-baseline.js";
import type { Project } from "../project.js";
import { type Baseline, currentState } from "../record/baseline.js";
import { isRebuildable } from "../record/ignored.js";
import {
  compare,
  type Difference,
  type FileState,
  isSame,
  type State,
  type Uncovered,
} from "../record/state.js";
import type { Entry, Store } from "../record/store.js";
import type { Edit } from "../write/merge.js";
import { assertWholeCopy, keepIgnored, removeIfEmpty } from "./kept-parts.js";
import { filesOf, joined, type Ledger, overlaid, readLedger, settleLedger } from "./ledger.js";
import { Links } from "./links.js";
import { Markers } from "./markers.js";
import { type Facts, type IsolateOptions, type Original, prepare } from "./prepare.js";
import { hasWorkInRefs, listObtainable } from "./repository.js";

/** Work in a copy that is no change to a covered file, and that `apply` therefore leaves behind. */
export interface Extras {
  ignored: string[];
  /** There is work that only the whole copy can hold: in a stash or a branch, or beside its folder. */
  needsCopy: boolean;
}

/** A copy of a project, for `isolate` and `compete` to build on. */
export class Copy {
  readonly project: Project;
  /** The copy of the caller's `cwd`. */
  readonly path: string;
  readonly links: Links;
  readonly markers: Markers;
  /** The store that outlives the process. */
  readonly keptStore: Store;
  /** Stops the report that is made if the process exits first. */
  readonly handOver: () => void;
  ledger!: Ledger;
  /** The project's files, as they were copied or last brought in. */
  start!: State;
  /** The copy as the project last received it. */
  applied!: State;
  readonly #prepared: State;

  private constructor(
    readonly kept: KeptFolder,
    /** The copy as the agent got it, after `setup`. */
    readonly baseline: Baseline,
    private readonly facts: Facts,
    ledger: Ledger,
    onKept: (work: KeptWork) => void,
  ) {
    const { root } = baseline.project;
    this.project = facts.project;
    this.path = resolve(root, toText(this.project.prefix));
    this.links = new Links(root, this.project.root);
    this.markers = new Markers(kept.work.id);
    this.keptStore = storeIn(kept, baseline.store.objectFormat);
    this.#prepared = baseline.state;
    this.#follow(ledger);
    this.handOver = atExit(() => existsSync(kept.path) && onKept(kept.release()));
  }

  static async make(original: Original, options: IsolateOptions, agent?: string): Promise<Copy> {
    const { project } = original;
    const { signal, onKept = warnOfKept } = options;
    throwIfAborted(signal);
    const kept = new KeptFolder({ kind: "work", project: project.cwd, ...(agent && { agent }) });
    const callOff = atExit(() => kept.removeNow());
    try {
      const { baseline, facts, ledger } = await prepare(kept, original, options);
      return new Copy(kept, baseline, facts, ledger, onKept);
    } catch (error) {
      await kept.remove();
      throw error;
    } finally {
      callOff();
    }
  }

  /** Opens the copy in a held item. Close its baseline's store afterwards. */
  static async open(kept: KeptFolder, onKept: (work: KeptWork) => void): Promise<Copy> {
    const copy = await kept.inTurn(() => {
      assertWholeCopy(kept);
      return reading(kept, async () => {
        const ledger = readLedger(kept);
        const { baseline, more } = await loadBaseline<Facts>(kept, (facts) =>
          filesOf(facts.beforeSetup, ledger.updated, ledger.applied),
        );
        return new Copy(kept, baseline, more, ledger, onKept);
      });
    });
    return copy
      .inTurn(async () => copy)
      .catch(async (error) => {
        copy.handOver();
        await copy.baseline.store.close();
        throw error;
      });
  }

  /** Runs a job as the copy's only user, knowing all that the others have done to it. */
  async inTurn<T>(job: () => Promise<T>): Promise<T> {
    const { kept } = this;
    if (!existsSync(kept.at(baselineRecord))) throw this.#removed();
    return kept.inTurn(async () => {
      kept.hold();
      await this.catchUp();
      return job();
    });
  }

  async catchUp(): Promise<void> {
    await settleLedger(this.kept, this.project.root, this.baseline.project.root);
    this.#follow(await reading(this.kept, () => readLedger(this.kept)));
  }

  #follow(ledger: Ledger): void {
    this.ledger = ledger;
    this.links.turned = new Map(ledger.turned);
    this.baseline.state = overlaid(this.#prepared, ledger.updated);
    this.start = overlaid(this.#prepared, joined(this.facts.beforeSetup, ledger.updated));
    this.applied = overlaid(this.start, ledger.applied);
  }

  #removed(): AnyAgentError {
    return new AnyAgentError("InvalidOptions", `The copy at ${this.path} has been removed.`);
  }

  /** Makes these files' bytes outlive the process. */
  store(entries: Entry[]): Promise<void> {
    return this.keptStore.take(this.baseline.store, entries);
  }

  /** What the agent started from, given what the project last had of the copy's file. */
  preparedAt(path: string, before?: FileState): FileState | undefined {
    return before === this.start.files.get(path) ? this.baseline.state.files.get(path) : before;
  }

  /** The copy's state now. */
  async look(): Promise<State> {
    const now = await currentState(this.baseline);
    const { project, store, state: prepared } = this.baseline;
    // The work must not be applied without a part of it.
    for (const [path, error] of now.unreadable) if (!prepared.unreadable.has(path)) throw error;
    // Otherwise every file would count as deleted, and `apply` would delete the user's.
    if (existsSync(project.root)) return this.links.recordForProject(now, store);
    throw this.#removed();
  }

  /** The agent's changes, each from the file that the project had to the whole of the copy's. */
  async differences(now: State, since = this.start): Promise<Difference[]> {
    const { project, state: prepared } = this.baseline;
    const disk = new Disk(project.root);
    const obtainable = new Map(await listObtainable(project.root, this.facts.absent));
    const all = compare(since, now, prepared).filter(({ path, before, after }) => {
      // A file that was applied, and has since become an ignored thing, is not deleted.
      if (!after) return !disk.file(path);
      // Checking out a submodule, or more of a sparse checkout, changes nothing.
      return before || obtainable.get(path) !== after.oid;
    });
    const written = all.flatMap((each) => (each.after && !this.#isSetups(each) ? each.path : []));
    const [files, folders] = [new Set(written), new Set(written.flatMap(ancestorsOf))];
    // The agent's file needs the room that `setup` made for it.
    const makesRoom = (path: string) =>
      folders.has(path) || ancestorsOf(path).some((folder) => files.has(folder));
    return all.filter((each) => !this.#isSetups(each) || makesRoom(each.path));
  }

  #isSetups({ path, before, after }: Difference): boolean {
    const prepared = this.baseline.state.files.get(path);
    const isUntouched = isSame(prepared, after) && prepared?.ignored === after?.ignored;
    return isUntouched && before === this.start.files.get(path);
  }

  /** Lends the differences to `use`, with their contents. */
  withEdits<T>(differences: Difference[], use: (edits: Edit[]) => T | Promise<T>): Promise<T> {
    const { store } = this.baseline;
    const sides = differences.flatMap(({ path, before, after }) => {
      const prepared = this.preparedAt(path, before);
      return [before, after, isSame(prepared, before) ? undefined : prepared];
    });
    return store.withContents(sides, (contents) =>
      use(
        differences.map(({ path, before, after }, n) => {
          const [from, to, prepared] = contents.slice(3 * n, 3 * n + 3);
          return { path, from, to, prepared, ignored: (after ?? before)?.ignored };
        }),
      ),
    );
  }

  async extras(now: State): Promise<Extras> {
    const disk = new Disk(this.baseline.project.root);
    const isWork = ([path, { identity, isFolder }]: [string, Uncovered]) => {
      const isNew = this.baseline.state.uncovered.get(path)?.identity !== identity;
      if (nameOf(path) === ".git") return isNew && isFolder;
      if (isRebuildable(disk, path)) return false;
      // The agent may have written in a folder that `setup` made.
      return disk.leaves(path).some((leaf) => {
        const stats = disk.file(leaf);
        return stats && (isNew || stats.ctimeMs > this.facts.readyAt);
      });
    };
    const ignored = [...now.uncovered].filter(isWork).map(([path]) => path);
    // A link such as `../notes` leads there.
    let needsCopy = readdirSync(this.kept.at(copyPart)).some(
      (name) => !this.facts.neighbours.includes(name),
    );
    for (const repository of this.facts.repositories) needsCopy ||= await hasWorkInRefs(repository);
    return { ignored, needsCopy };
  }

  /** Removes the copy, except for the extras. It tells whether any work is left in its folder. */
  async dismantle({ ignored, needsCopy }: Extras): Promise<boolean> {
    if (needsCopy) return true;
    const { kept } = this;
    return kept.inTurn(async () => {
      if (kept.isShared) return true;
      keepIgnored(kept, new Disk(this.baseline.project.root), ignored);
      // In half a copy, the missing files would pass for the agent's deletions.
      renameSync(kept.at(copyPart), kept.at(`${baselinePart}/${copyPart}`));
      await removeFolder(kept.at(baselinePart));
      return !(await removeIfEmpty(kept));
    });
  }
}
