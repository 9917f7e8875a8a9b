import { colors, visible } from "./terminal.js";

const paints: Record<string, (line: string) => string> = {
  "+": colors.green,
  "-": colors.red,
  "@": colors.cyan,
};

/** A unified diff for a person to approve, in colour. */
export function coloredDiff(diff: string): string {
  const lines = diff.trimEnd().split(/\r?\n/).map(visible);
  return lines.map((line) => paints[line.charAt(0)]?.(line) ?? line).join("\n");
}
