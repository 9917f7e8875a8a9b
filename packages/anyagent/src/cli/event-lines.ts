import { isAbsolute, relative } from "node:path";
import type { AgentEvent, ToolCall } from "@anyagent/core";
import { withFlagNames } from "./flag-names.js";
import { asTyped } from "./shell-lines.js";
import { colors, oneLine, plain, warningLine } from "./terminal.js";

function shortPath(path: string, cwd: string): string {
  const inside = isAbsolute(path) ? relative(cwd, path) : path;
  return inside.startsWith("..") ? path : inside;
}

export function describeCall({ name, input }: ToolCall, cwd: string): string {
  const path = typeof input.path === "string" ? shortPath(input.path, cwd) : undefined;
  const command = name === "bash" ? input.command : undefined;
  return oneLine(`${name} ${command ?? path ?? JSON.stringify(input)}`);
}

/** The end of a command's output. A progress bar, which redraws its line, shows as it was last. */
export function lastLines(output: string, count: number): string[] {
  const lines = output.split("\n").map((line) => plain(line.trimEnd().split("\r").at(-1) ?? ""));
  return lines
    .filter((line) => line.trim() !== "")
    .slice(-count)
    .map((line) => colors.dim(`  │ ${line.replaceAll("\t", "  ").slice(0, 200)}`));
}

const planMarks = { pending: "[ ]", in_progress: "[›]", completed: "[x]" };

const mostFilesNamed = 20;

/** What a person is told of an event that is neither text nor the end. */
export function eventLines(event: AgentEvent, cwd: string): string[] {
  switch (event.type) {
    case "tool-call":
      return [`${colors.cyan("›")} ${describeCall(event, cwd)}`];
    case "tool-result":
      return event.isError
        ? [`  ${colors.red("failed")} ${colors.dim(oneLine(event.output, 70))}`]
        : [];
    case "file-change": {
      const verb = event.unknown && event.kind === "modified" ? "wrote" : event.kind;
      return [`  ${colors.green(verb)} ${oneLine(shortPath(event.path, cwd))}`];
    }
    case "plan":
      return event.items.map(
        ({ text, status }) => `  ${colors.dim(planMarks[status])} ${oneLine(text)}`,
      );
    case "warning":
      return [warningLine(withFlagNames(event))];
    case "schema-retry":
      return [warningLine("The answer missed the schema. Asking once more.")];
    case "files-restored": {
      const { paths, keptAt } = event;
      const more = paths.length - mostFilesNamed;
      return [
        ...paths.slice(0, mostFilesNamed).map((path) => warningLine(`restored ${path}`)),
        ...(more > 0 ? [warningLine(`restored ${more} more`)] : []),
        ...(keptAt ? [colors.dim(`  What that replaced is kept at ${oneLine(keptAt, 400)}`)] : []),
      ];
    }
    case "check-start":
      return [`${colors.cyan("›")} check ${event.attempt}: ${oneLine(asTyped(event.command))}`];
    case "check": {
      if (event.passed) return [`  ${colors.green("check passed")}`];
      const code = event.exitCode === undefined ? "" : ` with exit code ${event.exitCode}`;
      return [...lastLines(event.output, 5), `  ${colors.red("check failed")}${code}`];
    }
    default:
      return [];
  }
}
