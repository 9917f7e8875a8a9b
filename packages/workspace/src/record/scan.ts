import { lstatSync } from "node:fs";
import { setImmediate as nextLoop } from "node:timers/promises";
import {
  ancestorsOf,
  childOf,
  codeOf,
  Disk,
  identityOf,
  isFolder,
  nameOf,
  parentOf,
  readIfAny,
  toBytes,
} from "../disk.js";
import { unreadable } from "../errors.js";
import { ignoresCase, type Project } from "../project.js";
import { journalName } from "../write/journal.js";
import {
  Coverage,
  type CoverageOptions,
  type Ignored,
  notIgnored,
  type Place,
} from "./coverage.js";
import { IgnoreRules, ignoresEverything, readRules } from "./ignore-rules.js";
import { lookInside } from "./ignored.js";
import { PathMap } from "./path-map.js";
import { type Facts, filesWorthAThread, StatQueue } from "./stat-queue.js";
import type { FileState, State } from "./state.js";

export interface ScanOptions extends CoverageOptions {
  /** Earlier listings of the folders, which save reading one that has not changed. Default: those of `previous`. */
  listings?: State["folders"];
  /** With this, a watched file of `previous` is looked at only if it is listed, or there is no list. */
  touched?: Promise<Set<string> | undefined>;
  /** The `info/exclude` of each repository, by its folder. */
  excludeFiles: Map<string, string>;
  /** Called on entering a nested repository, to add to `excludeFiles` and `tracked`. It gives the paths. */
  onRepository?(folder: string): Promise<string[] | undefined>;
  /** Absolute paths of this package's own folders, which may lie in the project. */
  skipped: string[];
}

// A file this fresh can change again without its times showing it. Some disks count whole seconds.
const freshMs = ({ ctimeMs }: Facts) => (ctimeMs % 1000 === 0 ? 2500 : 50);

// FAT and some network disks leave a folder's times alone when a file is added. Theirs are coarse.
const keepsFolderTimes = ({ ctimeMs }: Facts) => !Number.isInteger(ctimeMs);

const orNothing = { throwIfNoEntry: false };

const isDenied = (error: unknown) => ["EACCES", "EPERM"].includes(codeOf(error));

const isUnchanged = (file: FileState, stats: Facts) =>
  !file.isFresh &&
  file.ctimeMs === stats.ctimeMs &&
  file.mtimeMs === stats.mtimeMs &&
  file.ino === stats.ino &&
  file.size === stats.size &&
  file.mode === stats.mode;

/**
 * One walk over a project. It takes names from the disk and not from git, which overlooks a change
 * of case. A file that it has not seen in this form before is left without an `oid`.
 */
class Scan {
  readonly state: State;
  readonly #disk: Disk;
  readonly #startedAt = Date.now();
  readonly #queue?: StatQueue;
  readonly #globalIgnores: string;
  readonly #skipped: Set<string>;
  readonly #coverage: Coverage;
  #sincePause = 0;
  #mayDefer = true;

  constructor(
    private readonly project: Project,
    private readonly options: ScanOptions,
  ) {
    const { root, globalIgnores } = project;
    const { tracked, excludeFiles, skipped } = options;
    const rules = new IgnoreRules(ignoresCase(project));
    this.#disk = new Disk(root);
    this.#coverage = new Coverage(this.#disk, rules, options);
    if (tracked.size >= filesWorthAThread) this.#queue = new StatQueue(root);
    this.#globalIgnores = readIfAny(globalIgnores);
    const inside = skipped.filter((path) => path.startsWith(`${root}/`));
    this.#skipped = new Set(inside.map((path) => toBytes(path.slice(root.length + 1))));
    this.state = {
      files: new PathMap(),
      folders: new Map(),
      uncovered: new Map(),
      unreadable: new Map(),
      namesInside: new Map(),
      origins: new Map(),
      rules,
      tracked,
      excludeFiles,
    };
  }

