import { unexpectedOutput } from "../../adapter/failures/process-failures.js";
import type { Host } from "../../adapter/host.js";
import { onAbort, throwIfAborted } from "../../async/abort.js";
import { requireCapability } from "../../manifest/support.js";
import type { RunOptions } from "../../protocol/options.js";
import type { AuthStatus, ModelInfo, UsageStatus } from "../../protocol/queries.js";
import { invalid } from "../../protocol/refusals.js";
import { environmentFor, homeOf } from "../../system/environment.js";
import { contextFor } from "../connection/context.js";
import { hostFor } from "../connection/host.js";
import type { AgentChoice } from "../connection/request.js";
import { VersionGate } from "../connection/version.js";
import type { CliContext } from "../process/cli-context.js";
import { hideInError } from "../secrets/error.js";

/** Asks the CLI something outside any run. */
export async function queryCli<Answer>(
  agent: AgentChoice,
  options: RunOptions,
  question: (context: CliContext) => Promise<Answer | undefined> | undefined,
): Promise<Answer> {
  const context = contextFor(agent, options, { isQuestion: true });
  const stopListening = onAbort(options.signal, () => void context.release());
  try {
    if (agent.meta.bin.length > 0) await context.path();
    throwIfAborted(options.signal);
    const answer = await question(context);
    if (answer === undefined) throw invalid("The adapter gave no answer.");
    return answer;
  } catch (cause) {
    throwIfAborted(options.signal);
    throw hideInError(unexpectedOutput(agent.meta, cause, undefined), context.secrets);
  } finally {
    stopListening();
    await context.release();
  }
}

/** Asks for what a capability gives, and refuses if the agent or its release lacks that. */
export async function queryCapability<Answer>(
  capability: "models" | "sessions" | "history" | "usageStatus",
  agent: AgentChoice,
  options: RunOptions,
  question: (host: Host, context: CliContext) => Promise<Answer> | undefined,
): Promise<Answer> {
  const { adapter } = agent;
  requireCapability(adapter, capability, `${capability}()`);
  return queryCli(agent, options, async (context) => {
    // A release without the command might take its name for a prompt.
    const error =
      adapter.versions?.since?.[capability] &&
      (await new VersionGate(adapter, context).objection([capability]));
    if (error) throw error;
    return question(hostFor(context), context);
  });
}

/** A probe has none of a run's switches, so a question about the account is put outside such a project. */
const outsideUntrustedProject = (options: RunOptions): RunOptions =>
  options.trustProject === false ? { ...options, cwd: homeOf(environmentFor(options)) } : options;

export const listModels = (agent: AgentChoice, options: RunOptions): Promise<ModelInfo[]> =>
  queryCapability("models", agent, outsideUntrustedProject(options), (host) =>
    agent.adapter.models?.(host),
  );

export async function authStatus(agent: AgentChoice, options: RunOptions): Promise<AuthStatus> {
  const { adapter } = agent;
  requireCapability(adapter, "authStatus", "authStatus()");
  const status = await queryCli(agent, outsideUntrustedProject(options), (context) =>
    adapter.authStatus?.(hostFor(context)),
  );
  const hint = status.state === "authenticated" ? undefined : adapter.meta.signIn;
  return { ...(hint && { hint }), ...status };
}

const nearLimitPercent = 80;

export async function usageStatus(agent: AgentChoice, options: RunOptions): Promise<UsageStatus> {
  const windows = await queryCapability(
    "usageStatus",
    agent,
    outsideUntrustedProject(options),
    (host) => agent.adapter.usageWindows?.(host),
  );
  if (windows.length === 0) return { state: "unknown", windows };
  const most = Math.max(...windows.map(({ usedPercent }) => usedPercent));
  const isExhausted = windows.some((window) => window.usedPercent >= 100 && !window.allowsOverage);
  return {
    state: isExhausted ? "exhausted" : most >= nearLimitPercent ? "near-limit" : "ok",
    windows,
  };
}
