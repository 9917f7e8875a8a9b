import { stripVTControlCharacters } from "node:util";
import { terminalControls, visible } from "@anyagent/core/internal";
import picocolors from "picocolors";

export const isLive = process.stderr.isTTY === true && process.env.TERM !== "dumb";

/** Whether there is a person to ask. */
export const canAsk = process.stdin.isTTY === true && process.stderr.isTTY === true;

export const colors = picocolors.createColors(isLive && !process.env.NO_COLOR);

/** Text that a terminal can only show. Everything from an agent or a file goes through this. */
export const plain = (text: string) => stripVTControlCharacters(text).replace(terminalControls, "");

/** Like `plain`, but hides nothing: for text that a person is asked to approve. */
export { visible };

// Swedish dates are ISO dates, in local time.
export const localTime = (date: Date) => date.toLocaleString("sv-SE");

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

export const warningLine = (message: string) => `${colors.yellow("!")} ${oneLine(message, 400)}`;

export const warn = (message: string) => note(warningLine(message));

export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell, 200)));
  const width = (column: number) => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(width(column))).join("  ");
  return cells.map((row) => line(row).trimEnd()).join("\n");
}
