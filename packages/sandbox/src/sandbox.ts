import { existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { AnyAgentError, type Launch } from "@anyagent/core";
import { mapValues } from "@anyagent/core/adapter";
import {
  type Confinement,
  homeOf,
  isPlaceholder,
  messageOf,
  type SandboxOrder,
  TempFiles,
  type Wrapped,
} from "@anyagent/core/internal";
import { isKeyName, Keys, keysIn } from "./keys.js";
import { type Mounts, mountsFor, readableOf } from "./mounts.js";
import { networkFor, obstacleToHiding, proxyVariables } from "./network.js";
import { isInAny, isInside, real, statOf } from "./paths.js";
import { releasePaths } from "./placeholders.js";
import { type Places, placesFor } from "./places.js";
import type { Network, Policy } from "./policy.js";
import { PrivateHome } from "./private-home.js";
import { startScript } from "./start-script.js";
import { findSystem, requirePlatform, type System } from "./system.js";
import { programFiles } from "./tools.js";
import { anyOf, certificateVariables, variablesFor } from "./variables.js";

/** One run's rules. A warm turn makes one just to compare, so the costly parts wait until needed. */
export class Sandbox implements Confinement {
  readonly env: Record<string, string>;
  readonly fingerprint: string;
  readonly #files = new TempFiles();
  readonly #places: Places;
  readonly #home: PrivateHome;
  readonly #network: Network;
  readonly #keys: Keys;
  /** The variables that are the CLI's own. */
  readonly #isOwn: (name: string) => boolean;
  readonly #warning: string = "";
  readonly #socketFolders: string[] = [];
  #found?: { system: System; mounts: Mounts };
  #isBuilt = false;

  constructor(private readonly order: SandboxOrder) {
    requirePlatform();
    this.#places = placesFor(order);
    this.#network = networkFor(order);
    this.#home = new PrivateHome(order, () => join(real(this.#files.folder), "root"));
    const inSettings = keysIn([...this.#home.copies.values()].join("\n"));
    const env = variablesFor(order, inSettings.variables);
    this.#isOwn = anyOf(order.footprint.variables ?? []);
    const holdsKey = (name: string) =>
      inSettings.variables.includes(name) || (this.#isOwn(name) && isKeyName(name));
    const inEnv = Object.entries(env).flatMap(([name, value]) =>
      holdsKey(name) ? value : this.#isOwn(name) ? keysIn(value).keys : [],
    );
    const keys = new Keys([...inSettings.keys, ...inEnv]);
    const obstacle = keys.pairs.length > 0 && obstacleToHiding(order);
    if (obstacle) this.#warning = `The agent's commands can read its key, because ${obstacle}.`;
    this.#keys = obstacle ? new Keys([]) : keys;
    this.env = mapValues(env, this.#keys.hide);
    const { read, write } = this.#places;
    this.fingerprint = JSON.stringify([read, write, this.#network, proxyVariables(order)]);
  }

  get #plan() {
    if (this.#found) return this.#found;
    const { project, write } = this.#places;
    const system = findSystem([...project, ...write]);
    this.#found = { system, mounts: mountsFor(this.order, this.#places, this.#home, system) };
    return this.#found;
  }

  /** The folders that last only as long as the run. */
  get #scratch(): string[] {
    return [
      this.#home.at("/").slice(0, -1),
      ...(this.order.agent ? [real(this.order.files.folder)] : []),
    ];
  }

  get #temp(): string {
    return this.order.env.TMPDIR || "/tmp";
  }

  wrap(launch: Launch): Wrapped {
    const { system, mounts } = this.#plan;
    const { hidden, project, write } = this.#places;
    const declare = (name: string, text: string) =>
      real(this.#files.declare(`${this.#socketFolders.length}-${name}`, text));
    // A socket's path may have about a hundred bytes, which a long TMPDIR would use up.
    const sockets = join(
      real("/tmp"),
      `${basename(this.#files.folder)}-${this.#socketFolders.length}`,
    );
    this.#socketFolders.push(sockets);
    const script = declare("start.sh", startScript({ ...launch, env: this.#inside(launch.env) }));
    const isInProject = isInAny(launch.command, [...project, ...write]);
    const program = isInProject ? [] : readableOf(programFiles(launch.command, hidden));
    const policy: Policy = {
      ...{ script, sockets, hidden, protected: mounts.protected, ignoring: mounts.ignoring },
      readable: [...mounts.readable, ...program, script],
      writable: [...mounts.writable, ...this.#scratch],
      settings: mounts.settings,
      unheld: mounts.unheld,
      network: this.#network,
      keys: this.#keys.pairs,
      signIns: this.#home.signIns,
      warnings: declare("warnings.txt", ""),
      warning: this.#warning,
    };
    const policyFile = declare("policy.json", JSON.stringify(policy));
    const { NODE_EXTRA_CA_CERTS } = this.order.env;
    const env = {
      ...{ PATH: system.path, HOME: homeOf(this.order.env), ...proxyVariables(this.order) },
      ...(NODE_EXTRA_CA_CERTS && { NODE_EXTRA_CA_CERTS }),
    };
    // The launcher needs only the policy. The rest is for those who read an error or a process list.
    const args = [system.launcher, policyFile, launch.command, ...launch.args];
    return { launch: { command: system.node, args, env, cwd: "/" }, warnings: policy.warnings };
  }

  /** The variables with the keys taken out, and leading to the private home. */
  #inside(env: Record<string, string>): Record<string, string> {
    const { folders = [], historyVariables = {} } = this.order.footprint;
    const namesOwnFolder = (value: string) =>
      isInAny(value, folders) || folders.some((folder) => isInside(folder, value));
    const moves = (name: string, value: string) =>
      isAbsolute(value) &&
      !isInAny(value, this.#home.writable) &&
      (/^(HOME|TMPDIR|XDG_\w+_HOME)$/.test(name) || (this.#isOwn(name) && namesOwnFolder(value)));
    const all = {
      ...env,
      ...mapValues(historyVariables, this.asSeen),
      HOME: homeOf(this.order.env),
      TMPDIR: this.#temp,
    };
    // The runtime sets these to a file that also has its own authority.
    const opensTls = this.#network.usesTls && this.#keys.pairs.length > 0;
    const kept = Object.entries(all).filter(
      ([name]) => !opensTls || !certificateVariables.includes(name),
    );
    return mapValues(Object.fromEntries(kept), (value, name) =>
      moves(name, value) ? this.#home.at(value) : this.#keys.hide(value),
    );
  }

  prepare(): void {
    const { mounts } = this.#plan;
    const { hidden, write, named } = this.#places;
    this.#files.write();
    if (this.order.agent) this.order.files.write();
    if (this.#isBuilt) return;
    const home = homeOf(this.order.env);
    const files = new Map(
      [...this.#home.copies].map(([path, text]) => [path, this.#keys.hide(text)]),
    );
    if (!named.includes(join(home, ".gitconfig")))
      files.set(join(home, ".gitconfig"), mounts.gitConfig);
    const underHome = (path: string) => join(home, path.slice(real(home).length));
    const shown = [...mounts.readable, ...write, ...named.filter(existsSync)]
      .map((path) => (isInside(path, real(home)) ? underHome(path) : path))
      .filter((path) => isInAny(path, [home, ...hidden]));
    try {
      for (const folder of write) if (!existsSync(folder)) mkdirSync(folder, { recursive: true });
      this.#home.build([home, this.#temp], files, shown);
    } catch (cause) {
      throw new AnyAgentError("Invocation", `Could not set up the sandbox: ${messageOf(cause)}`, {
        cause,
      });
    }
    this.#isBuilt = true;
  }

  canRead(path: string): boolean {
    const target = real(path);
    const { hidden, project, read, write } = this.#places;
    if (!isInAny(target, hidden) || isInAny(target, [...project, ...read, ...write])) return true;
    if (isInAny(target, [...this.#home.writable, ...this.#home.linkedSettings.map(real)]))
      return true;
    if (isInAny(target, this.#home.linkTargets)) return true;
    return this.#isBuilt && isInAny(target, [...this.#scratch, ...this.#plan.mounts.readable]);
  }

  locate(path: string): string | undefined {
    if (this.#home.copies.has(path)) return path;
    const candidates = [
      this.#home.inHistory(path) ?? path,
      ...(this.#isBuilt ? [this.#home.at(path)] : []),
    ];
    const found = candidates.find((each) => existsSync(each) && this.canRead(each));
    if (found) return isPlaceholder(found) ? undefined : found;
    const { history, copies, linkedSettings } = this.#home;
    const seen = [
      ...history.keys(),
      ...copies.keys(),
      ...linkedSettings,
      ...this.#places.project,
      ...this.#places.read,
    ];
    // The folders on the way to these can be seen, with nothing else in them.
    const isOnTheWay = seen.some((each) => each !== path && isInside(each, path));
    return isOnTheWay && statOf(path)?.isDirectory() ? path : undefined;
  }

  asSeen = (path: string) => this.#home.inHistory(path) ?? this.#home.at(path);

  release(): void {
    this.#files.remove();
    if (!this.#isBuilt) return;
    // A launcher that was killed has left these.
    const { mounts } = this.#plan;
    if (process.platform === "linux") releasePaths(mounts.protected, mounts.ignoring);
    for (const folder of this.#socketFolders) rmSync(folder, { recursive: true, force: true });
  }
}
