import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { mapValues, orUndefined } from "@anyagent/core/adapter";
import { executablesIn, pathFolders, type SandboxRequest } from "@anyagent/core/internal";
import {
  entriesOf,
  isInAny,
  isInside,
  locationOf,
  pathsOf,
  real,
  statOf,
  textAt,
} from "../paths.js";
import type { Places } from "../places.js";
import { versionFiles } from "../tools.js";
import { isEveryday, isNetworkVariable } from "../variables.js";
import { exposedBy } from "./exposures.js";
import { holdsVariables, mayHoldKeys, settingsTextAt } from "./formats.js";
import { isPrivate, type NamedFiles } from "./named.js";
import { Scrubber } from "./scrubber.js";

const searchDepth = 3;
const isMarkdown = (path: string) => /\.md$/i.test(path);

/** A hook or a plugin, which may be a file or a folder of code. */
const isLoaded = (path: string) =>
  /\/(hooks|plugins?|extensions|tools?)\/([^/]+|[^/]+\/[^/]+\.([cm]?[jt]s|py|sh))$/i.test(path);

/** What the user has set up for a CLI, as a sandbox gets it: copies with no secret, and the rest as it is. */
export class UserSetup {
  /** The variables that get in. */
  readonly env: Record<string, string>;
  /** The text of each copy, by its original's path. */
  readonly copies = new Map<string, string>();
  /** The real files that hold a secret, or might. */
  readonly withheld = new Set<string>();
  /** The settings that are not copied: folders, and large files. */
  readonly linked: string[] = [];
  readonly scrubber: Scrubber;

  constructor(
    private readonly request: SandboxRequest,
    private readonly places: Places,
    providers: string[],
    guard: (command: string) => string,
  ) {
    const { settings = [], signIn = [], keyFiles = [] } = request.footprint;
    const exposed = exposedBy(request, places);
    // Such a sign-in's requests must pass unopened, and then no key can be put into them.
    const hosts = exposed.keepsTlsClosed ? [] : providers;
    this.scrubber = new Scrubber(request, hosts, guard);
    for (const path of signIn) this.#copy(resolve(path), settingsTextAt(path), { isSignIn: true });
    for (const entry of settings) {
      // The project could have it lead to any of the user's files.
      if (
        typeof entry === "string" &&
        this.#isInProject(locationOf(entry)) &&
        !this.#isInProject(real(entry))
      )
        continue;
      const { path, text } =
        typeof entry === "string" ? { path: entry, text: settingsTextAt(entry) } : entry;
      if (text === undefined && existsSync(path)) this.linked.push(resolve(path));
      this.#copy(resolve(path), text);
      if (typeof entry !== "string") this.withheld.add(real(path));
    }
    for (const path of keyFiles) {
      const key = settingsTextAt(path)?.trim();
      if (!key) continue;
      this.copies.set(resolve(path), this.scrubber.keys.hide(key, { hosts }));
      this.withheld.add(real(path));
    }
    this.env = this.#variables(exposed.variables);
  }

  /** Finds all that the settings and the run's servers name. It reads many folders, so it is asked for late. */
  findNamed(named: NamedFiles): void {
    const { mcp, env, cwd } = this.request;
    for (const server of Object.values(mcp)) {
      if ("url" in server) continue;
      const { command, args = [] } = server;
      const [onPath] =
        basename(command) === command ? executablesIn(pathFolders(env), command, env) : [];
      named.script(onPath ?? resolve(cwd, command));
      for (const [index, text] of args.entries()) {
        const name = args[index - 1] ?? "args";
        if (isAbsolute(text))
          named.mention({ text, name, trail: ["args", `${index}`], file: join(cwd, name) });
      }
    }
    for (const path of versionFiles(this.places, env)) named.data.add(path);
    for (const path of [...this.copies.keys()].filter(
      (each) => isMarkdown(each) && !this.#isInProject(real(each)),
    )) {
      // A file above the project may be an outer repository's, and so a stranger's.
      const isAbove = isInside(cwd, dirname(path));
      named.imports(path, (each) => !isAbove || isMarkdown(real(each)));
    }
    for (const folder of this.linked) this.#search(folder, searchDepth, named, true);
    for (const mention of this.scrubber.mentions.splice(0)) named.mention(mention);
  }

