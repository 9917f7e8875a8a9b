import {
  escapeCommand,
  escapeMentions,
  type Host,
  projectInstructions,
  type Settings,
  withInstructions,
} from "@anyagent/core/adapter";

/** The instruction files that safe mode leaves out. */
export const instructionFiles = (host: Host) =>
  projectInstructions(host, ["QWEN.md", "AGENTS.md"]).join("\n\n");

/** A word of its own that names no file, such as `@types/node`, comes through as it is. */
function hasLiveMention(text: string, host: Host): boolean {
  const plainMention = /(?<=\S )@([\w/-]+(?:\.[\w/-]+)*)(?=\.?(?:\s|$)|[,;!?)])/g;
  return text
    .replace(plainMention, (all, name: string) => (host.exists(name) ? all : ""))
    .includes("@");
}

/**
 * Qwen Code runs a leading `/command`, inlines `@file`, and puts a space before any other `@`.
 * Only a backslash stops it, and the backslash stays in the text.
 */
export function promptText(
  text: string,
  instructions: string,
  settings: Settings,
  host: Host,
): string {
  const whole = withInstructions(text, instructions);
  if (settings.slashCommands) return whole;
  return escapeCommand(hasLiveMention(whole, host) ? escapeMentions(whole) : whole);
}
