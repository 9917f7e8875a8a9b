import { basename, dirname, isAbsolute, join } from "node:path";
import { ancestorsOf } from "@anyagent/core/internal";
import { entriesOf, expand, isInAny, isInside, real, statOf, textAt } from "../paths.js";
import { behindShim, isProgram, programFiles } from "../tools.js";
import { isStructured } from "./formats.js";

/** A value in the user's settings, which may name files. */
export interface Mention {
  text: string;
  /** Its field, or the flag before it. */
  name: string;
  trail: string[];
  /** The file that it is in. */
  file: string;
}

/** Under these fields, a path is something to run or to load. */
const loadingField =
  /command|cmd|args|cwd|hook|helper|notify|bash|plugin|extension|skill|package|instruction|prompt|polic|rules|include|import|marketplace|statusline|(path|dir|directory|folder|file)s?$/i;
/** Under these, it is something to keep away from, or to work on. */
const limitingField =
  /^(permissions?|deny|ask|allow|sandbox|matcher|trustedFolders)$|exclude|ignore|directories$/i;
const folderField =
  /skill|plugin|extension|package|polic|prompt|instruction|rules|agents|marketplace/i;
const packageFlag = /^(cwd|-C|--(directory|project|prefix))$/;

const scriptName = /\.((ba|z)?sh|py|rb|pl|php|jar|[cm]?[jt]s)$/;
const dataName = /\.(md|txt|rules|conf|list|jq|awk|sed)$/;
const manifests = ["package.json", "pyproject.toml", "Gemfile", "deno.json"];
/** What a folder of code may also hold, and a command has no need of. */
const privateName =
  /^\.(git|ssh|aws|gnupg|kube|docker|npmrc|netrc|pypirc|envrc)$|^id_(rsa|ecdsa|ed25519)|\.(pem|key|p12)$|(^|[._-])(secrets?|credentials?|tokens?|passwords?|(api)?keys?|auth)([._-]|$)/i;
const everydayFolder = /^(Desktop|Documents|Downloads|Library|\.config|\.local|share|\.cache)$/;

const isScript = (path: string) => isProgram(path) || (scriptName.test(path) && isFile(path));
const isFile = (path: string) => statOf(path)?.isFile() === true;

/** Whether a file or folder is likely to hold a secret that no parser of ours would find. */
export const isPrivate = (path: string) =>
  privateName.test(basename(path)) && !scriptName.test(path);

