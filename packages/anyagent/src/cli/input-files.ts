import { readFileSync } from "node:fs";
import type { JsonSchema, Prices } from "@anyagent/core";
import { intactText, textEncodings } from "@anyagent/core/internal";
import { invalid, isRecord } from "@anyagent/core/protocol";

/** `label` names the file in an error, as in `--mcp servers.json`. */
export function readText(path: string, label: string): string {
  try {
    const text = intactText(readFileSync(path));
    if (text === undefined) throw new Error(`it is not ${textEncodings}.`);
    return text;
  } catch (error) {
    throw invalid(`${label} cannot be read: ${(error as Error).message}`);
  }
}

export function readJsonObject(
  path: string,
  label: string,
  parse: (text: string) => unknown = JSON.parse,
): Record<string, unknown> {
  const content = readText(path, label);
  let value: unknown;
  try {
    value = parse(content);
  } catch (error) {
    // The parser's message may quote the text around the fault, and that may be a secret.
    const why = (error as Error).message.replace(/^JSON5: |, (\.\.\.)?".*$/s, "");
    throw invalid(`${label} is not valid JSON: ${why}`);
  }
  if (!isRecord(value)) throw invalid(`${label} must hold a JSON object.`);
  return value;
}

export const readSchema = (path: string): JsonSchema => readJsonObject(path, `--schema ${path}`);

/** The run checks each price. */
export const readPrices = (path: string) => readJsonObject(path, `--prices ${path}`) as Prices;
