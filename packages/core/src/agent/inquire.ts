import { onAbort, throwIfAborted } from "../async/abort.js";
import { hostFor } from "../connection/host.js";
import { VersionGate } from "../connection/version.js";
import type { AuthStatus, ModelInfo, UsageWindow } from "../contract/adapter.js";
import { unexpectedOutput } from "../errors/process-failures.js";
import { invalid } from "../errors/refusals.js";
import { requireCapability } from "../options/capabilities.js";
import type { AgentChoice } from "../options/request.js";
import type { RunOptions } from "../options/table.js";
import { CliContext } from "../process/cli-context.js";
import { hideInError } from "../secrets/error.js";

/** Asks the CLI something outside any run. */
export async function inquire<Answer>(
  agent: AgentChoice,
  options: RunOptions,
  question: (context: CliContext) => Promise<Answer | undefined> | undefined,
): Promise<Answer> {
  const context = new CliContext(agent, options);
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

export async function listModels(agent: AgentChoice, options: RunOptions): Promise<ModelInfo[]> {
  const { adapter } = agent;
  requireCapability(adapter, "models", "models()");
  return inquire(agent, options, async (context) => {
    // A release without the command might take its name for a prompt.
    const error =
      adapter.versions?.since?.models &&
      (await new VersionGate(adapter, context).objection(["models"]));
    if (error) throw error;
    return adapter.models?.(hostFor(context));
  });
}

export async function authStatus(agent: AgentChoice, options: RunOptions): Promise<AuthStatus> {
  const { adapter } = agent;
  requireCapability(adapter, "authStatus", "authStatus()");
  const status = await inquire(agent, options, (context) => adapter.authStatus?.(hostFor(context)));
  const hint = status.state === "authenticated" ? undefined : adapter.meta.signIn;
  return { ...(hint && { hint }), ...status };
}

/** How much of a subscription's allowances is used up. */
export interface UsageStatus {
  state: "ok" | "near-limit" | "exhausted" | "unknown";
  windows: UsageWindow[];
}

const nearLimitPercent = 80;

export async function usageStatus(agent: AgentChoice, options: RunOptions): Promise<UsageStatus> {
  const { adapter } = agent;
  requireCapability(adapter, "usageStatus", "usageStatus()");
  const windows = await inquire(agent, options, (context) =>
    adapter.usageWindows?.(hostFor(context)),
  );
  if (windows.length === 0) return { state: "unknown", windows };
  const most = Math.max(...windows.map(({ usedPercent }) => usedPercent));
  return {
    state: most >= 100 ? "exhausted" : most >= nearLimitPercent ? "near-limit" : "ok",
    windows,
  };
}