/** The words of a command that could be paths, with the quoted ones whole. */
function wordsIn(text: string): string[] {
  const quoted = [...text.matchAll(/"([^"\n]+)"|'([^'\n]+)'/g)].map(([, a, b]) => a ?? b ?? "");
  const bare = text.replace(/["']/g, "").split(/(?<!\\)[\s;|&()<>=,`]+/);
  return [text, ...quoted, ...bare.map((word) => word.replaceAll("\\ ", " "))].filter(
    (word) => word.length < 1024 && /[/.]/.test(word),
  );
}

/** Finds the files that the user's own settings name, and what those load in turn. */
export class NamedFiles {
  /** Files and folders to show as they are. */
  readonly shown = new Set<string>();
  /** Folders of code, which may have secrets lying about. */
  readonly packages = new Set<string>();
  /** Data that is shown without its secrets. */
  readonly data = new Set<string>();
  readonly #seen = new Set<string>();

  constructor(
    private readonly env: Record<string, string>,
    private readonly home: string,
    private readonly hidden: string[],
    private readonly project: string[],
    /** The folders that every sandbox sees. */
    private readonly system: string[],
  ) {}

  mention({ text, name, trail, file }: Mention): void {
    if (!/[/.]/.test(text) || !trail.some((field) => loadingField.test(field))) return;
    if (trail.some((field) => limitingField.test(field))) return;
    const wantsFolder =
      packageFlag.test(name) ||
      trail.some((field) => folderField.test(field) && !/args/.test(trail.join()));
    for (const path of this.#pathsIn(text, dirname(file))) {
      if (!statOf(path)?.isDirectory()) this.#file(path);
      else if (wantsFolder || this.#isMain(path, trail)) this.folder(path);
    }
  }

  command(text: string, from = this.home): void {
    for (const path of this.#pathsIn(text, from)) this.#file(path);
  }

  /** What a file of instructions imports with `@`, which the CLI sends to the model anyway. */
  imports(file: string, isWanted: (path: string) => boolean = () => true): void {
    if (!this.#isNew(`@${file}`)) return;
    for (const [, name = ""] of (textAt(file) ?? "").matchAll(/(?:^|\s)@((?:\\ |\S)+)/g)) {
      const spellings = [name, name.replace(/[.,;:)]+$/, "")].map((each) =>
        each.replaceAll("\\ ", " "),
      );
      const paths = [dirname(file), dirname(real(file))].flatMap((from) =>
        spellings.map((each) => expand(each, from, this.home)),
      );
      for (const path of paths.filter((each) => isFile(each) && !this.#isInProject(each))) {
        if (!isWanted(path)) continue;
        this.shown.add(path);
        this.imports(path, isWanted);
      }
    }
  }

  /** A script, with its package and the scripts that it names. */
  script(path: string): void {
    if (!isFile(path) || this.#isInProject(path) || !this.#isNew(path)) return;
    const target = real(path);
    this.shown.add(path);
    if (isInAny(target, this.system)) return;
    for (const each of programFiles(path, this.hidden)) this.shown.add(each);
    const text = textAt(target, 64 * 1024) ?? "";
    const isCode = text !== "" || scriptName.test(target);
    if (isCode && !target.includes("/node_modules/")) this.#packageOf(target);
    // An install is shown whole already.
    const install = /^.*?\/node_modules\//.exec(target)?.[0];
    for (const each of this.#pathsIn(text.replace(/^#!/, ""), dirname(target)))
      if (!install || !each.startsWith(install)) this.#file(each);
    for (const each of behindShim(path)) this.script(each);
  }

  folder(path: string): void {
    if (!this.#isInProject(path) && !this.#isTooWide(real(path))) this.packages.add(path);
  }

  #file(path: string): void {
    if (isScript(path)) this.script(path);
    else if (!isFile(path) || this.#isInProject(path) || isInAny(real(path), this.system)) return;
    else if (ancestorsOf(real(path)).some((each) => !this.#holdsHidden(each) && isPrivate(each)))
      return;
    else if (isStructured(path) || dataName.test(path)) this.data.add(path);
  }

  #packageOf(script: string): void {
    const folders = ancestorsOf(dirname(script)).filter((folder) => !this.#isTooWide(folder));
    const isRoot = (folder: string) => manifests.some((name) => isFile(join(folder, name)));
    const [own] = folders;
    if (own === dirname(script)) {
      this.packages.add(folders.find(isRoot) ?? own);
      return;
    }
    for (const { name } of entriesOf(dirname(script))) {
      const isCode = scriptName.test(name) || name === "lib";
      if (isCode) this.shown.add(join(dirname(script), name));
    }
  }

  /** `node FOLDER` runs a package. A later argument is more likely a folder to work on. */
  #isMain(folder: string, trail: string[]): boolean {
    return trail.slice(-2).join() === "args,0" && isFile(join(folder, "package.json"));
  }

  #pathsIn(text: string, from: string): string[] {
    return [...new Set(wordsIn(text))].flatMap((word) => {
      const path = word
        .replace(/^(file:\/\/|\{file:)|\}$/g, (found) =>
          found === "}" && !word.startsWith("{file:") ? found : "",
        )
        .replace(/\$\{?(\w+)\}?/g, (all, name) =>
          name === "HOME" ? this.home : (this.env[name] ?? all),
        )
        // As in `$(dirname "$0")/../lib.sh`, of which only the end is left.
        .replace(/^(\$\{?\w+\}?)?\/(?=\.\.\/)/, "")
        // A pattern stands for its folder.
        .replace(/\/[^/]*\*.*$/s, "");
      const isPath = isAbsolute(path) || /^[~.\w]/.test(path);
      return isPath && !path.includes("\n") ? expand(path, from, this.home) : [];
    });
  }

  #holdsHidden = (folder: string) => this.hidden.some((each) => isInside(each, folder));

  #isTooWide(folder: string): boolean {
    const holdsProject = this.project.some((each) => isInside(each, folder));
    const isEveryday = everydayFolder.test(basename(folder));
    return this.#holdsHidden(folder) || holdsProject || isEveryday || isPrivate(folder);
  }

  /** The agent may have put a link there, which could lead anywhere. */
  #isInProject = (path: string) => isInAny(path, this.project) || isInAny(real(path), this.project);

  #isNew = (key: string) => this.#seen.size < this.#seen.add(key).size;
}
