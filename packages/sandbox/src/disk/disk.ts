import { join } from "node:path";
import { pathFolders, type SandboxRequest } from "@anyagent/core/internal";
import { borrowedObjects } from "../git/repository.js";
import type { GitPlace } from "../git/run.js";
import { cleanedConfig, type GitSettings, gitSettings, withoutLogin } from "../git/settings.js";
import type { History } from "../history.js";
import {
  insideAnyOf,
  isInAny,
  isInside,
  locationOf,
  outermost,
  pathsOf,
  real,
  statOf,
  textAt,
  unique,
} from "../paths.js";
import type { Places } from "../places.js";
import { NamedFiles } from "../settings/named.js";
import type { UserSetup } from "../settings/user-setup.js";
import type { System } from "../system.js";
import { isProgram, programFiles, toolFiles } from "../tools.js";
import { pnpmStore } from "./home-files.js";
import { systemFolders, View } from "./view.js";

/** What a sandbox's disk is made of: the project, what it is shown of the machine, and folders of its own. */
export class Disk {
  readonly gitPlace: GitPlace;
  readonly git: GitSettings;
  readonly view: View;
  /** The places that are shown whole: the project, its git folders, and the caller's `write`. */
  readonly whole: string[];
  /** Those of them that can be written. */
  readonly writable: string[];
  /** The folders that are the sandbox's own, at the paths of the user's. */
  readonly own: string[];
  readonly pnpmStore: string;
  readonly #named: NamedFiles;
  readonly #started = new Set<string>();
  #readable?: { paths: string[]; has(path: string): boolean };

  constructor(
    private readonly request: SandboxRequest,
    private readonly places: Places,
    private readonly setup: UserSetup,
    private readonly history: History,
    system: System,
  ) {
    const { env } = request;
    const { cwd, home, hidden, project, repository, write } = places;
    const { root = cwd, gitDirs = [] } = repository ?? {};
    this.whole = outermost([...project, ...gitDirs, ...write]);
    this.writable = outermost([...write, ...(places.mayCommit ? gitDirs : [])]);
    this.view = new View(insideAnyOf(this.whole));
    this.pnpmStore = real(pnpmStore(places, env));
    // The project names it, and so may name anything.
    const isStore =
      /store$/.test(this.pnpmStore) &&
      !this.whole.some((each) => isInside(each, this.pnpmStore) || isInside(this.pnpmStore, each));
    this.own = unique([...hidden, ...(isStore ? [this.pnpmStore] : [])]).filter(
      (path) => statOf(path)?.isFile() !== true,
    );

    const { XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, GIT_CONFIG_NOSYSTEM } = env;
    const gitEnv = {
      PATH: system.path,
      HOME: home,
      XDG_CONFIG_HOME,
      GIT_CONFIG_GLOBAL,
      GIT_CONFIG_NOSYSTEM,
    };
    this.gitPlace = { cwd: root, env: gitEnv };
    this.git = gitSettings(this.gitPlace, home, this.#isListed);
    const shared = systemFolders.map(real);
    for (const path of this.git.files.filter((each) => !isInAny(real(each), this.whole))) {
      const cleaned = this.cleanedConfig(path);
      if (cleaned === undefined) {
        // A stranger's project could name any file, or any repository as its own.
        if (gitDirs.length > 0 && request.trustProject !== false) this.view.show([path]);
        continue;
      }
      if (gitDirs.length > 0 || isInAny(real(path), shared)) setup.copies.set(path, cleaned);
      setup.withheld.add(real(path));
    }

    this.#named = new NamedFiles(env, home, hidden, this.whole, shared);
    setup.findNamed(this.#named);
    for (const command of this.git.commands) this.#named.command(command);
    for (const hook of this.git.paths.flatMap(hooksIn)) this.#named.script(hook);
    for (const path of [request.cwd, home, env.TMPDIR ?? "/tmp", "/tmp", ...write])
      this.view.leadTo(path);
    this.view.show(places.named, { opens: true });
    this.view.show([
      ...systemFolders,
      ...setup.linked,
      ...this.git.paths,
      ...gitDirs.flatMap((gitDir) => borrowedObjects(join(gitDir, "objects"))),
      ...toolFiles([...pathFolders(env), ...system.path.split(":")], places, shared),
    ]);
    this.#showNamed();
  }

  /** Shows a program that is about to start, with what it loads. */
  showProgram(path: string): void {
    if (this.#started.has(path) || isInAny(locationOf(path), this.whole)) return;
    this.#started.add(path);
    this.view.show(programFiles(path, this.places.hidden));
    this.#named.script(path);
    this.#showNamed();
  }

  /** What is shown read-only, outside the project. */
  get readable() {
    if (this.#readable) return this.#readable;
    const paths = this.view.readable([...this.own, ...this.withheld]);
    this.#readable = { paths, has: insideAnyOf(paths) };
    return this.#readable;
  }

  /** The files that are replaced by a copy or left out, and the folders of history. */
  get withheld(): string[] {
    const { transcripts = [] } = this.request.footprint;
    const changed = [...this.setup.copies.keys()].filter((path) =>
      this.setup.withheld.has(real(path)),
    );
    return [
      ...this.setup.withheld,
      ...[...changed, join(this.places.home, ".gitconfig"), ...this.history.places.keys()].map(
        locationOf,
      ),
      ...transcripts.map(real),
    ];
  }

  /** The text to show for one of git's files of settings or logins, if the real one holds a credential. */
  cleanedConfig(path: string): string | undefined {
    // A rule for the whole project or home is no word on this file.
    if (this.places.read.includes(real(path))) return undefined;
    if (!this.git.loginFiles.map(real).includes(path)) return cleanedConfig(this.gitPlace, path);
    const logins = textAt(path) ?? "";
    return withoutLogin(logins) === logins ? undefined : withoutLogin(logins);
  }

  #isListed = (path: string) => isInAny(real(path), this.places.read);

  #showNamed(): void {
    this.setup.searchPackages(this.#named);
    this.view.show([...this.#named.shown, ...this.#named.packages]);
    this.#readable = undefined;
  }
}

/** The hooks in the user's own folder of them, or in their template for new repositories. */
const hooksIn = (folder: string) =>
  [...pathsOf(folder), ...pathsOf(join(folder, "hooks"))].filter(isProgram);