  async run(): Promise<State> {
    const top = this.project.prefix.slice(0, -1);
    const stats = this.#disk.stat(top);
    this.#addRepository("");
    let ignored = notIgnored;
    for (const folder of ["", ...ancestorsOf(this.project.prefix)]) {
      if (folder !== "") ignored = this.#coverage.judge(folder, true, ignored);
      this.state.rules.addFolder(folder, readRules(this.#disk, folder));
    }
    try {
      if (stats?.isDirectory()) await this.#enter(top, stats, this.#list(top, stats), ignored);
      await this.#catchUp();
      return this.state;
    } finally {
      this.#queue?.close();
    }
  }

  /** Leaves the look at a folder's files to git or to the second thread, and gives the other names. */
  #defer(folder: string, names: string[]): string[] {
    const { previous, touched, tracked } = this.options;
    const known = touched && previous?.files.in(folder);
    const queueable = this.#queue && tracked.in(folder);
    const files = this.state.files.in(folder);
    const [queued, others]: [string[], string[]] = [[], []];
    for (const name of names) {
      const file = known?.get(name);
      if (file?.isWatched) files.set(name, file);
      else (queueable?.has(name) ? queued : others).push(name);
    }
    this.#queue?.add(folder, queued);
    return others;
  }

  async #catchUp(): Promise<void> {
    this.#mayDefer = false;
    const { files } = this.state;
    const { touched } = this.options;
    for (const path of touched ? ((await touched) ?? [...files.keys()]) : []) {
      if (files.get(path)?.isWatched && files.delete(path))
        await this.#visit(parentOf(path), nameOf(path), notIgnored);
    }
    for await (const { listings, factsOf } of this.#queue?.batches() ?? []) {
      let row = 0;
      for (const [folder, names] of listings) {
        for (const name of names) {
          const visiting = this.#visit(folder, name, notIgnored, factsOf(row++));
          if (visiting) await visiting;
        }
      }
    }
  }

  async #enter(folder: string, stats: Facts, names: string[], ignored: Ignored) {
    const { mode, uid, gid } = stats;
    const [identity, listedAt] = [
      identityOf(stats),
      this.#isFresh(stats) ? undefined : stats.ctimeMs,
    ];
    this.state.folders.set(folder, { mode, uid, gid, identity, names, listedAt });
    const mayDefer = this.#mayDefer && !ignored.now && !ignored.afterwards;
    for (const name of mayDefer ? this.#defer(folder, names) : names) {
      // Lets git's output, and the host's own work, through.
      if (++this.#sincePause % 100 === 0) await nextLoop();
      const visiting = this.#visit(folder, name, ignored);
      if (visiting) await visiting;
    }
  }

  /** It gives a promise only when there is something to wait for, since most paths are files. */
  #visit(folder: string, name: string, above: Ignored, facts?: Facts) {
    const path = childOf(folder, name);
    const stats = facts ?? lstatSync(this.#disk.at(path), orNothing);
    if (!stats || name === journalName) return undefined;
    if (name.length === 4 && name.toLowerCase() === ".git") this.#leaveOut(path, stats);
    else if (isFolder(stats.mode)) return this.#visitFolder(path, stats, above);
    else this.#visitFile({ folder, name, path }, stats, above);
    return undefined;
  }

