import { readFileSync } from "node:fs";
import type { JsonSchema, McpServer } from "@anyagent/core";
import { invalid, isRecord } from "@anyagent/core/internal";

function readJsonObject(path: string, flag: string): Record<string, unknown> {
  let content: string;
  try {
    content = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw invalid(`${flag} ${path} cannot be read as UTF-8 text: ${(error as Error).message}`);
  }
  let value: unknown;
  try {
    value = JSON.parse(content);
  } catch (error) {
    // The parser's message may quote the text around the fault, and that may be a secret.
    const why = (error as Error).message.replace(/, (\.\.\.)?".*$/s, "");
    throw invalid(`${flag} ${path} is not valid JSON: ${why}`);
  }
  if (!isRecord(value)) throw invalid(`${flag} ${path} must hold a JSON object.`);
  return value;
}

export const readSchema = (path: string): JsonSchema => readJsonObject(path, "--schema");

const transports: unknown[] = [undefined, "stdio", "http", "streamable-http"];

/** Reads the usual `{"mcpServers": {...}}` form. Core checks each server's fields. */
export function readMcpServers(path: string): Record<string, McpServer> {
  const { mcpServers } = readJsonObject(path, "--mcp");
  if (!isRecord(mcpServers)) throw invalid(`--mcp ${path} must hold {"mcpServers": {...}}.`);
  const servers = Object.entries(mcpServers).flatMap(([name, entry]) => {
    if (!isRecord(entry)) return [[name, entry]];
    const { type, disabled, ...server } = entry;
    if (!transports.includes(type)) {
      throw invalid(
        `--mcp ${path}: "${name}" has type ${JSON.stringify(type)}. Use stdio or http.`,
      );
    }
    return disabled === true ? [] : [[name, server]];
  });
  return Object.fromEntries(servers);
}
