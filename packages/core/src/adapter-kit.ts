import type { Usage } from "./contract/events.js";
import type { Flag, Settings } from "./contract/transport.js";

/** `[name, value]`, or `[name]` for `true`, or nothing when the value is `undefined` or `false`. */
export function flag(name: string, value: string | number | boolean | undefined): string[] {
  if (value === undefined || value === false) return [];
  return value === true ? [name] : [name, String(value)];
}

/** The sum of each figure. One that no part has stays absent. */
export function addUsage(...parts: (Usage | undefined)[]): Usage {
  const total: Usage = {};
  for (const part of parts) {
    for (const [name, figure] of Object.entries(part ?? {}) as [keyof Usage, unknown][]) {
      if (typeof figure === "number") total[name] = (total[name] ?? 0) + figure;
    }
  }
  return total;
}

/** The last of the caller's flags that has one of these names. */
export function findFlag({ flags }: Pick<Settings, "flags">, ...names: string[]): Flag | undefined {
  return flags.filter(({ name }) => names.includes(name)).at(-1);
}

/** Each path that a patch in OpenAI's `apply_patch` format would add, change, delete or move to. */
export function patchPaths(patch: string): string[] {
  // CLIs trim a header before they read it, so an indented one counts too.
  const header = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.+)$/s;
  return patch.split("\n").flatMap((line) => header.exec(line.trim())?.[1]?.trim() ?? []);
}

/** The text of a tool's output, given as a string or as content blocks. */
export function contentText(content: unknown): string {
  if (typeof content === "string") return content;
  if (!Array.isArray(content)) return "";
  return content
    .map((block: { text?: unknown } | null) => block?.text)
    .filter((text) => typeof text === "string")
    .join("\n");
}

/** The prompt with a system prompt in front, for a CLI that has no other way to carry one. */
export function withInstructions(prompt: string, instructions: string | undefined): string {
  return instructions ? `<instructions>\n${instructions}\n</instructions>\n\n${prompt}` : prompt;
}

/** The value of a JSON text, or `undefined` if it is not JSON. Check its shape before use. */
export function parseJson(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether a value is an object with named fields. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