  /** Keeps the secrets out of what has been found. */
  searchPackages(named: NamedFiles): void {
    for (const folder of named.packages) this.#search(folder, 1, named, false);
    for (const path of named.data) this.#copy(path, textAt(path), { hosts: [] });
  }

  #isInProject = (path: string) => isInAny(path, [...this.places.project, ...this.places.write]);

  #copy(
    path: string,
    text: string | undefined,
    more: { isSignIn?: true; hosts?: string[] } = {},
  ): void {
    if (text === undefined || this.copies.has(path)) return;
    const isListed = !more.isSignIn && isInAny(real(path), this.places.read);
    // Instructions go to the model as they are.
    const copy = isMarkdown(path) ? text : this.scrubber.file(path, text, { ...more, isListed });
    this.copies.set(path, copy);
    if (copy !== text) this.withheld.add(real(path));
  }

  /** Looks through a folder that is shown, for secrets to keep out and for what it needs elsewhere. */
  #search(folder: string, depth: number, named: NamedFiles, isSettings: boolean): void {
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name);
      // Those who keep dotfiles in git have links here.
      if (isSettings && entry.isSymbolicLink() && entry.name !== "node_modules") {
        if (statOf(path)?.isDirectory()) named.folder(path);
        else named.shown.add(path);
      }
      if (mayHoldKeys(path)) this.#copyIfChanged(path, isSettings);
      else if (!isSettings && isPrivate(path) && !(entry.isDirectory() && hasCode(path)))
        this.withheld.add(real(path));
      else if (entry.isDirectory()) {
        if (depth > 1 && !/^(node_modules|\.git)$/.test(entry.name))
          this.#search(path, depth - 1, named, isSettings);
      } else if (isSettings && isLoaded(path)) {
        named.command(textAt(path, 64 * 1024) ?? "", folder);
        if (entry.isSymbolicLink()) named.script(path);
      } else if (isSettings && /\/(rules|instructions)\/.*\.md$/i.test(path)) named.imports(path);
    }
  }

  #copyIfChanged(path: string, isSettings: boolean): void {
    if (this.copies.has(path)) return;
    const text = orUndefined(() => settingsTextAt(path));
    // It is one of many in a folder, so what cannot be searched is kept out, and stops no run.
    if (text === undefined && statOf(path)?.isFile()) this.withheld.add(real(path));
    this.#copy(path, text, isSettings && !holdsVariables(path) ? {} : { hosts: [] });
    if (!this.withheld.has(real(path))) this.copies.delete(path);
  }

  #variables(exposed: string[]): Record<string, string> {
    const { env, givenEnv, rules } = this.request;
    const { scrubber } = this;
    const scrubbed = (isWanted: (name: string) => boolean) => {
      const wanted = Object.entries(env).filter(
        ([name]) => isWanted(name) && !isNetworkVariable(name),
      );
      return mapValues(Object.fromEntries(wanted), (value, name) =>
        exposed.includes(name) ? value : scrubber.variable(name, value),
      );
    };
    // One of the CLI's own may hold settings, which name more.
    const own = scrubbed(scrubber.isOwnVariable);
    const named = scrubbed(
      (name) => scrubber.isReferenced(name) && !(name in own) && !isEveryday(name),
    );
    const isGiven = (name: string) => Object.hasOwn(givenEnv, name) || rules.env?.includes(name);
    const plain = Object.entries(env).filter(
      ([name]) => (isEveryday(name) || isGiven(name)) && !isNetworkVariable(name),
    );
    // What the caller sets reaches a server as it is. Only the provider's key is still hidden.
    const hiddenStill = Object.entries(named).filter(
      ([name]) => !isGiven(name) || scrubber.goesToProvider(name),
    );
    return { ...Object.fromEntries(plain), ...Object.fromEntries(hiddenStill), ...own };
  }
}

const hasCode = (folder: string) =>
  pathsOf(folder).some((path) => /\.(py|rb|[cm]?[jt]s)$/.test(path));
