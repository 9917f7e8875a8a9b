import { stripVTControlCharacters } from "node:util";
import picocolors from "picocolors";

export const isLive = process.stderr.isTTY === true && process.env.TERM !== "dumb";

/** Whether there is a person to ask. */
export const canAsk = process.stdin.isTTY === true && process.stderr.isTTY === true;

export const colors = picocolors.createColors(isLive && !process.env.NO_COLOR);

// Control characters other than tab and newline, and the marks that reorder text on screen.
const unsafe = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Text that a terminal can only show. Everything from an agent or a file goes through this. */
export const plain = (text: string) => stripVTControlCharacters(text).replace(unsafe, "");

/** Like `plain`, but hides nothing: for text that a person is asked to approve. */
export const visible = (text: string) => text.replace(unsafe, escaped);

export function oneLine(text: string, length = 100): string {
  const line = plain(text.slice(0, length * 10))
    .replace(/\s+/g, " ")
    .trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}

/** Writes a line of the command's result, to stdout. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown, indent?: number): void {
  print(visible(JSON.stringify(value, null, indent)));
}

/** Writes a line for the person watching, to stderr. */
export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell, 200)));
  const width = (column: number) => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(width(column))).join("  ");
  return cells.map((row) => line(row).trimEnd()).join("\n");
}
