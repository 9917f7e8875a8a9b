import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import type { KeptHold } from "@anyagent/core/internal";

/** Of every record in an item. Each version has a fixture, which must keep opening. */
const version = 1;

// Stands for the item's own folder, so that it can be moved, as with a home.
const ownFolder = "\\u0000kept";
const inJson = (text: string) => JSON.stringify(text).slice(1, -1);

export const recordText = (kept: KeptHold, data: object) =>
  JSON.stringify({ version, ...data }).replaceAll(inJson(kept.path), ownFolder);

/** Writes all of a record or none. */
export function writeRecord(kept: KeptHold, name: string, data: object): void {
  const file = kept.at(name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.new`, recordText(kept, data));
  renameSync(`${file}.new`, file);
}

export function readRecord<Data>(kept: KeptHold, name: string): Data {
  const text = readFileSync(kept.at(name), "utf8").replaceAll(ownFolder, () => inJson(kept.path));
  const data = JSON.parse(text) as Data & { version: unknown };
  if (data.version === version) return data;
  if (!(Number(data.version) > version)) throw new Error(`${name} has no version`);
  const message = `"${basename(kept.path)}" was kept by a newer AnyAgent, in format ${data.version}. Upgrade AnyAgent to open it.`;
  throw new AnyAgentError("InvalidOptions", message, { keptAt: kept.path });
}

/** Runs what reads an item's records, and tells a failure of that as damage. */
export async function reading<T>({ path }: KeptHold, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    if (cause instanceof AnyAgentError && cause.code === "InvalidOptions") throw cause;
    const message = `"${basename(path)}" is damaged, and cannot be opened (${(cause as Error).message}). Take what you need from ${path}, then clear it.`;
    throw new AnyAgentError("Invocation", message, { keptAt: path, cause });
  }
}
