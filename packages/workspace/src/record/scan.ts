import { lstatSync } from "node:fs";
import { setImmediate as nextLoop } from "node:timers/promises";
import {
  ancestorsOf,
  childOf,
  codeOf,
  Disk,
  identityOf,
  isFile,
  isFolder,
  isLink,
  nameOf,
  parentOf,
  readIfAny,
  toBytes,
} from "../disk.js";
import { unreadable } from "../errors.js";
import { ignoresCase, type Project } from "../project.js";
import { journalName } from "../write/journal.js";
import { IgnoreRules, ignoresEverything, readRules } from "./ignore-rules.js";
import { isSideFile, isSmallText, lookInside } from "./ignored.js";
import { PathMap } from "./path-map.js";
import { type Facts, filesWorthAThread, StatQueue } from "./stat-queue.js";
import { type FileState, type FolderState, type State, wasUncovered } from "./state.js";

export interface ScanOptions {
  /** The state that this one will be compared with. What that covered stays covered. */
  previous?: State;
  /**
   * In a project, what `previous` left out or hid is the user's, and stays so whatever the rules
   * have become. A copy holds nothing of that kind. Both a copy and a restore also cover what git
   * will no longer ignore once they are written to the project.
   */
  purpose?: "copy" | "restore";
  /** With this, a watched file of `previous` is looked at only if it is listed, or there is no list. */
  touched?: Promise<Set<string> | undefined>;
  /** Files that are covered whatever the rules say, each by its `trackedName`. */
  tracked: PathMap<true>;
  /** The `info/exclude` of each repository, by its folder. */
  excludeFiles: Map<string, string>;
  /** Called on entering a nested repository, to add to `excludeFiles` and `tracked`. It gives the paths. */
  onRepository?(folder: string): Promise<string[] | undefined>;
  /** Whether ignored text files are covered. */
  withIgnored: boolean;
  /** Absolute paths of this package's own folders, which may lie in the project. */
  skipped: string[];
}

/** A path, with the parts by which a `PathMap` finds it soonest. */
interface Place {
  folder: string;
  name: string;
  path: string;
}

/** Whether a path is ignored, be it for a folder above it: now, and after an apply or a restore. */
interface Ignored {
  now: boolean;
  afterwards: boolean;
}

