import { basename, dirname, join, relative } from "node:path";
import { decodeText, type SandboxRequest } from "@anyagent/core/internal";
import { gitBytes } from "../git/run.js";
import { settingsNames } from "../guard/names.js";
import { entriesOf, isInAny, isInside, locationOf, real, textAt } from "../paths.js";
import { type Places, trustedPath } from "../places.js";
import { cannotConfine } from "../refusals.js";
import { isStructured, mayHoldKeys, settingsTextAt } from "./formats.js";
import type { Scrubber } from "./scrubber.js";

const searchDepth = 3;

/** The files in a folder of settings. Some CLIs keep packages and whole checkouts there. */
function filesAt(path: string, depth = searchDepth): string[] {
  const isSearched = depth > 0 && !/\/(node_modules|worktrees|\.git)$/.test(path);
  const entries = isSearched ? entriesOf(path) : [];
  return entries.length > 0
    ? entries.flatMap(({ name }) => filesAt(join(path, name), depth - 1))
    : [path];
}

/**
 * The settings in the project, such as `.claude/settings.local.json`, where people keep secrets too.
 * They may be a stranger's, so nothing that they name is let in.
 */
export class ProjectSetup {
  /** What agents and editors load from a project. */
  readonly names: string[];
  /** The same in the home, which a rule could otherwise open a part of. */
  readonly homeNames: string[];
  readonly #copies = new Map<string, string | undefined>();

  constructor(
    private readonly request: SandboxRequest,
    private readonly places: Places,
    private readonly scrubber: Scrubber,
  ) {
    const { project, home } = settingsNames(request.settingsPaths);
    this.homeNames = home;
    this.names = [...project, ...(request.footprint.projectSettings ?? [])];
  }

  /** The text to show for each file at or in these paths that holds a secret, by its real path. */
  copiesIn(paths: string[]): [string, string][] {
    return paths
      .flatMap((path) => filesAt(path))
      .flatMap((path) => {
        const copy = this.textOf(path);
        return copy === undefined ? [] : [[real(path), copy] as [string, string]];
      });
  }

  /** The text that the sandbox gets in place of a file, if that is not the file's own. */
  textOf(path: string): string | undefined {
    const isSettings =
      isStructured(path) &&
      (mayHoldKeys(path) || this.names.includes(basename(path))) &&
      this.#isInSettings(path);
    if (!isSettings) return undefined;
    if (!this.#copies.has(path)) this.#copies.set(path, this.#withoutSecrets(path));
    return this.#copies.get(path);
  }

  #isInSettings = (path: string) => this.names.some((name) => `/${path}/`.includes(`/${name}/`));

  #withoutSecrets(path: string): string | undefined {
    const { project, write, read } = this.places;
    const target = real(path);
    const top = [...project, ...write].find((folder) => isInside(target, folder));
    if (!top) return undefined;
    // A project may itself lie in a CLI's folder, as worktrees do.
    if (target === locationOf(path) && !this.#isInSettings(relative(top, target))) return undefined;
    // A rule for the whole project or home is no word on this file.
    const isListed = isInAny(
      target,
      read.filter((each) => !isInside(top, each)),
    );
    const text = isListed ? textAt(target) : settingsTextAt(path);
    if (!text) return undefined;
    const { copy, secrets, unusable } = this.scrubber.projectFile(path, text, { isListed });
    if (secrets.length === 0) return undefined;
    // The agent can read those in git, and a copy would only show as a change.
    const staged = this.#staged(target);
    if (secrets.every((secret) => staged.includes(secret))) return undefined;
    const { isQuestion, trustProject = true } = this.request;
    if (unusable && trustProject && !isQuestion && basename(dirname(path)) === ".claude") {
      throw cannotConfine(
        `A sandbox cannot hide ${unusable} in ${path} from the agent's commands, since Claude Code is also signed in to a subscription. To let them read it, add that file to sandbox.read.`,
      );
    }
    return copy;
  }

  #staged(path: string): string {
    const root = this.places.repository?.root;
    if (!root || !isInside(path, root)) return "";
    const PATH = trustedPath(this.request, this.places).join(":");
    const place = { cwd: dirname(path), env: { PATH, HOME: this.places.home } };
    const blob = gitBytes(place, ["cat-file", "blob", `:./${basename(path)}`]);
    return blob ? decodeText(blob) : "";
  }
}
