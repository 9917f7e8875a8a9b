import { join } from "node:path";
import type { AcpToolCall } from "@anyagent/acp";
import { type Host, readSettings, valueAt } from "@anyagent/core/adapter";
import { configFolder } from "./settings.js";

/** The user's own lists of tools in `permission.yaml`. goose ignores them in its `auto` mode. */
export interface Rules {
  allowed: string[];
  asked: string[];
  forbidden: string[];
}

export const noRules: Rules = { allowed: [], asked: [], forbidden: [] };

export const rulesFile = (host: Host) => join(configFolder(host), "permission.yaml");

export function readRules(host: Host): Rules {
  const file = readSettings(host, rulesFile(host));
  const list = (name: string) => [valueAt(file, "user", name) ?? []].flat().map(String);
  return {
    allowed: list("always_allow"),
    asked: list("ask_before"),
    forbidden: list("never_allow"),
  };
}

export const holdsBack = ({ asked, forbidden }: Rules) => asked.length + forbidden.length > 0;

/** The guard of the user's that made goose ask about a call, if it was not merely the mode. */
export function guardBehind(tool: string, { content }: AcpToolCall, { asked }: Rules) {
  if (asked.includes(tool)) return "the ask_before list in permission.yaml";
  // Only an inspector, such as the scanner for prompt injection, gives a reason for its question.
  return content?.length ? "goose's security check" : undefined;
}

export const isDeclined = (output: string) =>
  output.startsWith("The user has declined to run this tool.");

export const isRefusal = (output: string) =>
  isDeclined(output) || /^Tool call (denied by|blocked because) policy hook/.test(output);
