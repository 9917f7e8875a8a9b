import { existsSync } from "node:fs";
import {
  type AgentEvent,
  AnyAgentError,
  type CodingAgent,
  type RunOptions,
  type RunResult,
} from "@anyagent/core";
import { forOwnCheckout, KeptFolder, protectFiles, requireCheck } from "@anyagent/core/internal";
import { toText } from "../disk.js";
import { rethrow, withKept } from "../errors.js";
import { patchPart } from "../kept/parts.js";
import { type Change, listChanges, unifiedDiff } from "../record/changes.js";
import { type PathOptions, select } from "../selection.js";
import { type Applied, type Edit, mergeInto } from "../write/merge.js";
import { changedTests } from "./changed-tests.js";
import { type Command, type CommandOutcome, runIn } from "./commands.js";
import { Copy, type Extras } from "./copy.js";
import { discardEdits, holdEdit, keepEdits, removeIfEmpty } from "./kept-parts.js";
import type { IsolateOptions, Original } from "./prepare.js";

/** How one agent fared. Its copy is gone; its changes are held here. */
export interface CompetitionEntry {
  /** The agent's id. */
  agent: string;
  /** Its run's result, unless there is an `error`. */
  result?: RunResult;
  /** Why the entry failed, if it did. */
  error?: AnyAgentError;
  /** Absent if there is no check, or the run failed other than by reaching a limit. */
  check?: CommandOutcome;
  /** The existing tests and protected files that the agent changed or deleted. */
  changedTests: string[];
  /** The protected files that were put back, and where the agent's versions are. */
  restored?: { paths: string[]; keptAt?: string };
  /** What the agent changed. What the check changed is left out. */
  changes: Change[];
  /** The entry's changes as a unified diff, without ignored files. */
  diff: string;
  /** Why `diff` is empty although files changed, as when one is too large. The entry can still be applied. */
  diffError?: string;
  /** The run alone, without setup and check. */
  durationMs: number;
  /** The CLI's estimate of the cost, if it gave one. */
  costUsd?: number;
  /** Where its work is kept on the disk, until an entry is applied. */
  keptAt?: string;
  /** Merges the changes into the project: all of them, or on a conflict none. */
  apply(options?: PathOptions): Promise<Applied>;
}

/** What an entry is doing, or an event of its run. */
export type CompetitionProgress =
  | { stage: "setup" | "check" }
  | { stage: "run"; event?: AgentEvent }
  | { stage: "finished"; entry: CompetitionEntry };

export interface Contest extends Pick<IsolateOptions, "setup" | "onKept"> {
  original: Original;
  prompt: string;
  options: RunOptions;
  check?: Command;
  checkTimeoutMs: number;
  protect?: readonly string[];
  contestants: Contestant[];
}

/** Without one, an agent that hangs would hold back every other's result. */
const defaultTimeoutMs = 3_600_000;

const mayHaveFinished = ({ error }: CompetitionEntry) =>
  !error || error.reason === "limit" || error.reason === "stalled";

type Report = (progress: CompetitionProgress) => void;

/** One agent in a competition, and what becomes of its work. */
export class Contestant {
  readonly entry: CompetitionEntry;
  #copy?: Copy;
  #kept?: KeptFolder;
  /** Missing if the work could not be read from the copy, which is then kept whole. */
  #edits?: Edit[] = [];
  readonly #applied = new Set<Edit>();

  constructor(
    private readonly agent: CodingAgent,
    private readonly contest: Contest,
  ) {
    this.entry = {
      agent: agent.adapter.meta.id,
      changes: [],
      changedTests: [],
      diff: "",
      durationMs: 0,
      apply: (options = {}) => this.#apply(options).catch(rethrow),
    };
  }

  /** Runs the agent in a copy of its own. Whatever goes wrong is in the entry, not thrown. */
  async run(report: Report): Promise<void> {
    const { original, setup, onKept, options } = this.contest;
    report({ stage: "setup" });
    const sandbox = this.#sandbox;
    await Copy.make(original, { setup, sandbox, onKept, signal: options.signal }, this.entry.agent)
      .then((copy) => this.#workIn(copy, report))
      .catch(rethrow)
      .catch((error) => this.#fail(error));
    report({ stage: "finished", entry: this.entry });
  }

  /** The caller now knows where the work is. */
  handOver(): void {
    this.#copy?.handOver();
    this.#copy = undefined;
    this.#kept?.release();
  }

  /** The commands run what the agent wrote, so they get the agent's own sandbox. */
  get #sandbox(): RunOptions["sandbox"] {
    return forOwnCheckout(this.contest.options.sandbox ?? this.agent.defaults?.sandbox);
  }

  #fail(error: AnyAgentError): void {
    this.entry.error ??= error;
    this.entry.costUsd ??= error.partial?.usage?.costUsd;
  }

