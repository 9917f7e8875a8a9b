import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import { type Baseline, type Difference, differs, takeBaseline } from "./baseline.js";
import { type Change, editsOf, listChanges, unifiedDiff } from "./changes.js";
import { type Command, runIn, throwIfAborted, validateCommand } from "./commands.js";
import { toText } from "./disk.js";
import { rethrow } from "./git.js";
import { Lifetime } from "./lifetime.js";
import { keptAt, mergeInto } from "./merge.js";
import { findProject, type Project } from "./project.js";
import { Worktree } from "./worktree.js";

/** Options for {@link isolate}. */
export interface IsolateOptions {
  /** Run in the copy first, since it lacks ignored files. What it changes is not a change. */
  setup?: Command;
  signal?: AbortSignal;
}

/** A copy of a project for an agent to work in. It is no sandbox. */
export interface IsolatedCopy extends AsyncDisposable {
  /** The copy of `cwd`. */
  readonly path: string;
  changes(): Promise<Change[]>;
  diff(): Promise<string>;
  /** Merges the changes since the last `apply` into the original: all, or on a conflict none. */
  apply(): Promise<void>;
  /** Removes the copy. After a failed `apply` it is kept, unless `force` is set. */
  close(options?: { force?: boolean }): Promise<void>;
}

/** A copy's parts, for `isolate` and `compete` to build on. */
export interface Copy {
  path: string;
  baseline: Baseline;
  remove(): Promise<void>;
}

/** Takes the whole repository, even from a subfolder, since a package needs its neighbours. */
export const recordOriginal = (project: Project) => takeBaseline({ ...project, prefix: "" });

export async function makeCopy(
  original: Baseline,
  prefix: string,
  { setup, signal }: IsolateOptions,
): Promise<Copy> {
  throwIfAborted(signal);
  const worktree = new Worktree(original.store.project.root);
  try {
    await worktree.fill(original);
    const path = resolve(join(worktree.root, toText(prefix)));
    mkdirSync(path, { recursive: true });
    const outcome = setup && (await runIn(path, setup, { signal }));
    if (outcome && !outcome.passed) {
      const message = `The setup command "${setup.join(" ")}" failed:\n${outcome.output}`;
      throw new AnyAgentError("Invocation", message, { exitCode: outcome.exitCode });
    }
    throwIfAborted(signal);
    const baseline = await takeBaseline(await findProject(worktree.root), original.entries.keys());
    const remove = async () =>
      void (await Promise.all([baseline.store.close(), worktree.remove()]));
    return { path, baseline, remove };
  } catch (error) {
    await worktree.remove();
    throw error;
  }
}

/** What leads from one state of a copy to a later one, given how each differs from its start. */
function between(earlier: Difference[], later: Difference[]): Difference[] {
  const steps = new Map<string, Difference>(
    earlier.map(({ path, before, after }) => [path, { path, before: after, after: before }]),
  );
  for (const step of later)
    steps.set(step.path, { ...(steps.get(step.path) ?? step), after: step.after });
  return [...steps.values()].filter(differs);
}

function handleOf({ path, baseline, remove }: Copy, project: Project): IsolatedCopy {
  const lifetime = new Lifetime("copy");
  let holdsUnappliedWork = false;
  let applied: Difference[] = [];
  const close: IsolatedCopy["close"] = ({ force = false } = {}) =>
    lifetime.end(remove, () => force || !holdsUnappliedWork);
  async function apply() {
    holdsUnappliedWork = true;
    try {
      const differences = await baseline.compare();
      await mergeInto(project, await editsOf(baseline, between(applied, differences)));
      applied = differences;
    } catch (error) {
      throw keptAt(error, "copy", path);
    }
    holdsUnappliedWork = false;
  }
  return {
    path,
    changes: () => lifetime.use(() => listChanges(baseline, project.prefix)),
    diff: () => lifetime.use(() => unifiedDiff(baseline, project.prefix)),
    apply: () => lifetime.use(apply),
    close,
    [Symbol.asyncDispose]: () => close(),
  };
}

/** Makes a git worktree that starts with the user's uncommitted and untracked work. */
export async function isolate(cwd: string, options: IsolateOptions = {}): Promise<IsolatedCopy> {
  const unknown = Object.keys(options).find((name) => name !== "setup" && name !== "signal");
  if (unknown) {
    const message = `Unknown option "${unknown}". The options are: setup, signal.`;
    throw new AnyAgentError("InvalidOptions", message);
  }
  validateCommand("setup", options.setup);
  const project = await findProject(cwd).catch(rethrow);
  const original = await recordOriginal(project).catch(rethrow);
  try {
    return handleOf(await makeCopy(original, project.prefix, options).catch(rethrow), project);
  } finally {
    await original.store.close();
  }
}
