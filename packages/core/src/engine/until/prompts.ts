import type { AgentEvent, CheckOutcome } from "../../protocol/events.js";
import type { Command } from "../../protocol/option-values.js";

const mostNamed = 20;

/** A command as a person would type it. */
export const commandLine = (command: Command) =>
  command.map((word) => (/^[\w./:=@%+,-]+$/.test(word) ? word : JSON.stringify(word))).join(" ");

export function askToPass(command: Command, attempt: number, { exitCode, output }: CheckOutcome) {
  const code = exitCode === undefined ? "" : ` with exit code ${exitCode}`;
  return [
    `The task is not done yet. This command must pass: ${commandLine(command)}`,
    `After attempt ${attempt} it failed${code}. Its output ends as follows.`,
    `<check-output>\n${output}\n</check-output>`,
    "Find the cause and fix it. Do not weaken or remove what the command checks.",
  ].join("\n");
}

const request =
  /^After attempt (\d+) it failed(?: with exit code (\d+))?\. Its output ends as follows\.\n<check-output>\n([\s\S]*)\n<\/check-output>$/m;

/** The failed check that a saved prompt of ours tells of, if it does. */
export function checkInRequest(saved: string): AgentEvent | undefined {
  const [, attempt, code, output] = request.exec(saved) ?? [];
  if (output === undefined) return undefined;
  const exit = code && { exitCode: Number(code) };
  return { type: "check", attempt: Number(attempt), passed: false, ...exit, output };
}

export function tellOfRestored(paths: string[]): string {
  const named = paths.slice(0, mostNamed).map((path) => `- ${JSON.stringify(path)}`);
  if (paths.length > mostNamed) named.push(`- and ${paths.length - mostNamed} more`);
  return [
    "These files are protected. They had been changed or deleted, and are now back as they were:",
    ...named,
  ].join("\n");
}
