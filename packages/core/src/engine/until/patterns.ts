import { loadNow } from "../../system/load-library.js";

const picomatch = () => loadNow((): typeof import("picomatch") => require("picomatch"));

/** Folders of installed or generated code, which a pattern covers only if it names them. */
const foreignFolders = [".git", "node_modules", ".venv", "venv", "site-packages", "__pycache__"];

/** As in `.gitignore`, a name alone stands at any depth. */
function asGlob(pattern: string): string {
  const slashed = process.platform === "win32" ? pattern.replaceAll("\\", "/") : pattern;
  const glob = slashed.replace(/\/+$/, "");
  if (glob === ".") return "**";
  return glob.includes("/") ? glob.replace(/^\.\//, "") : `**/${glob}`;
}

/** Routes such as `app/(shop)/[id]` are common, so brackets and parentheses are only themselves. */
const escaped = (glob: string) => glob.replace(/[()[\]|+@!]/g, "\\$&");

function matcher(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.map(asGlob).map(escaped);
  const withContents = globs.flatMap((glob) => [glob, `${glob}/**/*`]);
  return picomatch()(withContents, { dot: true, windows: false });
}

/** The patterns of `protect`. Paths start from `cwd`, and have `/` between their parts. */
export class PathPatterns {
  readonly #isIncluded: (path: string) => boolean;
  readonly #isExcepted: (path: string) => boolean;
  readonly #passedOver: string[];
  /** What each pattern has before its first wildcard. */
  readonly #starts: string[];

  constructor(patterns: readonly string[]) {
    const included = patterns.filter((pattern) => !pattern.startsWith("!"));
    const excepted = patterns.filter((pattern) => pattern.startsWith("!"));
    this.#isIncluded = matcher(included);
    this.#isExcepted = matcher(excepted.map((pattern) => pattern.slice(1)));
    const globs = included.map(asGlob);
    const named = globs.flatMap((glob) => glob.split("/"));
    this.#passedOver = foreignFolders.filter((name) => !named.includes(name));
    this.#starts = globs.map((glob) => glob.replace(/[*?{\\].*/s, ""));
  }

  matches(path: string): boolean {
    return this.#isIncluded(path) && !this.#isExcepted(path) && !this.#isPassedOver(path);
  }

  /** Whether this path, or one below it, could match. */
  leadsToMatch(path: string): boolean {
    const isOnTheWay = (start: string) => start.startsWith(`${path}/`) || path.startsWith(start);
    return this.#starts.some(isOnTheWay) && !this.#isPassedOver(path);
  }

  #isPassedOver(path: string): boolean {
    return path.split("/").some((name) => this.#passedOver.includes(name));
  }
}
