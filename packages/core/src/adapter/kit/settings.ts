import { resolve } from "node:path";
import { isRecord, mapValues } from "../../protocol/values.js";
import type { Host } from "../host.js";
import { unreadable } from "./files.js";
import { parseSettings, settingsFormatOf } from "./formats.js";

/**
 * A settings file, or `undefined` if it is missing or empty. One that cannot be read, is malformed or
 * holds no object is an error that names it. Its name chooses the parser: TOML, YAML, `.env`, JSON5,
 * or else JSON that may have comments and trailing commas. `text` takes the place of the file's own.
 */
export function readSettings(
  host: Host,
  path: string,
  text = host.readText(path),
): Record<string, unknown> | undefined {
  const file = resolve(host.cwd, path);
  const value = parseSettings(settingsFormatOf(path) ?? "jsonc", text, file) ?? undefined;
  if (value === undefined || isRecord(value)) return value;
  throw unreadable(file, "it must hold named settings, not a list or a single value");
}

/** Declares a private JSON file for the CLI, and gives its path. */
export const tempJson = (host: Host, name: string, value: unknown) =>
  host.tempFile(name, JSON.stringify(value));

/** Settings laid over others, at any depth. Lists are joined. */
export function mergeSettings(base: unknown, over: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(over)) return [...base, ...over];
  if (!isRecord(base) || !isRecord(over)) return over;
  return { ...base, ...mapValues(over, (value, key) => mergeSettings(base[key], value)) };
}
