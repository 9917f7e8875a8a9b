import { AnyAgentError, type PermissionDecision, type ToolCall } from "@anyagent/core";
import type { Progress } from "./progress.js";
import { colors, note, visible } from "./terminal.js";

// Stdout holds the answer alone.
const output = process.stderr;

const cancelled = () => new AnyAgentError("Aborted", "Cancelled.");

export async function choose<Value>(message: string, options: { value: Value; label: string }[]) {
  const { select, isCancel } = await import("@clack/prompts");
  const indexed = options.map(({ label }, value) => ({ label, value }));
  const index = await select({ message, options: indexed, output });
  const chosen = isCancel(index) ? undefined : options[index];
  if (!chosen) throw cancelled();
  return chosen.value;
}

/** Asks yes or no. Ctrl+C, or the signal, gives `undefined`. */
export async function confirm(message: string, signal?: AbortSignal): Promise<boolean | undefined> {
  const prompts = await import("@clack/prompts");
  const answer = await prompts.confirm({ message, initialValue: false, output, signal });
  return prompts.isCancel(answer) ? undefined : answer;
}

/** An `onPermission` that asks on the terminal, one call at a time. Ctrl+C aborts the run. */
export function askOnTerminal(progress: Progress, stop: AbortController) {
  let previous: Promise<unknown> = Promise.resolve();
  const ask = async ({ name, input }: ToolCall): Promise<PermissionDecision> => {
    // All of it, since what is cut off could be the part that matters.
    const command = name === "bash" ? input.command : undefined;
    note(colors.bold(visible(command ?? JSON.stringify(input, null, 2))));
    const allowed = await confirm(`Allow this ${visible(name)} call?`, stop.signal);
    if (allowed === undefined) stop.abort();
    return allowed ? "allow" : "deny";
  };
  return (call: ToolCall): Promise<PermissionDecision> => {
    const answer = previous.then(() =>
      stop.signal.aborted ? "deny" : progress.pausedFor(() => ask(call)),
    );
    previous = answer;
    return answer;
  };
}
