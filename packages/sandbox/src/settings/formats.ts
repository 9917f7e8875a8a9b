import { createRequire } from "node:module";
import { basename } from "node:path";
import { fieldsOf, parseJson, type SettingsFormats } from "@anyagent/core/adapter";
import { orUndefined } from "@anyagent/core/internal";

// Each parser loads when a file needs it, and `agent.raw` cannot wait for an import.
const load = (name: string): unknown => createRequire(import.meta.url)(name);
const json5 = () => load("json5") as typeof import("json5");
const toml = () => load("smol-toml") as typeof import("smol-toml");
const yaml = () => load("yaml") as typeof import("yaml");
const dotenv = () => load("dotenv") as typeof import("dotenv");

function dotenvLine([name, value]: [string, unknown]): string {
  const text = String(value);
  const quote = /^[\w./:@+=-]*$/.test(text) ? "" : [..."'\"`"].find((each) => !text.includes(each));
  return `${name}=${quote}${text}${quote}\n`;
}

interface Format {
  name: RegExp;
  parse(text: string): unknown;
  stringify(value: unknown): string;
}

const dotenvName = /^\.env(\.[\w.-]+)?$|\.env$/;

const known: Format[] = [
  {
    name: /\.json[c5]?$/,
    parse: (text) => parseJson(text) ?? json5().parse(text),
    stringify: (value) => JSON.stringify(value, null, 2),
  },
  {
    name: /\.toml$/,
    parse: (text) => toml().parse(text, { integersAsBigInt: "asNeeded" }),
    stringify: (value) => toml().stringify(value),
  },
  {
    name: /\.ya?ml$/,
    parse: (text) => yaml().parse(text, { merge: true, logLevel: "error" }),
    stringify: (value) => yaml().stringify(value, { lineWidth: 0 }),
  },
  {
    name: dotenvName,
    parse: (text) => dotenv().parse(text),
    stringify: (value) => Object.entries(fieldsOf(value)).map(dotenvLine).join(""),
  },
];

const formatOf = (path: string) => known.find(({ name }) => name.test(basename(path)));

export const isStructured = (path: string) => formatOf(path) !== undefined;

/** Whether a file's entries are all variables. */
export const holdsVariables = (path: string) =>
  dotenvName.test(basename(path)) || /^secrets\./.test(basename(path));

/** In a folder of settings or of code, these are where people put keys. */
export const mayHoldKeys = (path: string) =>
  holdsVariables(path) ||
  (isStructured(path) &&
    /mcp|settings|config\.|extension|hooks|secret|credential/i.test(
      path.split("/").slice(-2).join("/"),
    ) &&
    !/[tj]sconfig/.test(basename(path)));

export const formats: SettingsFormats = {
  parse: (path, text) =>
    text === undefined ? undefined : orUndefined(() => formatOf(path)?.parse(text)),
  stringify: (path, value) => formatOf(path)?.stringify(value) ?? String(value),
};
