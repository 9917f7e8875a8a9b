// A CLI saves a prompt as one text. So a text that holds more than the user's words ends with a mark
// that says which lines are theirs, such as `<!-- anyagent 9-7 -->`. Lines are counted upwards from
// the mark, which stays true whatever is put in front.

/** A paragraph of a prompt: what the user typed, or a string that we add. */
export type PromptPart = string | { typed: string };

const markStart = "\n\n<!-- anyagent";
const markPattern = /^\n\n<!-- anyagent((?: \d+-\d+)*) -->\s*$/;
const escapeEnding =
  "\n\n(Every at sign above was sent with an extra backslash before it. Ignore it.)";

function markOf(text: string): { at: number; ranges: string[] } | undefined {
  const at = text.lastIndexOf(markStart);
  const ranges = at < 0 ? undefined : markPattern.exec(text.slice(at))?.[1];
  return ranges === undefined ? undefined : { at, ranges: ranges.split(" ").slice(1) };
}

const textOf = (part: PromptPart) => (typeof part === "string" ? part : part.typed);

function lineCount(text: string): number {
  let count = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The parts as one text, for an agent that saves nothing to be read back. */
export const joinParts = (parts: PromptPart[]) => parts.map(textOf).join("\n\n");

/** The parts as one text, from which {@link typedIn} gets back exactly what was typed. */
export function markedText(parts: PromptPart[]): string {
  const text = joinParts(parts);
  const isPlain = parts.length === 1 && typeof parts[0] !== "string";
  if (isPlain && !markOf(text) && !text.trimEnd().endsWith(escapeEnding)) return text;
  let [ranges, below] = ["", 0];
  for (const part of [...parts].reverse()) {
    const top = below + lineCount(textOf(part));
    if (typeof part !== "string") ranges = ` ${top}-${below + 1}${ranges}`;
    below = top + 1;
  }
  return `${text}${markStart}${ranges} -->`;
}

/** The messages of the user's in a saved prompt, oldest first. One that is all ours has none. */
export function typedIn(saved: string): string[] {
  const text = saved.endsWith(escapeEnding)
    ? saved.slice(0, -escapeEnding.length).replaceAll("\\@", "@")
    : saved;
  const mark = markOf(text);
  if (!mark) return [text];
  const lines = text.slice(0, mark.at).split("\n");
  return mark.ranges.map((range) => {
    const [top = 0, bottom = 0] = range.split("-").map(Number);
    return lines.slice(-top, lines.length - bottom + 1).join("\n");
  });
}

/** What is sent for a retry of a message that the CLI has saved, so that the model reads that once. */
export const retryNote = "(The user's last message above got no answer. Answer it now.)";

export const instructionsPart = (instructions: string) =>
  `<instructions>\n${instructions}\n</instructions>`;

/** The prompt with a system prompt in front, for a CLI that has no other way to carry one. */
export function withInstructions(prompt: string, instructions: string | undefined): string {
  if (!instructions) return prompt;
  const first = instructionsPart(instructions);
  return markOf(prompt) ? joinParts([first, prompt]) : markedText([first, { typed: prompt }]);
}

/** For a CLI that would run a leading `/command`, and that a space in front stops. */
export const escapeCommand = (text: string) => (/^ *\//.test(text) ? ` ${text}` : text);

/** A saved prompt as it was before {@link escapeCommand}. */
export const unescapeCommand = (text: string) => text.replace(/^ (?= *\/)/, "");

/** For a CLI that would inline each `@file`, and that only a backslash stops. */
export const escapeMentions = (text: string) => text.replaceAll("@", "\\@") + escapeEnding;
