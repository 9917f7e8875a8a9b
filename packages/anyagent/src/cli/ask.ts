import type { PermissionDecision, Question, ToolCall } from "@anyagent/core";
import { createQueue } from "@anyagent/core/protocol";
import { coloredDiff } from "./diff.js";
import type { Progress } from "./progress.js";
import { askText, confirm, pick, pickSeveral } from "./questions.js";
import { colors, note, visible } from "./terminal.js";

/** All of the call, since what is cut off could be the part that matters. */
function preview({ name, input, changes = [] }: ToolCall): string {
  const diffs = changes.map(({ path, kind, diff, unknown }) =>
    coloredDiff(unknown ? `${path} (${kind})\n${diff}` : diff),
  );
  // A diff with no hunk, as of a file whose text is not known, does not say all that would happen.
  const isShown = changes.length > 0 && changes.every(({ diff }) => /^@@/m.test(diff));
  if (isShown && (name === "write" || name === "edit")) return diffs.join("\n");
  const command = name === "bash" ? input.command : undefined;
  return [colors.bold(visible(command ?? JSON.stringify(input, null, 2))), ...diffs].join("\n");
}

async function permissionFor(call: ToolCall, signal: AbortSignal) {
  note(preview(call));
  const allowed = await confirm(`Allow this ${visible(call.name)} call?`, signal);
  return allowed === undefined ? undefined : allowed ? "allow" : "deny";
}

async function answersTo(asked: Question, signal: AbortSignal): Promise<string[] | undefined> {
  const { options, descriptions = [], multiple } = asked;
  const question = visible(asked.question);
  const inOwnWords = options.length;
  const choices = [
    ...options.map((option, index) => ({
      label: visible(option),
      hint: descriptions[index] && visible(descriptions[index]),
    })),
    { label: "Something else" },
  ];
  const choose = multiple ? pickSeveral : pick;
  const picked = options.length === 0 ? inOwnWords : await choose(question, choices, signal);
  if (picked === undefined) return undefined;
  const indexes = [picked].flat();
  const answers = options.filter((_, index) => indexes.includes(index));
  if (!indexes.includes(inOwnWords)) return answers;
  const own = await askText(options.length === 0 ? question : "Your answer:", { signal });
  return own === undefined ? undefined : [...answers, own];
}

/** Callbacks that ask on the terminal, one thing at a time. Ctrl+C aborts the run. */
export function askOnTerminal(progress: Progress, stop: AbortController) {
  const queue = createQueue();
  const { signal } = stop;
  async function inTurn<Reply>(ask: () => Promise<Reply | undefined>): Promise<Reply | undefined> {
    const reply = await queue.add(signal, () => progress.pausedFor(ask));
    if (reply === undefined) stop.abort();
    return reply;
  }
  return {
    onPermission: async (call: ToolCall): Promise<PermissionDecision> =>
      (await inTurn(() => permissionFor(call, signal))) ?? "deny",
    onQuestion: async (question: Question) =>
      (await inTurn(() => answersTo(question, signal))) ?? [],
  };
}
