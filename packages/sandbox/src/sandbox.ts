import { existsSync } from "node:fs";
import { join } from "node:path";
import { AnyAgentError, type Launch } from "@anyagent/core";
import {
  type Confinement,
  type SandboxListener,
  type SandboxRequest,
  TempFiles,
} from "@anyagent/core/internal";
import { messageOf } from "@anyagent/core/protocol";
import { explain } from "./blocked.js";
import { Disk } from "./disk/disk.js";
import { PrivateRoot } from "./disk/private-root.js";
import { privateSignInVariables } from "./disk/private-sign-in.js";
import { History } from "./history.js";
import { Inbox } from "./inbox.js";
import { Launchers } from "./launch.js";
import { networkFor, providersOf, requireGuardsInReach } from "./network.js";
import { isInAny, isInside, real, statOf } from "./paths.js";
import { type Places, placesFor } from "./places.js";
import { mostWarnings, type Report } from "./policy.js";
import { Renewal } from "./renewal.js";
import { projectGuardsOf } from "./settings/guard-shells.js";
import { ProjectSetup } from "./settings/project-setup.js";
import { UserSetup } from "./settings/user-setup.js";
import { Site } from "./site.js";
import { findLauncher, findSystem, requirePlatform, type System } from "./system.js";
import { isNetworkVariable } from "./variables.js";

const renewalCheckMs = 10_000;

/** One run's rules. A warm turn makes one just to compare, so the costly parts wait until needed. */
export class Sandbox implements Confinement {
  readonly env: Record<string, string>;
  readonly fingerprint: string;
  listener?: SandboxListener;
  // On macOS the sandbox's temporary folder is in this one, and a socket's path there must be short.
  readonly #files = new TempFiles(process.platform === "darwin" ? "/tmp" : undefined);
  readonly #inbox = new Inbox(this.#files);
  readonly #root = new PrivateRoot(join(real(this.#files.folder), "root"));
  readonly #places: Places;
  readonly #setup: UserSetup;
  readonly #projectSetup: ProjectSetup;
  readonly #history: History;
  readonly #renewal: Renewal;
  readonly #reported = new Set<string>();
  #found?: { system: System; disk: Disk };
  #site?: Site;
  #launchers?: Launchers;
  #timer?: NodeJS.Timeout;
  #state: "planned" | "running" | "released" = "planned";

