import ignore, { type Ignore } from "ignore";
import { childOf, type Disk, parentOf, readIfAny } from "../disk.js";
import { RuleIndex } from "./rule-index.js";

// Git cannot be asked here: the rules must be those of an earlier moment, whatever has become of
// the files and the repository since.

/** The library's wildcards stop at a line break. No byte string has these stand-ins. */
const withoutLineBreaks = (text: string) =>
  text.replaceAll("\n", "\ue00a").replaceAll("\r", "\ue00d");

/** A class of characters, an escaped one, three stars or more, or the spaces at the end. */
const rulePart = /\[[!^]?\]?(\\.|[^\]\\])*\]?|\\.|\*{3,}| +$/g;

/** The library misreads an escaped backslash, three stars, and a space after a folder's slash. */
function respell(part: string): string {
  if (part === "\\\\") return "[\\\\]";
  if (part.startsWith("*")) return "**";
  return part.startsWith(" ") ? "" : part;
}

function rulesIn(text: string): string[] {
  const lines = text.replace(/^\xef\xbb\xbf/, "").split(/\r?\n|\r$/);
  const rules = lines.map((line) => withoutLineBreaks(line).replace(rulePart, respell));
  // To git, an escaped slash matches nothing at the end of a rule, and is a plain one before `**`.
  return rules.flatMap((rule) =>
    /^(#|!?$)|\\\/$/.test(rule) ? [] : rule.replace(/(?<=.)\\\/(?=\*\*)/g, "/"),
  );
}

const exceptionsByDepth: Ignore[] = [];

/**
 * The library ignores all that is in an ignored folder, but another rule may have taken that folder
 * back in. So the folders above a path are excepted.
 */
function foldersAbove(depth: number): Ignore {
  exceptionsByDepth[depth] ??= ignore().add(
    Array.from({ length: depth }, (_each, n) => `!/${"*/".repeat(n + 1)}`),
  );
  return exceptionsByDepth[depth];
}

/** The rules of one folder, or those that a repository has outside its files. */
class RuleSet {
  readonly #rules: string[];
  readonly #index: RuleIndex;
  /** Each rule by itself, so that it is compiled once. */
  readonly #compiled: Ignore[] = [];
  /** By the depth of a path and the rules that could match it. */
  readonly #matchers = new Map<string, Ignore>();

  constructor(
    readonly weakestFirst: string[],
    private readonly ignoreCase: boolean,
  ) {
    this.#rules = weakestFirst.flatMap(rulesIn);
    this.#index = new RuleIndex(this.#rules.map((rule) => rule.replace(/^!/, "")));
  }

  /** Whether the last rule that matches the path itself ignores it, or `undefined` if none matches. */
  verdictOn(path: string, isFolder: boolean): boolean | undefined {
    const text = withoutLineBreaks(isFolder ? `${path}/` : path);
    const candidates = this.#index.candidatesFor(text);
    if (candidates.length === 0) return undefined;
    const { ignored, unignored } = this.#matcher(candidates, path.split("/").length - 1).test(text);
    return ignored || unignored ? ignored : undefined;
  }

  #matcher(candidates: number[], depth: number): Ignore {
    const key = `${depth} ${candidates}`;
    const known = this.#matchers.get(key);
    if (known) return known;
    const options = { ignoreCase: this.ignoreCase, allowRelativePaths: true };
    const matcher = ignore(options);
    for (const n of candidates) {
      this.#compiled[n] ??= ignore(options).add(this.#rules.slice(n, n + 1));
      matcher.add(this.#compiled[n]);
    }
    this.#matchers.set(key, matcher.add(foldersAbove(depth)));
    return matcher;
  }
}

/** A folder's `.gitignore`. Git follows no link to one. */
export function readRules(disk: Disk, folder: string): string {
  const path = childOf(folder, ".gitignore");
  return disk.stat(path)?.isFile() ? readIfAny(disk.at(path)) : "";
}

/** Whether a `.gitignore` hides its whole folder, as those of Python's tools do. */
export const ignoresEverything = (text: string) => text.replace(/^#.*/gm, "").trim() === "*";

type TextsByFolder = [folder: string, weakestFirst: string[]][];

/** All that a project's rules are made from. */
export interface RuleTexts {
  folders: TextsByFolder;
  repositories: TextsByFolder;
}

const textsOf = (sets: Map<string, RuleSet | undefined>): TextsByFolder =>
  [...sets].map(([folder, set]) => [folder, set?.weakestFirst ?? []]);

/** A project's ignore rules at one moment. */
export class IgnoreRules {
  #ofFolders = new Map<string, RuleSet | undefined>();
  #ofRepositories = new Map<string, RuleSet | undefined>();

  constructor(private readonly ignoresCase: boolean) {}

  static from({ folders, repositories }: RuleTexts, ignoresCase: boolean): IgnoreRules {
    const rules = new IgnoreRules(ignoresCase);
    for (const [folder, [text = ""]] of folders) rules.addFolder(folder, text);
    for (const [folder, texts] of repositories) rules.addRepository(folder, ...texts);
    return rules;
  }

  get texts(): RuleTexts {
    return { folders: textsOf(this.#ofFolders), repositories: textsOf(this.#ofRepositories) };
  }

  /** These `.gitignore` files, with the rules that the repositories had outside them at another moment. */
  withRepositoriesOf(other: IgnoreRules): IgnoreRules {
    const mixed = new IgnoreRules(this.ignoresCase);
    mixed.#ofFolders = this.#ofFolders;
    mixed.#ofRepositories = other.#ofRepositories;
    return mixed;
  }

  /** Adds a folder's `.gitignore`. */
  addFolder(folder: string, text: string): void {
    this.#ofFolders.set(folder, this.#parse([text]));
  }

  /** Adds the rules that a repository has outside its files. Those above it do not reach in. */
  addRepository(folder: string, ...weakestFirst: string[]): void {
    this.#ofRepositories.set(folder, this.#parse(weakestFirst));
  }

  /** Whether a rule ignores the path itself. The caller knows about the folders above it. */
  ignores(path: string, isFolder: boolean): boolean {
    for (let folder = parentOf(path); ; folder = parentOf(folder)) {
      const rest = folder ? path.slice(folder.length + 1) : path;
      const verdict =
        this.#ofFolders.get(folder)?.verdictOn(rest, isFolder) ??
        this.#ofRepositories.get(folder)?.verdictOn(rest, isFolder);
      if (verdict !== undefined) return verdict;
      if (this.#ofRepositories.has(folder) || folder === "") return false;
    }
  }

  /** A new repository's `info/exclude` holds only comments, and most projects have no other rule outside. */
  #parse(texts: string[]): RuleSet | undefined {
    const hasRules = texts.some((text) => /^[^#\n]/m.test(text));
    return hasRules ? new RuleSet(texts, this.ignoresCase) : undefined;
  }
}
