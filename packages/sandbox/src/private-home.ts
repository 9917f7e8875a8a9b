import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { homeOf, orUndefined, type SandboxOrder } from "@anyagent/core/internal";
import { entriesOf, isInAny, isInside, real, statOf } from "./paths.js";
import type { SignIn } from "./policy.js";

const largestCopy = 1024 * 1024;
const linkDepth = 2;

type Place = Pick<SandboxOrder, "agent" | "cwd" | "env">;

export const storesOf = (env: Place["env"]) =>
  resolve(env.XDG_STATE_HOME || join(homeOf(env), ".local", "state"), "anyagent", "sandbox");

/** Where sandboxed runs keep a project's history, for a CLI that would mix it with the others'. */
export function historyStore({ agent = "", cwd, env }: Place): string {
  const project = createHash("sha256").update(real(cwd)).digest("hex").slice(0, 24);
  return join(storesOf(env), encodeURIComponent(agent), project);
}

function linksIn(folder: string, depth: number): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink()) return [path];
    return depth > 1 && entry.isDirectory() ? linksIn(path, depth - 1) : [];
  });
}

function smallText(path: string): string | undefined {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size > largestCopy) return undefined;
  const text = orUndefined(() => readFileSync(path, "utf8"));
  return text?.includes("\uFFFD") ? undefined : text;
}

/**
 * The home that a sandboxed CLI gets, which goes when the CLI does. A settings file is a copy, so
 * no change to it lasts. All else that it may use is a link. Each thing lies at its usual path
 * under `root`, so one rule serves for a CLI whose folders were moved out of the home.
 */
export class PrivateHome {
  /** The text of each copy, by its original's path. */
  readonly copies = new Map<string, string>();
  /** The settings that are not copied: folders, and large files. */
  readonly linkedSettings: string[] = [];
  /** Where the history lies, by its usual path. */
  readonly history = new Map<string, string>();
  /** The folders that hold it. */
  readonly writable: string[];
  readonly #historyFolders: string[];
  #linkTargets?: string[];

  constructor(
    private readonly order: SandboxOrder,
    private readonly root: () => string,
  ) {
    const { settings = [], signIn = [], history = [], sharedHistory = [] } = order.footprint;
    for (const entry of [...settings, ...signIn]) {
      const { path, text } =
        typeof entry === "string" ? { path: entry, text: smallText(entry) } : entry;
      if (text !== undefined) this.copies.set(resolve(path), text);
      else if (existsSync(path)) this.linkedSettings.push(resolve(path));
    }
    const store = real(historyStore(order));
    const stored = (path: string) => join(store, basename(path));
    for (const path of history) this.history.set(resolve(path), real(path));
    for (const path of sharedHistory) this.history.set(resolve(path), stored(path));
    this.writable = [...history.map(real), ...(sharedHistory.length > 0 ? [store] : [])];
    this.#historyFolders = [
      ...this.writable,
      ...sharedHistory.filter((path) => path.endsWith("/")).map(stored),
    ];
  }

  /** The private place of a path. */
  at = (path: string) => join(this.root(), path);

  /** Where the links in its settings folders lead, as they do for those who keep dotfiles in git. */
  get linkTargets(): string[] {
    this.#linkTargets ??= this.linkedSettings
      .flatMap((folder) => linksIn(folder, linkDepth))
      .map(real);
    return this.#linkTargets;
  }

  /** The files in its folders of hooks, which may name scripts elsewhere. */
  get hookTexts(): string[] {
    return this.linkedSettings
      .filter((folder) => /hooks$/i.test(folder))
      .flatMap((folder) =>
        entriesOf(folder).flatMap(({ name }) => smallText(join(folder, name)) ?? []),
      );
  }

  get signIns(): SignIn[] {
    return (this.order.footprint.signIn ?? []).flatMap((path) => {
      const text = this.copies.get(resolve(path));
      return text === undefined ? [] : { original: real(path), copy: this.at(path), text };
    });
  }

  /** The file in the history that the CLI knows by this path. */
  inHistory(path: string): string | undefined {
    const found = [...this.history].find(([usual]) => isInside(path, usual));
    return found && found[1] + path.slice(found[0].length);
  }

  /** Call it before anything runs in the sandbox, which could otherwise lay links in its way. */
  build(folders: string[], files: Map<string, string>, shown: string[]): void {
    const makeFolder = (path: string) => mkdirSync(path, { recursive: true, mode: 0o700 });
    for (const folder of [...this.#historyFolders, ...folders.map(this.at)]) makeFolder(folder);
    for (const [path, text] of files) {
      makeFolder(dirname(this.at(path)));
      const mode = 0o600 | ((statOf(path)?.mode ?? 0) & 0o100);
      writeFileSync(this.at(path), text, { mode });
    }
    const links = new Map([
      ...[...this.linkedSettings, ...shown].map((path) => [path, real(path)] as const),
      ...this.history,
    ]);
    const linked: string[] = [];
    for (const [path, target] of [...links].sort(([a], [b]) => a.length - b.length)) {
      // Beneath a link, this would write in the real folder.
      if (isInAny(path, linked) || existsSync(this.at(path))) continue;
      makeFolder(dirname(this.at(path)));
      symlinkSync(target, this.at(path));
      linked.push(path);
    }
  }
}
