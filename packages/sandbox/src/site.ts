import { existsSync, mkdirSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import type { Launch } from "@anyagent/core";
import { mapValues } from "@anyagent/core/adapter";
import { ancestorsOf, type SandboxRequest } from "@anyagent/core/internal";
import type { Barrier } from "./blocked.js";
import type { Disk } from "./disk/disk.js";
import { gitFiles, pnpmFiles } from "./disk/home-files.js";
import { type Contents, mountsFor, replacementsIn } from "./disk/layout.js";
import { linksOnMacOs, pathRulesFor } from "./disk/macos.js";
import type { PrivateRoot } from "./disk/private-root.js";
import { privateSignInFor } from "./disk/private-sign-in.js";
import { inCheckout } from "./git/repository.js";
import { Guard } from "./guard/guard.js";
import { codeOf } from "./guard/own-code.js";
import type { History } from "./history.js";
import type { Inbox } from "./inbox.js";
import { entriesOf, insideAnyOf, isInAny, locationOf, quoted, real, statOf } from "./paths.js";
import type { Places } from "./places.js";
import type { Policy } from "./policy.js";
import { guardShells, guardShellsFolder } from "./settings/guard-shells.js";
import type { ProjectSetup } from "./settings/project-setup.js";
import type { UserSetup } from "./settings/user-setup.js";
import type { System } from "./system.js";
import { carryIn } from "./transcripts.js";

/** What a sandbox has worked out before any process is to start. */
export interface Parts {
  request: SandboxRequest;
  places: Places;
  setup: UserSetup;
  projectSetup: ProjectSetup;
  history: History;
  system: System;
  disk: Disk;
  root: PrivateRoot;
  inbox: Inbox;
}

/** The disk that a sandbox's processes share: planned for the first of them, and built before it starts. */
export class Site {
  readonly guard: Guard;
  readonly #contents: Omit<Contents, "alsoReadable">;
  readonly #signIn: ReturnType<typeof privateSignInFor>;
  readonly #shells: [path: string, text: string][];
  readonly #barriers;
  #isBuilt = false;

  /** `runsOutside` are more programs that the agent may not change. */
  constructor(
    private readonly parts: Parts,
    runsOutside: string[],
  ) {
    const { request, places, setup, projectSetup, history, system, disk, root, inbox } = parts;
    const { footprint } = request;
    const helperScripts = (footprint.keyHelpers ?? []).flatMap(
      (command) => command.match(/\/[^\s"';|&]+/g) ?? [],
    );
    const more = [
      ...projectSetup.homeNames.map((name) => join(places.home, name)),
      ...[system.launcher, system.node, ...runsOutside].flatMap(codeOf),
      ...[dirname(system.launcher), ...helperScripts.filter((path) => statOf(path)?.isFile())],
      ...[...setup.linked, ...setup.copies.keys()].filter((path) => existsSync(path)),
    ];
    this.guard = new Guard(places, disk, projectSetup.names, more, inbox.mailbox.watch);
    const guards = this.guard.plan;

    const isInProject = insideAnyOf(disk.whole);
    const configs = [
      ...guards.gitDirs.flatMap((gitDir) =>
        ["config", "config.worktree"].map((name) => join(gitDir, name)),
      ),
      ...disk.git.files,
      ...disk.git.loginFiles,
    ];
    const replaced = new Map([
      ...projectSetup.copiesIn(guards.found.settings),
      ...[...setup.copies].filter(([path]) => isInProject(path) && setup.withheld.has(real(path))),
    ]);
    for (const path of new Set(configs.map(real).filter(isInProject))) {
      const cleaned = disk.cleanedConfig(path);
      if (cleaned !== undefined) replaced.set(path, cleaned);
    }
    const alsoWritable = [
      ...history.writable,
      inbox.inside,
      ...(request.agent ? [real(request.files.folder)] : []),
    ];
    this.#contents = { disk, guards, root, replaced, alsoWritable };
    this.#signIn = privateSignInFor(request, places, system);
    this.#shells = guardShells(request, places, inbox);
    this.#barriers = {
      isInProject,
      isWritable: insideAnyOf([...disk.writable, ...alsoWritable]),
      isGuarded: insideAnyOf([
        ...guards.readOnly,
        ...(process.platform === "linux" ? [] : Object.keys(guards.watched)),
      ]),
      isInGitDir: insideAnyOf(guards.gitDirs),
    };
  }

  /** The disk for one launcher, whose own folder is `folder`. */
  layout(folder: string): Policy["disk"] {
    const contents = { ...this.#contents, alsoReadable: [folder] };
    return process.platform === "linux"
      ? mountsFor(contents, this.#signIn.mounts)
      : pathRulesFor(contents);
  }

  /** The path by which a program inside knows one of the sandbox's own files. */
  static asSeen = (root: PrivateRoot, path: string) =>
    process.platform === "linux" ? path : root.at(path);

  /** A command with variables that lead to the sandbox's own folders. */
  inside(launch: Launch): Launch {
    const { request, places, setup, history, disk, root } = this.parts;
    const lasting = mapValues(request.footprint.historyVariables ?? {}, (path, name) => {
      // An adapter names another place for a run that must save nothing.
      const named = launch.env[name];
      return named && named !== request.env[name] ? named : (history.locate(path) ?? path);
    });
    // A socket's path in it must be short.
    const temp: Launch["env"] = process.platform === "linux" ? {} : { TMPDIR: root.at("/tmp") };
    const isOwnPlace = (name: string, value: string) =>
      (/^(HOME|XDG_\w+_HOME)$/.test(name) || setup.scrubber.isOwnVariable(name)) &&
      isAbsolute(value) &&
      isInAny(real(value), disk.own) &&
      !value.startsWith(root.path) &&
      !this.#barriers.isWritable(real(value)) &&
      !this.#barriers.isInProject(real(value));
    // The sandbox's own global config has what the caller's file held.
    const { GIT_CONFIG_GLOBAL: gitConfig, ...others } = launch.env;
    const given = gitConfig === request.env.GIT_CONFIG_GLOBAL ? others : launch.env;
    const env = mapValues({ ...given, HOME: places.home }, (value, name) =>
      isOwnPlace(name, value) ? Site.asSeen(root, value) : value,
    );
    if (this.#shells.length > 0) env.PATH = `${Site.asSeen(root, guardShellsFolder)}:${env.PATH}`;
    return { ...launch, env: { ...env, ...lasting, ...temp } };
  }

  /** Git rewrites a file whose time it does not know on each reset, and cannot if that is guarded. */
  get setUp(): string[] {
    const { places, disk } = this.parts;
    const guarded = places.mayCommit ? inCheckout(disk.gitPlace.cwd, this.guard.plan.readOnly) : [];
    if (guarded.length === 0) return [];
    const paths = guarded.map(quoted).join(" ");
    return [
      `{ git --literal-pathspecs diff-files --quiet -- ${paths} || git update-index -q --refresh; } </dev/null >/dev/null 2>&1`,
    ];
  }

  /** It adds only what is missing, so each process may call it. */
  build(): void {
    const { request, places, setup, history, disk, root, inbox } = this.parts;
    const { guards, replaced } = this.#contents;
    for (const folder of [...disk.own, "/var/tmp"]) root.addFolder(folder);
    const asSeen = (path: string) => Site.asSeen(root, path);
    const files = [
      ...setup.copies,
      ...gitFiles(places, disk.git, { inbox: inbox.inside, guarded: guards.readOnly, asSeen }),
      ...(process.platform === "linux" ? pnpmFiles(places, request.env, disk.pnpmStore) : []),
    ];
    for (const [path, text] of replaced) root.addFile(path, text);
    for (const [path, text] of files) {
      const place = join(disk.view.leadTo(dirname(path)), path.slice(dirname(path).length));
      const isProgram = ((statOf(path)?.mode ?? 0) & 0o100) !== 0;
      if (!this.#barriers.isInProject(place) && !disk.readable.has(place))
        root.addFile(place, text, { isProgram });
    }
    for (const [path, text] of [...this.#signIn.programs, ...this.#shells])
      root.addFile(path, text, { isProgram: true });
    for (const [path, place] of history.places) {
      disk.view.leadTo(dirname(path));
      if (locationOf(path) !== place || process.platform !== "linux")
        root.addLink(locationOf(path), place);
    }
    for (const folder of [
      ...(request.footprint.folders ?? []),
      ...(request.footprint.transcripts ?? []),
    ])
      disk.view.leadTo(folder);
    if (!this.#isBuilt) this.#start();
    const links =
      process.platform === "linux"
        ? disk.view.linksBeside(disk.readable.paths)
        : linksOnMacOs(disk, root);
    for (const [path, text] of links) root.addLink(path, text);
  }

  #start(): void {
    const { request, places, history, root } = this.parts;
    for (const folder of places.write) mkdirSync(folder, { recursive: true });
    history.create();
    const folders = request.isQuestion ? [] : (request.footprint.transcripts ?? []).map(real);
    const transcripts = folders.map((folder) => carryIn(folder, root.at(folder), request));
    this.guard.start(replacementsIn(this.#contents).masks, transcripts);
    this.#isBuilt = true;
  }

  barrierAt(path: string): Barrier | undefined {
    const { places, disk, root } = this.parts;
    const { isInProject, isWritable, isGuarded, isInGitDir } = this.#barriers;
    const staysGuarded = /\/(config|hooks(\/.*)?)(\.lock)?$/.test(path);
    if (isInGitDir(path) && !places.mayCommit)
      return staysGuarded ? "guarded" : places.write.length > 0 ? "git" : "read-only";
    if (isGuarded(path)) return "guarded";
    if (isWritable(path) || /^\/(dev|proc|sys)\//.test(path)) return undefined;
    if (isInProject(path)) return "read-only";
    // A CLI may try to write to its own settings, which is no news.
    if (disk.readable.has(path))
      return isInAny(path, this.parts.setup.linked.map(real)) ? undefined : "read-only";
    return existsSync(root.at(path)) || isInAny(path, [root.path]) ? undefined : "hidden";
  }

  /** What the agent has written beside the project or in the home, which looked as if it would last. */
  strayWrites(): string[] {
    const { places, disk, root } = this.parts;
    const home = real(places.home);
    const folders = new Set([
      home,
      ...ancestorsOf(dirname(disk.gitPlace.cwd)).filter((path) => isInAny(path, [home])),
    ]);
    const ours = new Set(
      [
        ...disk.readable.paths,
        ...disk.whole,
        ...disk.own,
        ...disk.view.links.keys(),
        ...this.parts.setup.copies.keys(),
      ].flatMap(ancestorsOf),
    );
    return [...folders].flatMap((folder) =>
      entriesOf(root.at(folder))
        .map(({ name }) => join(folder, name))
        .filter((path) => !ours.has(path) && !/\/(\.[^/]*|go|Library|Documents)$/.test(path)),
    );
  }
}
