import { AnyAgentError } from "@anyagent/core";

// Each of these gives `undefined` on Ctrl+C, or when its signal fires.

// Stdout holds the answer alone.
const output = process.stderr;

interface Choice {
  label: string;
  hint?: string;
}

const indexed = (choices: Choice[]) =>
  choices.map(({ label, hint }, value) => ({ label, hint, value }));

export const cancelled = () => new AnyAgentError("Aborted", "Cancelled.");

/** Gives the index of one choice. */
export async function pick(message: string, choices: Choice[], signal?: AbortSignal) {
  const { select, isCancel } = await import("@clack/prompts");
  const index = await select({ message, options: indexed(choices), output, signal });
  return isCancel(index) ? undefined : index;
}

/** Gives the indexes of one or more choices. */
export async function pickSeveral(message: string, choices: Choice[], signal?: AbortSignal) {
  const { multiselect, isCancel } = await import("@clack/prompts");
  const indexes = await multiselect({ message, options: indexed(choices), output, signal });
  return isCancel(indexes) ? undefined : indexes;
}

export async function confirm(message: string, signal?: AbortSignal): Promise<boolean | undefined> {
  const prompts = await import("@clack/prompts");
  const answer = await prompts.confirm({ message, initialValue: false, output, signal });
  return prompts.isCancel(answer) ? undefined : answer;
}

export async function askText(
  message: string,
  {
    signal,
    isSecret,
    initialValue,
  }: { signal?: AbortSignal; isSecret?: boolean; initialValue?: string },
): Promise<string | undefined> {
  const { text, password, isCancel } = await import("@clack/prompts");
  const validate = (value = "") => (value.trim() === "" ? "Type an answer." : undefined);
  const options = { message, validate, output, signal };
  const answer = await (isSecret ? password(options) : text({ ...options, initialValue }));
  return isCancel(answer) ? undefined : answer;
}
