import { basename } from "node:path";
import stripJsonComments from "strip-json-comments";
import { fieldsOf } from "../../protocol/values.js";
import { messageOf } from "../../protocol/wrap.js";
import { loadNow } from "../../system/load-library.js";
import { unreadable } from "./files.js";

// Each parser loads when a file needs it, and `agent.raw` cannot wait for an import.
const json5 = (): typeof import("json5") => loadNow(() => require("json5"));
const toml = (): typeof import("smol-toml") => loadNow(() => require("smol-toml"));
const yaml = (): typeof import("yaml") => loadNow(() => require("yaml"));
const dotenv = (): typeof import("dotenv") => loadNow(() => require("dotenv"));

/** A language in which CLIs keep their settings. `jsonc` is JSON with comments and trailing commas. */
export type SettingsFormat = "jsonc" | "json5" | "toml" | "yaml" | "dotenv";

function dotenvLine([name, value]: [string, unknown]): string {
  const text = String(value);
  const quote = /^[\w./:@+=-]*$/.test(text) ? "" : [..."'\"`"].find((each) => !text.includes(each));
  return `${name}=${quote}${text}${quote}\n`;
}

const toJson = (value: unknown) => JSON.stringify(value, null, 2);

interface Format {
  name: RegExp;
  /** Loads the parser apart from using it, so that a missing library is not taken for a malformed file. */
  parser(): (text: string) => unknown;
  stringify(value: unknown): string;
}

const formats: Record<SettingsFormat, Format> = {
  jsonc: {
    name: /\.jsonc?$/,
    parser: () => (text) => JSON.parse(stripJsonComments(text, { trailingCommas: true })),
    stringify: toJson,
  },
  json5: { name: /\.json5$/, parser: () => json5().parse, stringify: toJson },
  toml: {
    name: /\.toml$/,
    parser() {
      const { parse } = toml();
      return (text) => parse(text, { integersAsBigInt: "asNeeded" });
    },
    stringify: (value) => toml().stringify(value),
  },
  yaml: {
    name: /\.ya?ml$/,
    parser() {
      const { parse } = yaml();
      return (text) => parse(text, { merge: true, logLevel: "error" });
    },
    stringify: (value) => yaml().stringify(value, { lineWidth: 0 }),
  },
  dotenv: {
    name: /^\.env(\.[\w.-]+)?$|\.env$/,
    parser: () => dotenv().parse,
    stringify: (value) => Object.entries(fieldsOf(value)).map(dotenvLine).join(""),
  },
};

/** The format that a file's name stands for, if any. */
export const settingsFormatOf = (path: string) =>
  (Object.keys(formats) as SettingsFormat[]).find((each) =>
    formats[each].name.test(basename(path)),
  );

/** The line at which a parser gave up. Its message is never shown, since that may quote a secret. */
function faultyLine(error: unknown, text: string): unknown {
  const { line, lineNumber, pos } = fieldsOf(error);
  const offset = Array.isArray(pos) ? pos[0] : / at position (\d+)/.exec(messageOf(error))?.[1];
  return line ?? lineNumber ?? (offset && text.slice(0, Number(offset)).split("\n").length);
}

/**
 * The value in a text, or `undefined` if it has none, as when it is all comments. A malformed text is
 * an error that names `path`. Without a path, it too gives `undefined`.
 */
export function parseSettings(
  format: SettingsFormat,
  text: string | undefined,
  path?: string,
): unknown {
  if (text === undefined) return undefined;
  const parse = formats[format].parser();
  try {
    return parse(text);
  } catch (error) {
    const isBlank = format.startsWith("json") && stripJsonComments(text).trim() === "";
    if (isBlank || path === undefined) return undefined;
    const line = faultyLine(error, text);
    const language = format === "jsonc" ? "JSON" : format.toUpperCase();
    throw unreadable(path, `it is not valid ${language}${line ? ` (line ${line})` : ""}`);
  }
}

/** The text of a settings file with this value. */
export const stringifySettings = (format: SettingsFormat, value: unknown): string =>
  formats[format].stringify(value);