const notIgnored: Ignored = { now: false, afterwards: false };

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
  /** The state whose ignored things are the user's own. */
  readonly #protected?: State;
  readonly #rulesAfterwards?: IgnoreRules;
  #coveredFolders?: Set<string>;
  #formerFolders?: Set<string>;
  #sincePause = 0;
  #mayDefer = true;

  constructor(
    private readonly project: Project,
    private readonly options: ScanOptions,
  ) {
    const { root, globalIgnores } = project;
    const { previous, purpose, tracked, excludeFiles, skipped } = options;
    const rules = new IgnoreRules(ignoresCase(project));
    if (purpose !== "copy") this.#protected = previous;
    // Both write `.gitignore` files, and neither writes `info/exclude`.
    if (previous && purpose === "copy")
      this.#rulesAfterwards = rules.withRepositoriesOf(previous.rules);
    if (purpose === "restore") this.#rulesAfterwards = previous?.rules.withRepositoriesOf(rules);
    this.#disk = new Disk(root);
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
      if (folder !== "") ignored = this.#judge(folder, true, ignored);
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
    if (this.#wasMovedHere(path, stats)) return this.#leaveOut(path, stats);
    const then = this.#protected;
    // Any file in it may be the user's.
    const isUnknown = then && wasUncovered(then, path) && !then.namesInside.has(path);
    const ignored = isUnknown ? { now: true, afterwards: true } : this.#judge(path, true, above);
    if (ignored.now && ignored.afterwards && !this.#holdsCovered(path, stats))
      return this.#leaveOut(path, stats);
    const names = this.#listIfReadable(path, stats);
    if (!names) return this.#leaveOut(path, stats);
    const rules = names.includes(".gitignore") ? readRules(this.#disk, path) : "";
    const isRepository = names.includes(".git");
    if (isRepository) {
      const added = await this.options.onRepository?.(path);
      if (added && this.#coveredFolders)
        addWithAncestors(this.#coveredFolders, added.map(parentOf));
    }
    if (ignoresEverything(rules) && !this.#holdsCovered(path, stats))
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
    if (known && isUnchanged(known, stats) && (this.#protected || !known.ignored)) {
      files.set(name, known);
      return;
    }
    const kind = this.#classify(place, stats, known, above);
    const wasCovered = !!known || this.options.tracked.in(folder).has(name);
    if (kind === "uncovered" || !this.#isReadable(path, stats, wasCovered))
      this.#leaveOut(path, stats);
    else files.set(name, this.#fileStateOf(stats, kind === "ignored"));
  }

  #classify(place: Place, stats: Facts, known: FileState | undefined, above: Ignored) {
    const { folder, name, path } = place;
    const { purpose, tracked, withIgnored } = this.options;
    const ifText = () => (isSmallText(this.#disk, path, stats) ? "ignored" : "uncovered");
    // A database starts as an empty file, and must not be rewound to that.
    const asBefore = () => (known?.size === 0 ? ifText() : "ignored");
    if (!isFile(stats.mode) && !isLink(stats.mode)) return "uncovered";
    if (known?.ino !== stats.ino && this.#wasMovedHere(path, stats)) return "uncovered";
    if (known?.ignored && this.#protected) return asBefore();
    if (known?.ignored === false || tracked.in(folder).has(name)) return "plain";
    if (this.#isUsersOwn(path)) return "uncovered";
    const { now, afterwards } = this.#judge(path, false, above);
    if (!now) return "plain";
    if (!afterwards) return purpose === "copy" ? "plain" : "ignored";
    if (known) return asBefore();
    return withIgnored && !above.now ? ifText() : "uncovered";
  }

  /** An edit to `.gitignore` must not expose what the user had, nor part a database from its log. */
  #isUsersOwn(path: string): boolean {
    const state = this.#protected;
    if (!state || state.uncovered.get(path)?.isFolder) return false;
    return (
      wasUncovered(state, isSideFile(path) ? path.replace(/-\w+$/, "") : path) ||
      wasUncovered(state, path)
    );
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

  #wasMovedHere(path: string, stats: Facts): boolean {
    const origins = this.#protected?.origins;
    return !!origins?.size && (origins.get(identityOf(stats)) ?? path) !== path;
  }

  #judge(path: string, isFolder: boolean, above: Ignored): Ignored {
    const now = above.now || this.state.rules.ignores(path, isFolder);
    const rules = this.#rulesAfterwards;
    return { now, afterwards: rules ? above.afterwards || rules.ignores(path, isFolder) : now };
  }

  /** Whether an ignored folder has covered files in it, or had under another name. */
  #holdsCovered(path: string, stats: Facts): boolean {
    const { previous, tracked } = this.options;
    this.#coveredFolders ??= addWithAncestors(new Set(), [
      ...tracked.folders(),
      ...(previous?.files.folders() ?? []),
    ]);
    this.#formerFolders ??= identitiesOf(previous?.folders.values() ?? []);
    return this.#coveredFolders.has(path) || this.#formerFolders.has(identityOf(stats));
  }

  #addRepository(folder: string): void {
    const own = readIfAny(this.state.excludeFiles.get(folder));
    this.state.rules.addRepository(folder, this.#globalIgnores, own);
  }

  #isFresh(stats: Facts): boolean {
    return stats.ctimeMs > this.#startedAt - freshMs(stats);
  }

  #list(folder: string, stats: Facts): string[] {
    const known = this.options.previous?.folders.get(folder);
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
        this.#passOver(folder, error, this.#holdsCovered(folder, stats));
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

const identitiesOf = (folders: Iterable<FolderState>) =>
  new Set(Array.from(folders, ({ identity }) => identity));

function addWithAncestors(all: Set<string>, folders: string[]): Set<string> {
  for (const folder of folders)
    for (let each = folder; !all.has(each); each = parentOf(each)) all.add(each);
  return all;
}

export const scan = (project: Project, options: ScanOptions) => new Scan(project, options).run();