  async #visitFolder(path: string, stats: Facts, above: Ignored): Promise<void> {
    if (this.#skipped.has(path)) return;
    if (this.#coverage.wasMovedHere(path, stats)) return this.#leaveOut(path, stats);
    const ignored = this.#coverage.judgeFolder(path, above);
    if (ignored.now && ignored.afterwards && !this.#coverage.holdsCovered(path, stats))
      return this.#leaveOut(path, stats);
    const names = this.#listIfReadable(path, stats);
    if (!names) return this.#leaveOut(path, stats);
    const rules = names.includes(".gitignore") ? readRules(this.#disk, path) : "";
    const isRepository = names.includes(".git");
    if (isRepository) {
      const added = await this.options.onRepository?.(path);
      if (added) this.#coverage.addTracked(added);
    }
    if (ignoresEverything(rules) && !this.#coverage.holdsCovered(path, stats))
      return this.#leaveOut(path, stats);
    const wasRepository = this.state.excludeFiles.has(path);
    if (isRepository || wasRepository) this.#addRepository(path);
    if (rules) this.state.rules.addFolder(path, rules);
    await this.#enter(path, stats, names, wasRepository ? notIgnored : ignored);
  }

  #visitFile(place: Place, stats: Facts, above: Ignored): void {
    const { folder, name, path } = place;
    const files = this.state.files.in(folder);
    const known = this.options.previous?.files.in(folder).get(name);
    // In a copy, a change of the rules is enough to make an ignored file a plain one.
    if (known && isUnchanged(known, stats) && (this.options.purpose !== "copy" || !known.ignored)) {
      files.set(name, known);
      return;
    }
    const kind = this.#coverage.classify(place, stats, known, above);
    const wasCovered = !!known || this.options.tracked.in(folder).has(name);
    if (kind === "uncovered" || !this.#isReadable(path, stats, wasCovered))
      this.#leaveOut(path, stats);
    else files.set(name, this.#fileStateOf(stats, kind === "ignored"));
  }

  #fileStateOf(stats: Facts, ignored: boolean): FileState {
    const { mode, size, uid, gid, ino, mtimeMs, ctimeMs, birthtimeMs } = stats;
    const isFresh = this.#isFresh(stats);
    return {
      oid: "",
      mode,
      size,
      uid,
      gid,
      ino,
      mtimeMs,
      ctimeMs,
      birthtimeMs,
      isFresh,
      ignored,
      isWatched: false,
    };
  }

  #leaveOut(path: string, stats: Facts): void {
    const { uncovered, namesInside, origins } = this.state;
    const identity = identityOf(stats);
    uncovered.set(path, { identity, isFolder: isFolder(stats.mode), mtimeMs: stats.mtimeMs });
    origins.set(identity, path);
    const { found, names } = lookInside(this.#disk, path, stats);
    for (const [inner, each] of found) origins.set(identityOf(each), inner);
    for (const [inner, held] of names) namesInside.set(inner, held);
  }

  #addRepository(folder: string): void {
    const own = readIfAny(this.state.excludeFiles.get(folder));
    this.state.rules.addRepository(folder, this.#globalIgnores, own);
  }

  #isFresh(stats: Facts): boolean {
    return stats.ctimeMs > this.#startedAt - freshMs(stats);
  }

  #list(folder: string, stats: Facts): string[] {
    const known = (this.options.listings ?? this.options.previous?.folders)?.get(folder);
    const isSame = known?.listedAt === stats.ctimeMs && known.identity === identityOf(stats);
    if (isSame && keepsFolderTimes(stats)) return known.names;
    return this.#disk.list(folder);
  }

  #listIfReadable(folder: string, stats: Facts): string[] | undefined {
    try {
      this.#disk.assertReadable(folder, stats);
      return this.#list(folder, stats);
    } catch (error) {
      if (codeOf(error) !== "ENOENT")
        this.#passOver(folder, error, this.#coverage.holdsCovered(folder, stats));
      return undefined;
    }
  }

  #isReadable(path: string, stats: Facts, wasCovered: boolean): boolean {
    try {
      this.#disk.assertReadable(path, stats);
      return true;
    } catch (error) {
      this.#passOver(path, error, wasCovered);
      return false;
    }
  }

  /** A container's files often cannot be read. What was covered must be, or it would pass for deleted. */
  #passOver(path: string, cause: unknown, wasCovered: boolean): void {
    const error = unreadable(String(this.#disk.at(path)), cause);
    if (wasCovered || !isDenied(cause)) throw error;
    this.state.unreadable.set(path, error);
  }
}

export const scan = (project: Project, options: ScanOptions) => new Scan(project, options).run();
