import { join, sep } from "node:path";
import { type Host, type Settings, withInstructions } from "@anyagent/core";

const escapeNote = "(Every at sign above was sent with an extra backslash before it. Ignore it.)";

/** The instruction files that safe mode leaves out, from the repository's root down to `cwd`. */
export function projectInstructions(host: Host): string {
  const root = host.ancestors.findIndex((folder) => host.exists(join(folder, ".git")));
  const folders = host.ancestors.slice(0, Math.max(root, 0) + 1).reverse();
  const project = join(host.realPath(folders[0] ?? host.cwd) ?? host.cwd, sep);
  const paths = folders
    .flatMap((folder) => ["QWEN.md", "AGENTS.md"].map((name) => join(folder, name)))
    .map((path) => host.realPath(path) ?? "")
    // A project must not get one of the user's other files sent by linking to it.
    .filter((path) => path.startsWith(project));
  return [...new Set(paths)]
    .map((path) => `Project instructions from ${path}:\n\n${host.readText(path) ?? ""}`)
    .join("\n\n");
}

/**
 * Qwen Code runs a leading `/command`, inlines `@file`, and puts a space before any other `@`.
 * Only a backslash stops it, and the backslash stays in the text.
 */
export function promptText(text: string, instructions: string, settings: Settings): string {
  const whole = withInstructions(text, instructions);
  if (settings.slashCommands) return whole;
  const escaped = whole.includes("@") ? `${whole.replaceAll("@", "\\@")}\n\n${escapeNote}` : whole;
  return escaped.startsWith("/") ? ` ${escaped}` : escaped;
}
