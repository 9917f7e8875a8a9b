import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AgentEvent, AnyAgentError, CodingAgent, RunOptions, RunResult } from "@anyagent/core";
import type { Baseline } from "./baseline.js";
import { type Change, editsOf, listChanges, unifiedDiff } from "./changes.js";
import { type Command, type CommandOutcome, runIn } from "./commands.js";
import type { Content } from "./disk.js";
import { rethrow } from "./git.js";
import { type Copy, makeCopy } from "./isolate.js";
import { inMemory, keptAt, mergeInto } from "./merge.js";
import type { Project } from "./project.js";
import type { Edit } from "./write.js";

/** How one agent fared. Its copy is gone; its changes are held here. */
export interface CompetitionEntry {
  /** The agent's id. */
  agent: string;
  /** Its run's result, unless there is an `error`. */
  result?: RunResult;
  error?: AnyAgentError;
  /** Absent if there is no check, or the run failed. */
  check?: CommandOutcome;
  /** What the agent changed. What the check changed is left out. */
  changes: Change[];
  diff: string;
  /** The run alone, without setup and check. */
  durationMs: number;
  costUsd?: number;
  /** Merges the changes into the project: all of them, or on a conflict none. */
  apply(): Promise<void>;
}

/** What an entry is doing, or an event of its run. */
export type CompetitionProgress =
  | { stage: "setup" | "check" }
  | { stage: "run"; event?: AgentEvent }
  | { stage: "finished"; entry: CompetitionEntry };

export interface Contest {
  project: Project;
  original: Baseline;
  prompt: string;
  options: RunOptions;
  setup?: Command;
  check?: Command;
  checkTimeoutMs: number;
}

const held = (content?: Content) => content && inMemory(content.mode, content.bytes());

async function applyOrKeep(project: Project, edits: Edit[], diff: string): Promise<void> {
  try {
    await mergeInto(project, edits);
  } catch (error) {
    const path = join(mkdtempSync(join(tmpdir(), "anyagent-unapplied-")), "changes.patch");
    writeFileSync(path, diff);
    throw keptAt(error, "patch", path);
  }
}

/** Runs one agent in a copy of its own. Whatever goes wrong is in the entry, not thrown. */
export async function enter(
  agent: CodingAgent,
  { project, original, prompt, options, setup, check, checkTimeoutMs }: Contest,
  report: (progress: CompetitionProgress) => void,
): Promise<CompetitionEntry> {
  const { signal } = options;
  let edits: Edit[] = [];
  const entry: CompetitionEntry = {
    agent: agent.adapter.meta.id,
    changes: [],
    diff: "",
    durationMs: 0,
    apply: () => applyOrKeep(project, edits, entry.diff),
  };
  const noteFailure = (error: AnyAgentError) => {
    entry.error ??= error;
    entry.costUsd ??= error.partial?.usage?.costUsd;
  };

  async function run(cwd: string) {
    report({ stage: "run" });
    const running = agent.run(prompt, { ...options, cwd });
    for await (const event of running) report({ stage: "run", event });
    entry.result = await running;
    entry.costUsd = entry.result.usage?.costUsd;
  }

  async function work({ path, baseline }: Copy) {
    const startedAt = Date.now();
    await run(path).catch(noteFailure);
    entry.durationMs = Date.now() - startedAt;
    if (signal?.aborted) return;
    const stored = await editsOf(baseline, await baseline.compare());
    edits = stored.map((edit) => ({ path: edit.path, from: held(edit.from), to: held(edit.to) }));
    entry.changes = await listChanges(baseline, project.prefix);
    entry.diff = await unifiedDiff(baseline, project.prefix);
    if (!check || entry.error) return;
    report({ stage: "check" });
    entry.check = await runIn(path, check, { signal, timeoutMs: checkTimeoutMs }).catch(
      ({ message }: AnyAgentError) => ({ passed: false, output: message }),
    );
  }

  report({ stage: "setup" });
  await makeCopy(original, project.prefix, { setup, signal })
    .then((copy) => work(copy).finally(copy.remove))
    .catch(rethrow)
    .catch(noteFailure);
  report({ stage: "finished", entry });
  return entry;
}
