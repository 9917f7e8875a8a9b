import type {
  AgentEvent,
  AnyAgentError,
  CodingAgent,
  Run,
  RunOptions,
  RunResult,
  Session,
  SessionOptions,
} from "@anyagent/core";
import type { CreateAgent, TestBed } from "../test-bed.js";

/** A run of a case's, once it has ended. */
export interface WatchedRun {
  agent: CodingAgent;
  prompt: string;
  /** Its own, over those of its session. */
  options: RunOptions;
  /** The same for all turns of one `Session`. */
  session?: Session;
  /** The session was told to compact after this run. */
  compactedAfter?: true;
  events: AgentEvent[];
  result?: RunResult;
  error?: AnyAgentError;
}

async function readToEnd(run: Run, watched: WatchedRun): Promise<WatchedRun> {
  try {
    if (watched.options.keepEvents !== false)
      for await (const { event } of run.entries())
        if (event.type !== "error") watched.events.push(event);
    watched.result = await run;
  } catch (error) {
    watched.error = error as AnyAgentError;
  }
  return watched;
}

interface Watch {
  bed: TestBed;
  create: CreateAgent;
  /** In the order in which they began. */
  ended(): Promise<WatchedRun[]>;
}

/** Notes each run that a case makes, for the properties that must hold after every case. */
export function watchRuns(bed: TestBed, create: CreateAgent): Watch {
  const started: { run: Run; watched: WatchedRun }[] = [];

  function noting(run: CodingAgent["run"], agent: CodingAgent, defaults = {}, session?: Session) {
    return ((prompt: string, own?: RunOptions) => {
      const running = run(prompt, own);
      const watched = { agent, prompt, options: { ...defaults, ...own }, session, events: [] };
      started.push({ run: running, watched });
      return running;
    }) as CodingAgent["run"];
  }

  function watchedSession(agent: CodingAgent, open: TestBed["session"], options?: SessionOptions) {
    const session = open(options);
    const compact = session.compact.bind(session);
    return Object.assign(session, {
      run: noting(session.run.bind(session), agent, options, session),
      async compact() {
        const last = started.filter(({ watched }) => watched.session === session).at(-1);
        await compact();
        if (last) last.watched.compactedAfter = true;
      },
    });
  }

  const watchedAgent = (agent: CodingAgent, defaults?: RunOptions): CodingAgent => ({
    ...agent,
    run: noting(agent.run, agent, defaults),
    session: ((options?: SessionOptions) =>
      watchedSession(agent, agent.session, options)) as CodingAgent["session"],
  });

  return {
    bed: {
      ...bed,
      agent: watchedAgent(bed.agent),
      session: (options) => watchedSession(bed.agent, bed.session, options),
    },
    create: (adapter, options) =>
      watchedAgent(create(adapter, options), { inheritEnv: options.inheritEnv }),
    ended: () => Promise.all(started.map(({ run, watched }) => readToEnd(run, watched))),
  };
}
