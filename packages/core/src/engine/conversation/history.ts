import { setImmediate as nextLoop } from "node:timers/promises";
import type { Adapter } from "../../adapter/adapter.js";
import { reportedFailure } from "../../adapter/failures/reported-failure.js";
import type { Host } from "../../adapter/host.js";
import { typedIn } from "../../adapter/kit/prompt.js";
import type { AdapterEvent, AgentEvent, HistoryEvent } from "../../protocol/events.js";
import type { RunOptions } from "../../protocol/options.js";
import type { PastTurn, SessionInfo } from "../../protocol/queries.js";
import { invalid } from "../../protocol/refusals.js";
import { word } from "../../protocol/value-types.js";
import { environmentFor } from "../../system/environment.js";
import type { AgentChoice } from "../connection/request.js";
import { Supervisor } from "../connection/supervisor.js";
import { noFiles } from "../diffs/files.js";
import type { CliContext } from "../process/cli-context.js";
import { registeredSandbox } from "../process/confinement.js";
import { workingFolder } from "../process/launch.js";
import { Meter } from "../run/meter.js";
import { Progress } from "../run/progress.js";
import { OpenRequests } from "../run/requests.js";
import { type Answer, Turn } from "../run/turn.js";
import { errorsInCorrection } from "../schema/prompts.js";
import { checkInRequest } from "../until/prompts.js";
import { queryCapability } from "./queries.js";
import { isAtWork } from "./session-lease.js";

const titleLength = 100;

function asTitle(text: string): string {
  const line = (typedIn(text)[0] ?? "").replace(/\s+/g, " ").trim();
  const start = [...line.slice(0, titleLength * 2 + 1)];
  return start.length > titleLength ? `${start.slice(0, titleLength - 1).join("")}…` : line;
}

/** Whether runs in a sandbox have saved sessions of this project apart. */
export function hasSandboxedSessions({ meta }: AgentChoice, options: RunOptions): boolean {
  const place = { agent: meta.id, cwd: workingFolder(options.cwd), env: environmentFor(options) };
  return registeredSandbox()?.keepsHistory(place) ?? false;
}

/** These options, and again with a sandbox if that has more sessions. */
function placesOfHistory(agent: AgentChoice, options: RunOptions): RunOptions[] {
  const hasMore = !options.sandbox && hasSandboxedSessions(agent, options);
  return hasMore ? [options, { ...options, sandbox: true }] : [options];
}

export async function listSessions(
  agent: AgentChoice,
  options: RunOptions,
  limit = Number.MAX_SAFE_INTEGER,
): Promise<SessionInfo[]> {
  const found: SessionInfo[] = [];
  for (const place of placesOfHistory(agent, options)) {
    const list = (host: Host) => agent.adapter.sessions?.(host, limit);
    found.push(...(await queryCapability("sessions", agent, place, list)));
  }
  return found
    .sort((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime())
    .slice(0, limit)
    .map(({ id, title, cwd, updatedAt }) => ({ id, title: asTitle(title), cwd, updatedAt }));
}

/** A prompt of the user's with all that followed it: its own turn, and any that we added. */
export interface SavedRun {
  prompt: string;
  forgotten?: boolean;
  tries: { cause?: AgentEvent; events: AdapterEvent[] }[];
}

function add(events: AdapterEvent[], event: AdapterEvent): void {
  const ending = events.at(-1)?.type;
  // A compaction between two turns is shown at the end of the first.
  if (event.type === "compaction" && (ending === "done" || ending === "failed"))
    events.splice(-1, 0, event);
  else events.push(event);
}

/** The event that led to a prompt of ours. */
function causeOf(prompt: string): AgentEvent | undefined {
  const errors = errorsInCorrection(prompt);
  return checkInRequest(prompt) ?? (errors && { type: "schema-retry", errors });
}

function splitAtPrompts(history: Iterable<HistoryEvent>): SavedRun[] {
  const runs: SavedRun[] = [];
  for (const event of history) {
    const run = runs.at(-1);
    if (event.type !== "prompt") {
      add(run?.tries.at(-1)?.events ?? [], event);
      continue;
    }
    const typed = typedIn(event.text);
    if (typed.length === 0) run?.tries.push({ cause: causeOf(event.text), events: [] });
    const isCarried = (prompt: string, n: number) =>
      n < typed.length - 1 && runs.some((each) => each.forgotten && each.prompt === prompt);
    for (const prompt of typed.filter((each, n) => !isCarried(each, n)))
      runs.push({ prompt, forgotten: event.forgotten, tries: [{ events: [] }] });
  }
  return runs;
}

/** Puts saved events through all that a live turn's go through. */
async function replay(
  { prompt, tries }: SavedRun,
  sessionId: string,
  adapter: Adapter,
  { cwd, secrets }: CliContext,
  isUnderWay: boolean,
): Promise<PastTurn> {
  const { meta } = adapter;
  const events: AgentEvent[] = [];
  let leavesCallsOpen = false;
  const progress = new Progress((event) => {
    if (event.type !== "tool-output" && !(event.type === "tool-result" && leavesCallsOpen))
      events.push(event);
  });
  const context = {
    adapter,
    options: {},
    progress,
    cwd,
    files: noFiles,
    requests: new OpenRequests(),
    isCommand: false,
  };
  let answer: Answer | undefined;
  for (const { cause, events: saved } of tries) {
    if (cause) progress.emit(cause);
    const supervisor = new Supervisor<Answer>({ meta, options: {}, secrets });
    const turn = new Turn(supervisor, { ...context, meter: new Meter(progress) });
    try {
      for (const event of [{ type: "session", sessionId } as const, ...saved]) turn.emit(event);
    } finally {
      leavesCallsOpen = isUnderWay;
      supervisor.stop({ message: "the turn has no ending." });
    }
    const outcome = await supervisor.outcome;
    leavesCallsOpen = false;
    answer = "value" in outcome ? outcome.value : undefined;
  }
  if (answer) events.push({ type: "done", result: progress.summary(answer, meta.id, 0) });
  return { prompt, events };
}

/** Gives a session's saved runs to `use`, or gives `undefined` if there is no such session. */
export async function withSavedRuns<Value extends object>(
  agent: AgentChoice,
  id: string,
  options: RunOptions,
  use: (runs: SavedRun[], context: CliContext) => Value | Promise<Value>,
): Promise<Value | undefined> {
  for (const place of placesOfHistory(agent, options)) {
    const value = await queryCapability("history", agent, place, async (host, context) => {
      const history = await agent.adapter.history?.(host, id);
      return history ? use(splitAtPrompts(history), context) : false;
    });
    if (value) return value;
  }
  return undefined;
}

export async function readHistory(
  agent: AgentChoice,
  id: string,
  options: RunOptions,
): Promise<PastTurn[]> {
  const { adapter, meta } = agent;
  if (!word.accepts(id)) throw invalid(`A session's id must be ${word.expected}.`);
  const turns = await withSavedRuns(agent, id, options, async (runs, context) => {
    const underWay = isAtWork(context, id) ? runs.at(-1) : undefined;
    const past: PastTurn[] = [];
    for (const run of runs) {
      past.push(await replay(run, id, adapter, context, run === underWay));
      // A long session must not hold up the host's other work.
      if (past.length % 100 === 0) await nextLoop();
    }
    return past;
  });
  if (turns) return turns;
  const message = `there is no session ${id}.`;
  throw reportedFailure(meta, { reason: "session-not-found", message });
}
