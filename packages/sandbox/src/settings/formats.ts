import { readFileSync } from "node:fs";
import { basename } from "node:path";
import {
  parseSettings,
  settingsFormatOf,
  stringifySettings,
  unreadable,
} from "@anyagent/core/adapter";
import { decodeText, textEncodings } from "@anyagent/core/internal";
import { largestText, statOf } from "../paths.js";

export const isStructured = (path: string) => settingsFormatOf(path) !== undefined;

/** Whether a file's entries are all variables. */
export const holdsVariables = (path: string) =>
  settingsFormatOf(path) === "dotenv" || /^secrets\./.test(basename(path));

/** In a folder of settings or of code, these are where people put keys. */
export const mayHoldKeys = (path: string) =>
  holdsVariables(path) ||
  (isStructured(path) &&
    /mcp|settings|config\.|extension|hooks|secret|credential/i.test(
      path.split("/").slice(-2).join("/"),
    ) &&
    !/[tj]sconfig/.test(basename(path)));

/**
 * The text of a file of settings, or `undefined` if there is none to copy. One that cannot be searched
 * for secrets is an error, since the sandbox would otherwise get it as it is, or go without its rules.
 */
export function settingsTextAt(path: string): string | undefined {
  const stats = statOf(path);
  if (!stats?.isFile() || (stats.size > largestText && !mayHoldKeys(path))) return undefined;
  try {
    const text = decodeText(readFileSync(path));
    if (!text.includes("\0")) return text;
    // macOS leaves a binary `._` twin beside each file on a foreign disk.
    if (!isStructured(path) || basename(path).startsWith("._")) return undefined;
    throw new Error(`it is not ${textEncodings}`);
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

/** The value in a file's text, or `undefined` if it is malformed or its name tells of no format. */
export function parseFile(path: string, text: string): unknown {
  const format = settingsFormatOf(path);
  const value = format && parseSettings(format, text);
  // A CLI may keep JSON5 in a file that is named for JSON.
  return value === undefined && format === "jsonc" ? parseSettings("json5", text) : value;
}

export function stringifyFile(path: string, value: unknown): string {
  const format = settingsFormatOf(path);
  return format ? stringifySettings(format, value) : String(value);
}
