import { existsSync, mkdirSync, readdirSync, statSync, utimesSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { AnyAgentError, type RunOptions } from "@anyagent/core";
import type { KeptWork } from "@anyagent/core/internal";
import { KeptFolder, removeFolder, warnOfKept } from "@anyagent/core/internal";
import { throwIfAborted } from "@anyagent/core/protocol";
import { atExit } from "../at-exit.js";
import { headOf } from "../commit/branch.js";
import { ancestorsOf, Disk, nameOf, toText } from "../disk.js";
import { copyPart } from "../kept/parts.js";
import { findProject, type Project } from "../project.js";
import { type Baseline, currentState, takeBaseline } from "../record/baseline.js";
import { isRebuildable } from "../record/ignored.js";
import { compare, type Difference, isSame, type State, type Uncovered } from "../record/state.js";
import type { Edit } from "../write/merge.js";
import { settle } from "../write/recover.js";
import { type Command, runIn } from "./commands.js";
import { type Filled, fill } from "./fill.js";
import { keepIgnored, removeIfEmpty } from "./kept-parts.js";
import { hasWorkInRefs, listObtainable } from "./repository.js";

/** Options for {@link isolate}. */
export interface IsolateOptions {
  /** Run in the copy first, since it lacks ignored files. A file that only it changes is no change. */
  setup?: Command;
  /** The sandbox that `setup` runs in. */
  sandbox?: RunOptions["sandbox"];
  signal?: AbortSignal;
  /** Told of work that is kept when no error or result says so. Default: a process warning. */
  onKept?(work: KeptWork): void;
}

/** A project, recorded for copying. */
export interface Original {
  project: Project;
  baseline: Baseline;
  /** The commit that was checked out, if there was one. */
  head?: string;
  close(): Promise<void>;
}

/** Takes the whole repository, even from a subfolder, since a package needs its neighbours. */
export async function recordOriginal(cwd: string): Promise<Original> {
  const project = await findProject(cwd);
  await settle(project.root);
  const head = project.repository && (await headOf(project.root));
  const baseline = await takeBaseline({ ...project, prefix: "" }, { withIgnored: false });
  return { project, baseline, head, close: () => baseline.store.close() };
}

/** Work in a copy that is no change to a covered file, and that `apply` therefore leaves behind. */
export interface Extras {
  ignored: string[];
  /** There is work that only the whole copy can hold: in a stash or a branch, or beside its folder. */
  needsCopy: boolean;
}

/** A copy of a project, for `isolate` and `compete` to build on. */
export class Copy {
  /** The copy of the caller's `cwd`. */
  readonly path: string;
  /** The copy as the agent got it, after `setup`. */
  readonly baseline: Baseline;
  /** Stops the report that is made if the process exits first. */
  readonly handOver: () => void;
  /** By the disk's clock, which is coarser than the process's. */
  readonly #readyAt: number;
  /** The names of the copy's folder and of what `setup` made beside it. */
  readonly #neighbours: string[];

  private constructor(
    readonly kept: KeptFolder,
    private readonly filled: Filled,
    /** The project's files, as they were copied. */
    readonly start: State,
    path: string,
    onKept: (work: KeptWork) => void,
  ) {
    this.path = path;
    this.baseline = filled.baseline;
    this.#neighbours = readdirSync(kept.at(copyPart));
    utimesSync(kept.path, new Date(), new Date());
    this.#readyAt = statSync(kept.path).ctimeMs;
    this.handOver = atExit(() => existsSync(kept.path) && onKept(kept.release()));
  }

  static async make(
    { project, baseline: original }: Original,
    { setup, sandbox, signal, onKept = warnOfKept }: IsolateOptions,
    agent?: string,
  ): Promise<Copy> {
    throwIfAborted(signal);
    const kept = new KeptFolder({ kind: "work", project: project.cwd, ...(agent && { agent }) });
    const callOff = atExit(() => kept.removeNow());
    try {
      const root = join(kept.at(copyPart), basename(project.root) || "project");
      const filled = await fill(root, original);
      const path = resolve(root, toText(project.prefix));
      mkdirSync(path, { recursive: true });
      const { baseline, links } = filled;
      const start = baseline.state;
      if (setup) {
        const { passed, output, exitCode } = await runIn(path, setup, { signal, sandbox });
        const message = `The setup command "${setup.join(" ")}" failed:\n${output}`;
        if (!passed) throw new AnyAgentError("Invocation", message, { exitCode });
        baseline.state = links.recordForProject(await currentState(baseline), baseline.store);
      }
      throwIfAborted(signal);
      return new Copy(kept, filled, start, path, onKept);
    } catch (error) {
      await kept.remove();
      throw error;
    } finally {
      callOff();
    }
  }

  /** The copy's state now. */
  async look(): Promise<State> {
    const now = await currentState(this.baseline);
    const { project, store, state: prepared } = this.baseline;
    // The work must not be applied without a part of it.
    for (const [path, error] of now.unreadable) if (!prepared.unreadable.has(path)) throw error;
    // Otherwise every file would count as deleted, and `apply` would delete the user's.
    if (existsSync(project.root)) return this.filled.links.recordForProject(now, store);
    throw new AnyAgentError("InvalidOptions", `The copy at ${this.path} has been removed.`);
  }

  /** The agent's changes, each from the file that the project had to the whole of the copy's. */
  async differences(now: State, since = this.start): Promise<Difference[]> {
    const { project, state: prepared } = this.baseline;
    const disk = new Disk(project.root);
    const obtainable = new Map(await listObtainable(project.root, this.filled.absent));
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
    const { store, state } = this.baseline;
    const sides = differences.flatMap(({ path, before, after }) => {
      const prepared = before === this.start.files.get(path) ? state.files.get(path) : undefined;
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
        return stats && (isNew || stats.ctimeMs > this.#readyAt);
      });
    };
    const ignored = [...now.uncovered].filter(isWork).map(([path]) => path);
    // A link such as `../notes` leads there.
    let needsCopy = readdirSync(this.kept.at(copyPart)).some(
      (name) => !this.#neighbours.includes(name),
    );
    for (const repository of this.filled.repositories)
      needsCopy ||= await hasWorkInRefs(repository);
    return { ignored, needsCopy };
  }

  /** Removes the copy, except for the extras. It tells whether any work is left in its folder. */
  async dismantle({ ignored, needsCopy }: Extras): Promise<boolean> {
    if (needsCopy) return true;
    keepIgnored(this.kept, new Disk(this.baseline.project.root), ignored);
    await removeFolder(this.kept.at(copyPart));
    return !(await removeIfEmpty(this.kept));
  }
}
