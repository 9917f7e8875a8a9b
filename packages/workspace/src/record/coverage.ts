import { type Disk, identityOf, isFile, isLink, parentOf } from "../disk.js";
import type { IgnoreRules } from "./ignore-rules.js";
import { isSideFile, isSmallText } from "./ignored.js";
import type { PathMap } from "./path-map.js";
import type { Facts } from "./stat-queue.js";
import { type FileState, type FolderState, type State, wasUncovered } from "./state.js";

export interface CoverageOptions {
  /** The state that this one will be compared with. What that covered stays covered. */
  previous?: State;
  /**
   * In a project, what `previous` left out or hid is the user's, and stays so whatever the rules
   * have become. A copy holds nothing of that kind. Both a copy and a restore also cover what git
   * will no longer ignore once they are written to the project.
   */
  purpose?: "copy" | "restore";
  /** Files that are covered whatever the rules say, each by its `trackedName`. */
  tracked: PathMap<true>;
  /** Whether ignored text files are covered. */
  withIgnored: boolean;
}

/** A path, with the parts by which a `PathMap` finds it soonest. */
export interface Place {
  folder: string;
  name: string;
  path: string;
}

/** Whether a path is ignored, be it for a folder above it: now, and after an apply or a restore. */
export interface Ignored {
  now: boolean;
  afterwards: boolean;
}

export const notIgnored: Ignored = { now: false, afterwards: false };

/** Decides, for one scan, which files are covered. The scan adds to `rules` as it goes. */
export class Coverage {
  /** The state whose ignored things are the user's own. */
  readonly #protected?: State;
  readonly #rulesAfterwards?: IgnoreRules;
  #coveredFolders?: Set<string>;
  #formerFolders?: Set<string>;

  constructor(
    private readonly disk: Disk,
    private readonly rules: IgnoreRules,
    private readonly options: CoverageOptions,
  ) {
    const { previous, purpose } = options;
    if (purpose !== "copy") this.#protected = previous;
    // Both write `.gitignore` files, and neither writes `info/exclude`.
    if (previous && purpose === "copy")
      this.#rulesAfterwards = rules.withRepositoriesOf(previous.rules);
    if (purpose === "restore") this.#rulesAfterwards = previous?.rules.withRepositoriesOf(rules);
  }

  /** For the files of a repository that the scan has just found. */
  addTracked(paths: string[]): void {
    if (this.#coveredFolders) addWithAncestors(this.#coveredFolders, paths.map(parentOf));
  }

  judgeFolder(path: string, above: Ignored): Ignored {
    const then = this.#protected;
    // Any file in it may be the user's.
    const isUnknown = then && wasUncovered(then, path) && !then.namesInside.has(path);
    return isUnknown ? { now: true, afterwards: true } : this.judge(path, true, above);
  }

  classify(place: Place, stats: Facts, known: FileState | undefined, above: Ignored) {
    const { folder, name, path } = place;
    const { purpose, tracked, withIgnored } = this.options;
    const ifText = () => (isSmallText(this.disk, path, stats) ? "ignored" : "uncovered");
    // A database starts as an empty file, and must not be rewound to that.
    const asBefore = () => (known?.size === 0 ? ifText() : "ignored");
    if (!isFile(stats.mode) && !isLink(stats.mode)) return "uncovered";
    if (known?.ino !== stats.ino && this.wasMovedHere(path, stats)) return "uncovered";
    if (known?.ignored && this.#protected) return asBefore();
    if (known?.ignored === false || tracked.in(folder).has(name)) return "plain";
    if (this.#isUsersOwn(path)) return "uncovered";
    const { now, afterwards } = this.judge(path, false, above);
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

  wasMovedHere(path: string, stats: Facts): boolean {
    const origins = this.#protected?.origins;
    return !!origins?.size && (origins.get(identityOf(stats)) ?? path) !== path;
  }

  judge(path: string, isFolder: boolean, above: Ignored): Ignored {
    const now = above.now || this.rules.ignores(path, isFolder);
    const rules = this.#rulesAfterwards;
    return { now, afterwards: rules ? above.afterwards || rules.ignores(path, isFolder) : now };
  }

  /** Whether an ignored folder has covered files in it, or had under another name. */
  holdsCovered(path: string, stats: Facts): boolean {
    const { previous, tracked } = this.options;
    this.#coveredFolders ??= addWithAncestors(new Set(), [
      ...tracked.folders(),
      ...(previous?.files.folders() ?? []),
    ]);
    this.#formerFolders ??= identitiesOf(previous?.folders.values() ?? []);
    return this.#coveredFolders.has(path) || this.#formerFolders.has(identityOf(stats));
  }
}

const identitiesOf = (folders: Iterable<FolderState>) =>
  new Set(Array.from(folders, ({ identity }) => identity));

function addWithAncestors(all: Set<string>, folders: string[]): Set<string> {
  for (const folder of folders)
    for (let each = folder; !all.has(each); each = parentOf(each)) all.add(each);
  return all;
}
