import { nameOf, parentOf } from "../disk.js";

// Git cannot be asked here: the rules must be those of an earlier moment, whatever has become of
// the files and the repository since. The tests hold this reading of gitignore(5) against git's.

interface Rule {
  pattern: RegExp;
  /** Whether the pattern is for a path from the rule's folder, or for a name at any depth. */
  isAnchored: boolean;
  isForFolders: boolean;
  isException: boolean;
}

const namedClasses: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  blank: " \\t",
  cntrl: "\\0-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@[-`{-~",
  space: " \\t\\n\\r",
  upper: "A-Z",
  xdigit: "0-9a-fA-F",
};

const literal = (char: string) =>
  `\\x${char
    .charCodeAt(char.length - 1)
    .toString(16)
    .padStart(2, "0")}`;

function characterClass(body: string): string {
  const negation = /^[!^]/.test(body) ? "^" : "";
  const members = body
    .slice(negation.length)
    .replace(/\[:(\w+):\]|(\\.|.)(?:-(\\.|.))?/gs, (_all, name, first, last = first) => {
      if (name) return namedClasses[name] ?? "";
      const [from, to] = [literal(first), literal(last)];
      return from < to ? `${from}-${to}` : from;
    });
  return `(?!/)[${negation}${members}]`;
}

const globPart =
  /(?<=^|\/)\*{2,}(?:\/|$)|\*+|\[((?:[!^]|(?![!^]))(?:\[:\w+:\]|\\.|[^\\])(?:\[:\w+:\]|\\.|[^\]\\])*)\]|\\.|./gs;

function globSource(glob: string): string {
  return glob.replace(globPart, (part: string, members: string | undefined, at: number) => {
    if (members !== undefined) return characterClass(members);
    if (part.startsWith("**") && part.endsWith("/")) return "(?:.*/)?";
    if (part.startsWith("**") && glob[at - 1] === "/" && at + part.length === glob.length)
      return ".*";
    if (part.startsWith("*")) return "[^/]*";
    // An open bracket or a last backslash makes a pattern that matches nothing.
    if (part === "[" || part === "\\") return "(?!)";
    return part === "?" ? "[^/]" : literal(part);
  });
}

/** The rules in a file, last first, since the last one that matches decides. */
function parseRules(text: string, ignoresCase: boolean): Rule[] {
  const lines = text.replace(/^\xef\xbb\xbf/, "").split(/\r?\n|\r$/);
  return lines.reverse().flatMap((line) => {
    const trimmed = line.replace(/(\\.)| +$/gs, "$1");
    if (trimmed === "" || trimmed.startsWith("#")) return [];
    const glob = trimmed.replace(/^!/, "").replace(/\/$/, "");
    return {
      pattern: new RegExp(`^${globSource(glob.replace(/^\//, ""))}$`, ignoresCase ? "si" : "s"),
      isAnchored: glob.includes("/"),
      isForFolders: trimmed.endsWith("/"),
      isException: trimmed.startsWith("!"),
    };
  });
}

/** Whether a `.gitignore` hides its whole folder, as those of Python's tools do. */
export const ignoresEverything = (text: string) => text.replace(/^#.*/gm, "").trim() === "*";

/** A project's ignore rules at one moment. */
export class IgnoreRules {
  readonly #ofFolders = new Map<string, Rule[]>();
  readonly #ofRepositories = new Map<string, Rule[]>();

  constructor(private readonly ignoresCase: boolean) {}

  /** Adds a folder's `.gitignore`. */
  addFolder(folder: string, text: string): void {
    this.#ofFolders.set(folder, parseRules(text, this.ignoresCase));
  }

  /** Adds the rules that a repository has outside its files. Those above it do not reach in. */
  addRepository(folder: string, ...weakestFirst: string[]): void {
    const rules = weakestFirst.reverse().flatMap((text) => parseRules(text, this.ignoresCase));
    this.#ofRepositories.set(folder, rules);
  }

  /** Whether a rule ignores the path itself. The caller knows about the folders above it. */
  ignores(path: string, isFolder: boolean): boolean {
    const name = nameOf(path);
    for (let folder = parentOf(path); ; folder = parentOf(folder)) {
      const rest = folder ? path.slice(folder.length + 1) : path;
      const matches = ({ pattern, isAnchored, isForFolders }: Rule) =>
        (isFolder || !isForFolders) && pattern.test(isAnchored ? rest : name);
      const outermost = this.#ofRepositories.get(folder);
      const rule = this.#ofFolders.get(folder)?.find(matches) ?? outermost?.find(matches);
      if (rule) return !rule.isException;
      if (outermost || folder === "") return false;
    }
  }
}
