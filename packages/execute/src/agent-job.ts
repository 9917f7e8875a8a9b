import { resolve } from "node:path";
import { type Adapter, AnyAgentError, create, optionNames, type RunOptions } from "@anyagent/core";
import { relay } from "./events.js";
import type { AdapterConfig, ExecutionContext, ExecutionResult, StreamEvent } from "./job.js";
import { readSessionParams, type SessionParams } from "./session-params.js";

const passedOn = optionNames("anywhere", "machine");
const configNames = [...passedOn, "skipPermissions", "timeoutSec", "command", "args"];

function runOptions(config: AdapterConfig, runId: string | undefined): RunOptions {
  const unknown = Object.keys(config).find((name) => !configNames.includes(name));
  if (unknown) {
    throw new AnyAgentError(
      "InvalidOptions",
      `Unknown config "${unknown}". The names are: ${configNames.join(", ")}.`,
    );
  }
  return {
    ...Object.fromEntries(passedOn.map((name) => [name, config[name]])),
    env: { ANYAGENT_JOB_ID: runId, ...config.env },
    keepEvents: false,
  };
}

/** The ways in which this agent can work with nothing approved, best first. */
function restraints(
  { meta, capabilities }: Adapter,
  { skipPermissions, readOnly, until }: AdapterConfig,
): RunOptions[] {
  // A plain executable has no approvals to skip.
  if (skipPermissions === true || readOnly === true || meta.id === "process") return [{}];
  const onPermission = () => ({ deny: "This job may not do anything that needs approval." });
  return [
    ...(capabilities.approvals ? [{ onPermission }] : []),
    // A check is refused in a read-only run.
    ...(capabilities.readOnly && !until ? [{ readOnly: true }] : []),
  ];
}

/** Tries each restraint until one is not refused. A refusal comes before anything has run. */
async function restrained<T>(
  id: string,
  [restraint, ...others]: RunOptions[],
  work: (options: RunOptions) => Promise<T>,
): Promise<T> {
  if (!restraint) {
    const message = `${id} can neither ask for approval nor do this job read-only, so it runs only with skipPermissions: true.`;
    throw new AnyAgentError("UnsupportedCapability", message, { option: "skipPermissions" });
  }
  return work(restraint).catch((error: AnyAgentError) => {
    if (error.code !== "UnsupportedCapability" || others.length === 0) throw error;
    return restrained(id, others, work);
  });
}

/** Runs a job on a coding agent. */
export async function executeOnAgent(
  adapter: Adapter,
  context: ExecutionContext,
): Promise<Partial<ExecutionResult>> {
  const { prompt, config = {}, signal, runId, onEvent } = context;
  const { id } = adapter.meta;
  let cwd = "";
  let model: string | null = null;
  let summary: string | null = null;
  const sessionOf = (sessionId?: string): SessionParams | undefined =>
    sessionId && adapter.capabilities.resume
      ? { version: 1, agent: id, sessionId, cwd }
      : undefined;
  try {
    const earlier = readSessionParams(context.sessionParams, id);
    cwd = resolve(context.cwd ?? earlier.cwd ?? ".");
    const { command, args } = config;
    const bin = command && /[\\/]/.test(command) ? resolve(cwd, command) : command;
    const agent = create(adapter, { bin, extraArgs: args });
    const options = { ...runOptions(config, runId), cwd, signal, resume: earlier.sessionId };
    const result = await restrained(id, restraints(adapter, config), async (restraint) => {
      const run = agent.run(prompt, { ...options, ...restraint });
      const report = (event: StreamEvent) => {
        if (event.type === "system") model = event.model;
        if (event.type === "result") summary = event.text || null;
        return onEvent?.(event);
      };
      await relay(run, report, { textIsFinal: id === "process" });
      return run;
    });
    const sessionParams = sessionOf(result.sessionId) ?? null;
    return { summary, costUsd: result.usage?.costUsd, model, sessionParams };
  } catch (error) {
    if (!(error instanceof AnyAgentError)) throw error;
    return {
      exitCode: error.exitCode,
      errorMessage: error.message,
      costUsd: error.partial?.usage?.costUsd,
      model,
      sessionParams: sessionOf(error.sessionId),
      clearSession: error.reason === "session-not-found",
    };
  }
}
