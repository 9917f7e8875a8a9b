import { unreadable } from "../../adapter/kit/files.js";
import { settingsFormatOf } from "../../adapter/kit/formats.js";
import { fieldsOf, orUndefined } from "../../protocol/values.js";
import { readdirSync, readFileSync, statSync } from "../../system/node-modules.js";
import { decodeText } from "../../system/text.js";

/** Behind a folder that we may not enter, nothing is known to exist, for us or for the CLI. */
const statOf = (path: string) => orUndefined(() => statSync(path, { throwIfNoEntry: false }));

export const isPipe = (path: string) => statOf(path)?.isFIFO() ?? false;

function unlessGone<Content>(path: string, read: () => Content): Content | undefined {
  try {
    return read();
  } catch (cause) {
    if (fieldsOf(cause).code === "ENOENT") return undefined;
    throw unreadable(path, cause);
  }
}

/** A file's bytes, or `undefined` if no file is there. It throws if one is, and cannot be read. */
export function readBytes(path: string): Uint8Array | undefined {
  const stats = statOf(path);
  // Reading a pipe could wait for ever. Password managers serve `.env` through one, for the CLI to read.
  if (stats?.isFIFO() && settingsFormatOf(path) !== "dotenv")
    throw unreadable(path, "it is a pipe, not a file");
  return stats?.isFile() ? unlessGone(path, () => readFileSync(path)) : undefined;
}

/** The same, as text. */
export function readText(path: string): string | undefined {
  const bytes = readBytes(path);
  return bytes && decodeText(bytes);
}

/** The names in a folder, or `undefined` if no folder is there. It throws if one is, and cannot be read. */
export const readNames = (path: string): string[] | undefined =>
  statOf(path)?.isDirectory() ? unlessGone(path, () => readdirSync(path)) : undefined;
