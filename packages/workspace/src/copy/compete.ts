import {
  type Adapter,
  AnyAgentError,
  type CodingAgent,
  create,
  type InstalledAgent,
  type RunOptions,
} from "@anyagent/core";
import { checkTimeoutMs as usualCheckTimeoutMs } from "@anyagent/core/internal";
import {
  invalid,
  milliseconds,
  patterns,
  refuseResponder,
  throwIfAborted,
} from "@anyagent/core/protocol";
import { rethrow, withKept } from "../errors.js";
import { withoutGitLocation } from "../git.js";
import { type Command, validateCommand } from "./commands.js";
import {
  type CompetitionEntry,
  type CompetitionProgress,
  type Contest,
  Contestant,
} from "./contestant.js";
import { type IsolateOptions, recordOriginal } from "./prepare.js";
import { bestThatPassed } from "./ranking.js";

/** Options for {@link compete}. Run options go to every agent. */
export interface CompeteOptions extends RunOptions, Pick<IsolateOptions, "onKept"> {
  /** Run in each copy before its agent. */
  setup?: Command;
  /** Run in each copy after its agent. Exit 0 passes. */
  check?: Command;
  /** A check that takes longer fails. Default: 1,800,000. */
  checkTimeoutMs?: number;
  /**
   * Files that are put back before the check, as for `until`. An entry that changed one, or a test,
   * ranks below those that did not. `[]` turns that off.
   */
  protect?: readonly string[];
  /** Each agent's own time limit. Default: the agent's, or else 3,600,000. */
  timeoutMs?: number;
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

const timeLimit = milliseconds(1);

/** In a git hook, these variables would lead an agent's git from its copy to the project. */
function awayFromProject(options: RunOptions): RunOptions {
  const inherited = Object.entries(withoutGitLocation).filter(([name]) => name in process.env);
  if (inherited.length === 0) return options;
  return { ...options, env: { ...Object.fromEntries(inherited), ...options.env } };
}

/**
 * Gives the same prompt to each agent, in a copy of its own, and changes nothing in `cwd` until an
 * entry is applied. By default the winner passed the check and left the tests alone, in the fewest lines.
 */
export async function compete(
  sources: readonly (CodingAgent | InstalledAgent | Adapter | string)[],
  prompt: string,
  given: CompeteOptions = {},
): Promise<Competition> {
  const {
    cwd = ".",
    setup,
    check,
    checkTimeoutMs = usualCheckTimeoutMs,
    concurrency = 3,
    ...rest
  } = given;
  const { rank = bestThatPassed, protect, onProgress, onKept, ...options } = rest;
  validateCommand("setup", setup);
  validateCommand("check", check);
  if (!timeLimit.accepts(checkTimeoutMs))
    throw invalid(`"checkTimeoutMs" must be ${timeLimit.expected}.`, { option: "checkTimeoutMs" });
  if (protect !== undefined && !patterns.accepts(protect))
    throw invalid(`"protect" must be ${patterns.expected}.`, { option: "protect" });
  if (sources.length === 0 || !Number.isInteger(concurrency) || concurrency < 1) {
    throw new AnyAgentError(
      "InvalidOptions",
      'compete() needs an agent, and a "concurrency" of 1 or more.',
      { option: "concurrency" },
    );
  }
  const agents = sources.map((source) =>
    typeof source === "object" && "run" in source ? source : create(source),
  );
  for (const { defaults, adapter } of agents) {
    refuseResponder({ ...defaults, ...options }, "compete()");
    // Its commands must get the agent's own sandbox.
    if (defaults || options.sandbox !== undefined || !(setup || check)) continue;
    const advice = 'Forward that member, or give compete() "sandbox".';
    throw invalid(`${adapter.meta.id} has no "defaults", so its sandbox is unknown.`, {
      option: "sandbox",
      advice,
    });
  }
  // One record for all, so that an agent that starts late gets the same files.
  const original = await recordOriginal(cwd).catch(rethrow);
  const contestants: Contestant[] = [];
  const contest: Contest = {
    ...{ original, prompt, setup, check, checkTimeoutMs, protect, onKept, contestants },
    options: awayFromProject(options),
  };
  contestants.push(...agents.map((agent) => new Contestant(agent, contest)));

  const callbackErrors: unknown[] = [];
  const waiting = contestants.entries();
  async function work() {
    for (const [index, contestant] of waiting) {
      await contestant.run((progress) => {
        try {
          onProgress?.(index, progress);
        } catch (error) {
          // Thrown here, it would pull a copy from under its agent.
          callbackErrors.push(error);
        }
      });
    }
  }
  const entries = contestants.map(({ entry }) => entry);
  try {
    await Promise.all(agents.slice(0, concurrency).map(work)).finally(original.close);
    throwIfAborted(options.signal);
    if (callbackErrors.length > 0) throw callbackErrors[0];
    // Options that are wrong for every agent are the caller's mistake, not an outcome.
    if (entries.every(({ error }) => error?.code === "InvalidOptions")) throw entries[0]?.error;
    return { winner: rank([...entries])[0], entries };
  } catch (error) {
    const places = entries.flatMap(({ keptAt }) => keptAt ?? []);
    return rethrow(places.length > 0 ? withKept(error, "work so far", ...places) : error);
  } finally {
    for (const contestant of contestants) contestant.handOver();
  }
}
