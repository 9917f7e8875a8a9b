import { resolve } from "node:path";
import stripJsonComments from "strip-json-comments";
import type { Adapter } from "../../adapter/adapter.js";
import type { Host } from "../../adapter/host.js";
import { unreadable } from "../../adapter/kit/files.js";
import { settingsFormatOf } from "../../adapter/kit/formats.js";
import { readSettings } from "../../adapter/kit/settings.js";
import type { SettingsFile, SettingsVariant } from "../../adapter/settings-file.js";
import type { Settings } from "../../adapter/transport.js";
import { bomOf, decodeText, intactText } from "../../system/text.js";
import { isPipe, readBytes } from "./small-files.js";

const bomVariants = { "utf-8": "BOM", "utf-16le": "UTF-16LE", "utf-16be": "UTF-16BE" } as const;

type Variant = SettingsVariant | "UTF-16BE";

const remedies: Record<Variant, string> = {
  BOM: "a BOM. Save it as UTF-8 without one",
  "UTF-16LE": "UTF-16. Save it as UTF-8 without a BOM",
  "UTF-16BE": "big-endian UTF-16. Save it as UTF-8 without a BOM",
  comments: "comments. Take them out",
  "trailing commas": "a comma before a closing bracket. Take it out",
};

function variantsIn(path: string, bytes: Uint8Array, text: string): Variant[] {
  const bom = bomOf(bytes);
  const found: Variant[] = bom ? [bomVariants[bom]] : [];
  if (settingsFormatOf(path) !== "jsonc") return found;
  const bare = stripJsonComments(text);
  if (bare !== text) found.push("comments");
  if (stripJsonComments(text, { trailingCommas: true }) !== bare) found.push("trailing commas");
  return found;
}

function checkFile(file: SettingsFile, host: Host, agent: string): void {
  const path = resolve(host.cwd, file.path);
  // What we read from a pipe would be lost to the CLI.
  const bytes = host.exists(path) && !isPipe(path) && readBytes(path);
  if (!bytes) return;
  const saved = decodeText(bytes);
  const text = file.fill?.(saved) ?? saved;
  // However it is saved, a file with no settings has none to lose.
  if (Object.keys(readSettings(host, path, text) ?? {}).length === 0) return;
  if (intactText(bytes) === undefined) throw unreadable(path, "it is not UTF-8 text");
  const takes: readonly Variant[] = file.takes ?? [];
  const foreign = variantsIn(path, bytes, text).find((each) => !takes.includes(each));
  if (foreign) throw unreadable(path, `in this file, ${agent} does not take ${remedies[foreign]}`);
}

/** Fails for a file of settings that the CLI would load and could not parse. */
export function checkSettingsFiles(adapter: Adapter, settings: Settings, host: Host): void {
  for (const file of adapter.settingsFiles?.(settings, host) ?? [])
    checkFile(file, host, adapter.meta.name);
}
