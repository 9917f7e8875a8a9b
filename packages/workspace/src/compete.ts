import {
  type Adapter,
  AnyAgentError,
  type CodingAgent,
  create,
  type InstalledAgent,
  type RunOptions,
} from "@anyagent/core";
import { type Command, throwIfAborted, validateCommand } from "./commands.js";
import { type CompetitionEntry, type CompetitionProgress, enter } from "./contestant.js";
import { rethrow } from "./git.js";
import { recordOriginal } from "./isolate.js";
import { findProject } from "./project.js";

/** Options for {@link compete}. Run options go to every agent. */
export interface CompeteOptions extends RunOptions {
  /** Run in each copy before its agent. */
  setup?: Command;
  /** Run in each copy after its agent. Exit 0 passes. */
  check?: Command;
  /** A check that takes longer fails. Default: 1,800,000. */
  checkTimeoutMs?: number;
  /** How many agents work at once. Default: 3. */
  concurrency?: number;
  /** Gives the entries that may win, best first. */
  rank?(entries: CompetitionEntry[]): CompetitionEntry[];
  /** `index` is the agent's place in the list. */
  onProgress?(index: number, progress: CompetitionProgress): void;
}

/** The outcome of {@link compete}. `entries` are in the order of the agents. */
export interface Competition {
  winner?: CompetitionEntry;
  entries: CompetitionEntry[];
}

// setTimeout fires at once when given more.
const longestTimerMs = 2 ** 31 - 1;

const size = ({ changes }: CompetitionEntry) =>
  changes.reduce(
    (lines, { additions, deletions }) => lines + Math.max(additions + deletions, 1),
    0,
  );

function smallestThatPassed(entries: CompetitionEntry[]): CompetitionEntry[] {
  return entries
    .filter(({ error, check, changes }) => !error && check?.passed !== false && changes.length > 0)
    .sort((a, b) => size(a) - size(b));
}

/**
 * Gives the same prompt to each agent, in a copy of its own, and changes nothing in `cwd` until an
 * entry is applied. By default the winner passed the check and changed something, in the fewest lines.
 */
export async function compete(
  sources: readonly (CodingAgent | InstalledAgent | Adapter | string)[],
  prompt: string,
  given: CompeteOptions = {},
): Promise<Competition> {
  const { cwd = ".", setup, check, checkTimeoutMs = 1_800_000, concurrency = 3, ...rest } = given;
  const { rank = smallestThatPassed, onProgress, ...options } = rest;
  validateCommand("setup", setup);
  validateCommand("check", check);
  if (!(checkTimeoutMs >= 1 && checkTimeoutMs <= longestTimerMs)) {
    const message = `"checkTimeoutMs" must be a number from 1 to ${longestTimerMs}.`;
    throw new AnyAgentError("InvalidOptions", message);
  }
  if (sources.length === 0 || !Number.isInteger(concurrency) || concurrency < 1) {
    throw new AnyAgentError(
      "InvalidOptions",
      'compete() needs an agent, and a "concurrency" of 1 or more.',
    );
  }
  const agents = sources.map((source) =>
    typeof source === "object" && "run" in source ? source : create(source),
  );
  const project = await findProject(cwd).catch(rethrow);
  // One record for all, so that an agent that starts late gets the same files.
  const original = await recordOriginal(project).catch(rethrow);
  const contest = { project, original, prompt, options, setup, check, checkTimeoutMs };

  const entries: CompetitionEntry[] = [];
  const callbackErrors: unknown[] = [];
  const waiting = agents.entries();
  async function work() {
    for (const [index, agent] of waiting) {
      entries[index] = await enter(agent, contest, (progress) => {
        try {
          onProgress?.(index, progress);
        } catch (error) {
          // Thrown here, it would pull a copy from under its agent.
          callbackErrors.push(error);
        }
      });
    }
  }
  await Promise.all(agents.slice(0, concurrency).map(work)).finally(() => original.store.close());
  throwIfAborted(options.signal);
  if (callbackErrors.length > 0) rethrow(callbackErrors[0]);
  const [first] = entries;
  // Options that are wrong for every agent are the caller's mistake, not an outcome.
  if (entries.every(({ error }) => error?.code === "InvalidOptions")) throw first?.error;
  return { winner: rank([...entries])[0], entries };
}