  #keepAt(kept: KeptFolder | undefined): void {
    this.#kept = kept;
    if (kept) this.entry.keptAt = kept.path;
    else delete this.entry.keptAt;
  }

  async #workIn(copy: Copy, report: Report): Promise<void> {
    const { entry } = this;
    const { check, checkTimeoutMs: timeoutMs, options } = this.contest;
    const { signal } = options;
    this.#copy = copy;
    this.#keepAt(copy.kept);
    await this.#runProtected(copy.path, report).catch((error) => this.#fail(error));
    const extras = await this.#collect(copy).catch((error) => {
      throw withKept(error, "copy", copy.path);
    });
    if (check && mayHaveFinished(entry) && !signal?.aborted) {
      report({ stage: "check" });
      entry.check = await runIn(copy.path, check, {
        signal,
        timeoutMs,
        sandbox: this.#sandbox,
      }).catch(({ message }: AnyAgentError) => ({ passed: false, output: message }));
    }
    try {
      keepEdits(copy.kept, this.#edits ?? [], entry.diff, copy.project);
      if (!(await copy.dismantle(extras))) this.#keepAt(undefined);
    } catch {
      // The disk is full, so the work stays in the copy. The entry can still be applied.
    }
  }

  async #runProtected(cwd: string, report: Report): Promise<void> {
    const { check, protect, original, options } = this.contest;
    // Not before `setup`, which may install it.
    if (check) requireCheck(check, { cwd }, "check");
    const place = { cwd, project: original.project.cwd, signal: options.signal };
    const protection = protect?.length ? await protectFiles(protect, place) : undefined;
    report({ stage: "run" });
    for (const message of protection?.warnings ?? [])
      report({ stage: "run", event: { type: "warning", message } });
    const startedAt = Date.now();
    try {
      await this.#runAgent(cwd, report);
    } finally {
      this.entry.durationMs = Date.now() - startedAt;
      const restored = await protection?.restore();
      if (restored) this.entry.restored = restored;
    }
  }

  async #runAgent(cwd: string, report: Report): Promise<void> {
    const { entry, contest } = this;
    const sandbox = this.#sandbox;
    const timeoutMs =
      contest.options.timeoutMs ?? (this.agent.defaults?.timeoutMs ? undefined : defaultTimeoutMs);
    const options = { ...contest.options, cwd, timeoutMs, ...(sandbox && { sandbox }) };
    const running = this.agent.run(contest.prompt, options);
    for await (const event of running) report({ stage: "run", event });
    entry.result = await running;
    entry.costUsd = entry.result.usage?.costUsd;
  }

  /** Reads the agent's work from the copy, before the check changes it. */
  async #collect(copy: Copy): Promise<Extras> {
    const { baseline } = copy;
    this.#edits = undefined;
    const now = await copy.look();
    const differences = await copy.differences(now);
    const { prefix } = this.contest.original.project;
    this.entry.changes = await listChanges(baseline.store, differences, prefix);
    this.entry.changedTests = [
      ...(this.entry.restored?.paths ?? []),
      ...changedTests(this.entry.changes, this.contest.protect),
    ];
    this.#edits = await copy.withEdits(differences, (edits) =>
      edits.map((edit) => holdEdit(copy.kept, edit)),
    );
    this.entry.diff = await unifiedDiff(baseline, differences).catch(({ message }: Error) => {
      this.entry.diffError = message;
      return "";
    });
    return copy.extras(now);
  }

  async #apply(options: PathOptions): Promise<Applied> {
    const { original, contestants } = this.contest;
    const edits = this.#edits;
    if (!edits) throw this.#withWork(new Error("This entry's changes could not be read."));
    const known = [edits.map(({ path }) => path), original.baseline.state.files.keys()];
    const isChosen = select(options, original.project, known);
    const chosen = edits.filter(({ path }) => isChosen(path));
    const gone = chosen.find(({ to }) => to?.source && !existsSync(to.source));
    if (gone) {
      const message = `Nothing was applied, since ${toText(gone.path)} is too large to hold in memory, and this entry's kept work has been deleted.`;
      throw new AnyAgentError("InvalidOptions", message);
    }
    const { applied } = await mergeInto(original.project, chosen, this.entry.agent).catch(
      (error) => {
        throw this.#withWork(error);
      },
    );
    for (const edit of chosen) this.#applied.add(edit);
    // To take the whole of one entry is to decline the others.
    if (edits.length > 0 && this.#applied.size === edits.length)
      for (const each of contestants) await each.#drop().catch(() => {});
    return applied;
  }

  async #drop(): Promise<void> {
    const kept = this.#kept;
    // An entry can be applied from `onProgress`, while other agents are still at work.
    if (!kept || this.#copy) return;
    if (this.#applied.size === 0) await kept.remove();
    else if (this.#applied.size === this.#edits?.length) await discardEdits(kept);
    if (await removeIfEmpty(kept)) this.#keepAt(undefined);
  }

  /** Adds the place of the work to an error, saving it again if it had been dropped. */
  #withWork(error: unknown): AnyAgentError {
    let kept = this.#kept;
    if (!kept || !existsSync(kept.path)) {
      const { cwd: project } = this.contest.original.project;
      kept = new KeptFolder({ kind: "work", project, agent: this.entry.agent });
      keepEdits(kept, this.#edits ?? [], this.entry.diff, this.contest.original.project);
      kept.release();
      this.#keepAt(kept);
    }
    const patch = kept.at(patchPart);
    return existsSync(patch) ? withKept(error, "patch", patch) : withKept(error, "work", kept.path);
  }
}
