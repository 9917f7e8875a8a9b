import { mkdirSync, readdirSync, statSync, utimesSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { AnyAgentError, type RunOptions } from "@anyagent/core";
import type { KeptFolder, KeptWork } from "@anyagent/core/internal";
import { throwIfAborted } from "@anyagent/core/protocol";
import { headOf } from "../commit/branch.js";
import { toText } from "../disk.js";
import { copyPart } from "../kept/parts.js";
import { copyStore, entriesOf, saveBaseline, storable } from "../kept/stored-baseline.js";
import { findProject, type Project } from "../project.js";
import { type Baseline, currentState, takeBaseline } from "../record/baseline.js";
import { compare } from "../record/state.js";
import { settle } from "../write/recover.js";
import { type Command, runIn } from "./commands.js";
import { type Filled, fill } from "./fill.js";
import { filesOf, type Ledger, type Overlay, overlayOf, writeLedger } from "./ledger.js";
import type { CopiedRepository } from "./repository.js";

/** Options for {@link isolate}. */
export interface IsolateOptions {
  /** Run in the copy first, since it lacks ignored files. A file that only it changes is no change. */
  setup?: Command;
  /** The sandbox that `setup` runs in. */
  sandbox?: RunOptions["sandbox"];
  signal?: AbortSignal;
  /** Told of work that is kept when no error or result says so. Default: a process warning. */
  onKept?(work: KeptWork): void;
}

/** A project, recorded for copying. */
export interface Original {
  project: Project;
  baseline: Baseline;
  /** The commit that was checked out, if there was one. */
  head?: string;
  close(): Promise<void>;
}

/** Takes the whole repository, even from a subfolder, since a package needs its neighbours. */
export async function recordOriginal(cwd: string): Promise<Original> {
  const project = await findProject(cwd);
  await settle(project.root);
  const head = project.repository && (await headOf(project.root));
  const baseline = await takeBaseline({ ...project, prefix: "" }, { withIgnored: false });
  return { project, baseline, head, close: () => baseline.store.close() };
}

async function runSetup(
  cwd: string,
  setup: Command,
  options: Pick<IsolateOptions, "signal" | "sandbox">,
) {
  const { passed, output, exitCode } = await runIn(cwd, setup, options);
  const message = `The setup command "${setup.join(" ")}" failed:\n${output}`;
  if (!passed) throw new AnyAgentError("Invocation", message, { exitCode });
}

/** What is known of a copy when it is ready, beside its baseline. It never changes. */
export interface Facts {
  project: Project;
  /** The project's files as they were copied, where `setup` changed them. */
  beforeSetup: Overlay;
  repositories: Omit<CopiedRepository, "unwritten">[];
  absent: Filled["absent"];
  /** By the disk's clock, which is coarser than the process's. */
  readyAt: number;
  /** The names of the copy's folder and of what `setup` made beside it. */
  neighbours: string[];
}

/** Fills a new item with a copy, runs `setup` there, and records the outcome. */
export async function prepare(
  kept: KeptFolder,
  { project, baseline: original, head }: Original,
  { setup, sandbox, signal }: IsolateOptions,
) {
  const root = join(kept.at(copyPart), basename(project.root) || "project");
  const { baseline, links, repositories, absent } = await fill(root, original);
  const path = resolve(root, toText(project.prefix));
  mkdirSync(path, { recursive: true });
  const start = baseline.state;
  if (setup) {
    await runSetup(path, setup, { signal, sandbox });
    baseline.state = links.recordForProject(await currentState(baseline), baseline.store);
  }
  throwIfAborted(signal);
  utimesSync(kept.path, new Date(), new Date());
  const facts: Facts = {
    ...{ project: storable(project), absent },
    beforeSetup: overlayOf(compare(baseline.state, start)),
    repositories: repositories.map(({ top, commits }) => ({ top, commits })),
    readyAt: statSync(kept.path).ctimeMs,
    neighbours: readdirSync(kept.at(copyPart)),
  };
  const ledger: Ledger = {
    ...{ updated: [], applied: [], setAside: [], committed: [], head },
    nested: [...original.repositories.keys()],
    turned: [...links.turned],
  };
  copyStore(kept, baseline, [...entriesOf(baseline.state), ...filesOf(facts.beforeSetup)]);
  writeLedger(kept, ledger);
  saveBaseline(kept, baseline, facts);
  return { baseline, facts, ledger };
}