  constructor(private readonly request: SandboxRequest) {
    requirePlatform();
    findLauncher();
    const places = placesFor(request);
    this.#places = places;
    this.#history = new History(request);
    this.#setup = new UserSetup(request, places, providersOf(request), (command) =>
      this.#inbox.failingClosed(command),
    );
    this.#projectSetup = new ProjectSetup(request, places, this.#setup.scrubber);
    this.#renewal = new Renewal(request, places, (message) =>
      this.#report({ type: "warning", message }),
    );
    const network = this.#network;
    requireGuardsInReach(request, network);
    this.env = { ...this.#setup.env, ...privateSignInVariables(request) };
    const { read, write, mayCommit, repository } = places;
    this.fingerprint = JSON.stringify([
      read,
      write,
      mayCommit,
      repository,
      network,
      this.#networkEnv,
      request.rules.env,
      projectGuardsOf(request),
      this.#projectSetup.names,
      this.#projectSetup.homeNames,
    ]);
  }

  get #network() {
    return networkFor(this.request, this.#setup.scrubber.servers);
  }

  get #networkEnv(): Record<string, string> {
    const inherited = Object.entries(this.request.env).filter(([name]) => isNetworkVariable(name));
    return { ...Object.fromEntries(inherited), ...this.#setup.scrubber.networkEnv };
  }

  get #plan() {
    if (this.#found) return this.#found;
    const { project, write } = this.#places;
    const system = findSystem([...project, ...write]);
    this.#found = {
      system,
      disk: new Disk(this.request, this.#places, this.#setup, this.#history, system),
    };
    return this.#found;
  }

  wrap(launch: Launch): Launch {
    const { request } = this;
    const { system, disk } = this.#plan;
    disk.showProgram(launch.command);
    const parts = {
      request,
      places: this.#places,
      setup: this.#setup,
      projectSetup: this.#projectSetup,
      history: this.#history,
      system,
      disk,
      root: this.#root,
      inbox: this.#inbox,
    };
    this.#site ??= new Site(
      parts,
      this.#renewal.isPossible ? [this.#renewal.cliInProject ?? launch.command] : [],
    );
    this.#launchers ??= new Launchers(parts, this.#site, this.#files);
    return this.#launchers.for(launch, {
      network: this.#network,
      networkEnv: this.#networkEnv,
      canRenew: this.#renewal.isPossible,
    });
  }

  async ready(): Promise<void> {
    await this.#renewal.whenDue();
    if (this.#state !== "released") await this.#history.waitForTurn();
  }

  onRejected(): void {
    void this.#renewal.afterRejection();
  }

  prepare(): void {
    this.#files.write();
    if (this.request.agent) this.request.files.write();
    try {
      this.#site?.build();
    } catch (cause) {
      throw new AnyAgentError("Invocation", `Could not set up the sandbox: ${messageOf(cause)}`, {
        cause,
      });
    }
    if (this.#state !== "planned") return;
    this.#state = "running";
    this.#inbox.open({
      report: (report) => this.#report(report),
      gitError: (line) => this.#explain(line),
      silentGitError: () => {
        const [gitDir] = this.#places.repository?.gitDirs ?? [];
        if (gitDir) this.#explain(`'${gitDir}/index.lock': Read-only file system`);
      },
    });
    // A process that rests has no listener, and no need of a token.
    if (this.#renewal.isPossible)
      this.#timer = setInterval(
        () => this.listener && void this.#renewal.whenDue(),
        renewalCheckMs,
      ).unref();
  }

  prompted(): void {
    this.#history.endTurn({ hasStarted: true });
    this.#running?.guard.prompted();
  }

  explain(text: string): void {
    // A guard that has failed must stop the run before the next call.
    this.#inbox.catchUp();
    this.#explain(text);
  }

  #explain(text: string): void {
    const site = this.#running;
    if (!site) return;
    const isOpen = (port: number) => this.#network.local.some((each) => each.port === port);
    const barriers = { cwd: this.#places.cwd, at: (path: string) => site.barrierAt(path), isOpen };
    for (const message of explain(text, barriers)) this.#report({ type: "warning", message });
  }

  async quiet(): Promise<void> {
    await this.#running?.guard.quiet();
  }

  rest(): void {
    this.#history.endTurn({ hasStarted: true });
    this.#settle((site) => site.guard.rest());
    this.#reported.clear();
  }

  get hasLeftovers(): boolean {
    return this.#running?.guard.hasLeftovers ?? false;
  }

  wake(): boolean {
    this.#inbox.catchUp();
    return this.#running?.guard.wake() ?? true;
  }

  release(): void {
    try {
      this.#settle((site) => site.guard.check());
    } finally {
      this.#history.endTurn({ hasStarted: this.#state === "running" && !this.request.isQuestion });
      this.#state = "released";
      clearInterval(this.#timer);
      this.#inbox.close();
      this.#files.remove();
    }
  }

  get #running(): Site | undefined {
    return this.#state === "running" ? this.#site : undefined;
  }

  #settle(check: (site: Site) => Report[]): void {
    const site = this.#running;
    if (!site) return;
    this.#inbox.catchUp();
    try {
      for (const report of check(site)) this.#report(report);
    } catch (error) {
      this.#report({
        type: "stop",
        message: `The sandbox could not check the agent's work: ${messageOf(error)}`,
      });
    }
    for (const path of site.strayWrites()) {
      const message = `The sandbox does not keep ${JSON.stringify(path)}, which the agent wrote outside the project. To keep such files, add their folder to sandbox.write.`;
      this.#report({ type: "warning", message });
    }
  }

  #report(report: Report): void {
    if (report.type === "started") return void this.#site?.guard.inits.push(report.init);
    if (report.type === "rejected")
      return void this.#renewal.afterRejection().then(() => this.#inbox.tellRenewed());
    const { type, message } = report;
    if (type === "stop") return void this.listener?.stop(message);
    if (this.#reported.has(message) || (type === "warning" && this.#reported.size >= mostWarnings))
      return;
    this.#reported.add(message);
    if (this.listener?.warn) this.listener.warn(message);
    else if (type === "moved") process.emitWarning(message, "AnyAgentWarning");
  }

  canRead(path: string): boolean {
    const target = real(path);
    const { project, write } = this.#places;
    const own = [...project, ...write, ...this.#history.writable];
    if (this.#state === "running")
      own.push(this.#root.path, ...(this.request.agent ? [real(this.request.files.folder)] : []));
    if (isInAny(target, own)) return true;
    return (
      existsSync(target) &&
      (this.#plan.disk.readable.has(target) || isInAny(target, this.#plan.disk.whole))
    );
  }

  textOf = (path: string) => this.#setup.copies.get(path) ?? this.#projectSetup.textOf(path);

  locate(path: string): string | undefined {
    const { copies, linked } = this.#setup;
    if (copies.has(path)) return path;
    const { transcripts = [] } = this.request.footprint;
    const own =
      this.#state === "running" && !isInAny(real(path), this.#places.project)
        ? this.#root.at(real(path))
        : undefined;
    if (isInAny(path, transcripts))
      return own && statOf(own)?.isFile() && this.canRead(own) ? own : path;
    const found = [this.#history.locate(path) ?? path, own].find(
      (each) => each && existsSync(each) && this.canRead(each),
    );
    if (found) return found;
    const seen = [
      ...this.#history.places.keys(),
      ...transcripts,
      ...copies.keys(),
      ...linked,
      ...this.#places.project,
      ...this.#places.read,
    ];
    // The folders on the way to these can be seen, with nothing else in them.
    const isOnTheWay = seen.some((each) => each !== path && isInside(each, path));
    return isOnTheWay && statOf(path)?.isDirectory() ? path : undefined;
  }

  asSeen = (path: string) => this.#history.locate(path) ?? Site.asSeen(this.#root, path);
}
