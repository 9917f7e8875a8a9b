import { abortError, onAbort, throwIfAborted } from "../../async/abort.js";
import type { AnyAgentError } from "../../protocol/error.js";
import type { JsonSchema } from "../../protocol/option-values.js";
import type { RunOptions } from "../../protocol/options.js";
import { connect, endAfterFailure, endAfterSuccess } from "../connection/lifecycle.js";
import type { ManagedConnection } from "../connection/managed.js";
import { checkServers } from "../connection/mcp-check.js";
import { MessageObserver } from "../connection/message-observer.js";
import type { AgentChoice, Request } from "../connection/request.js";
import { Supervisor } from "../connection/supervisor.js";
import type { RunControl } from "../run/run.js";
import { SandboxWatch, withSandboxAdvice } from "./sandbox-watch.js";
import type { WarmProcess } from "./warm-process.js";

/** What the agent must be started with. */
export interface StartInput extends Pick<RunControl, "signal" | "secrets"> {
  options: RunOptions;
  schema?: JsonSchema;
}

/** One use of the agent: a turn, or a start ahead of one. */
export interface Job<Value> {
  begin(connection: ManagedConnection, supervisor: Supervisor<Value>): Promise<void>;
  /** What it has cost, if that is known. */
  costUsd(): number | undefined;
  warn?(message: string): void;
  /** It has no `error` if the job went well. */
  onEnded?(error?: AnyAgentError): void;
  /** What the agent was told, and has said. */
  texts?(): string[];
}

/** Whether a process whose job went well can take another. If so, its sandbox rests. */
async function canStay(
  connection: ManagedConnection,
  { adapter }: AgentChoice,
  { settings }: Request,
  stillRunning: boolean,
): Promise<boolean> {
  if (!settings.live || !adapter.capabilities.liveSession) return false;
  const { confinement } = connection;
  if (confinement) await confinement.quiet();
  if (!connection.reusable || stillRunning) return false;
  confinement?.rest();
  return true;
}

/** Takes a job to its outcome, on the warm process or a new one, which is then kept or ended. */
export async function runJob<Value>(
  agent: AgentChoice,
  kept: WarmProcess,
  { options, secrets, signal }: StartInput,
  request: Request,
  job: Job<Value>,
): Promise<Value> {
  throwIfAborted(signal);
  const { adapter, meta } = agent;
  const { settings, context } = request;
  const { warn } = job;
  const observer = new MessageObserver(options.onMessage, secrets, warn);
  const watch = new SandboxWatch(meta, warn && ((text) => warn(secrets.hide(text))));
  if (kept.connection) kept.connection.traffic.observer = observer;
  watch.listenTo(kept.connection?.confinement);
  const warm = await kept.take(request);

  async function supervise(connection: ManagedConnection, supervisor: Supervisor<Value>) {
    const stopListening = onAbort(signal, () => supervisor.fail(abortError(signal)));
    const { confinement } = connection;
    watch.listenTo(confinement, (failure) => supervisor.stop(failure));
    if (warm && confinement) await confinement.ready();
    if (adapter.hidesMcpFailures && !warm && !signal.aborted) {
      supervisor.stop(await checkServers(settings.mcp, context, supervisor.outcome));
    }
    if (!supervisor.isOver) {
      job.begin(connection, supervisor).catch((error: unknown) => supervisor.fail(error));
    }
    const outcome = await supervisor.outcome;
    stopListening();
    if (confinement) {
      // A plain program has no tool results to show what was blocked.
      for (const text of [...(job.texts?.() ?? []), connection.details.stderr ?? ""])
        confinement.explain(text);
    }
    return outcome;
  }

  async function work(): Promise<Value> {
    const connection = warm ?? connect(adapter, request);
    connection.traffic.observer = observer;
    // A command such as `/clear` may move a warm CLI to another session.
    const sessionId = warm && settings.slashCommands ? undefined : kept.session.id;
    const supervisor = new Supervisor<Value>({ meta, options, secrets, sessionId, warn });
    const outcome = await supervise(connection, supervisor);
    if ("error" in outcome) {
      const error = await endAfterFailure(connection, outcome, supervisor.agentEnded);
      job.onEnded?.(error);
      throw error;
    }
    job.onEnded?.();
    if ((await canStay(connection, agent, request, outcome.stillRunning)) && !watch.error)
      kept.keep(connection, request, job.costUsd());
    else await endAfterSuccess(connection, meta, supervisor);
    if (watch.error) throw watch.error;
    return outcome.value;
  }

  try {
    return await kept.leased(context, work);
  } catch (error) {
    throw withSandboxAdvice(watch.error ?? error, agent, options);
  } finally {
    watch.close();
    observer.close();
  }
}
