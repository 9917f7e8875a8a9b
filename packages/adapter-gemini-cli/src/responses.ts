import { join } from "node:path";
import { findFlag, type Host, isRecord, parseJson, type Settings } from "@anyagent/core";
import { setting, systemFolder, userFolder } from "./config-files.js";

interface Chunk {
  candidates?: {
    finishReason?: string;
    content?: { parts?: { text?: string; thought?: boolean; functionCall?: unknown }[] };
  }[];
}

const keyMethods: unknown[] = [undefined, "gemini-api-key", "vertex-ai", "gateway"];

/**
 * The file for `--record-responses`, the one place where the CLI tells why the model stopped. With
 * a Google sign-in there is none: the flag would hide the account's admin settings from the CLI.
 */
export function responsesFile(settings: Settings, host: Host): string | undefined {
  const methods = [systemFolder(host), userFolder(host), join(host.cwd, ".gemini")].map((folder) =>
    setting(host, folder, ["security", "auth", "selectedType"]),
  );
  const hasOtherSettings =
    host.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || host.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH;
  if (hasOtherSettings || !methods.every((method) => keyMethods.includes(method))) return undefined;
  return findFlag(settings, "--record-responses")
    ? undefined
    : host.tempFile("responses.jsonl", "");
}

/** Why the model stopped the latest of these recorded replies that had this text. */
export function stopReasonIn(recorded: string, text: string): string | undefined {
  for (const line of recorded.split("\n").reverse()) {
    const record = parseJson(line);
    if (!isRecord(record) || !Array.isArray(record.response)) continue;
    const candidates = record.response.flatMap((chunk: Chunk) => chunk.candidates?.[0] ?? []);
    const parts = candidates.flatMap(({ content }) => content?.parts ?? []);
    if (parts.map((part) => (part.thought ? "" : (part.text ?? ""))).join("") !== text) continue;
    if (parts.some(({ functionCall }) => functionCall)) return "tool_use";
    const reason = candidates.find(({ finishReason }) => finishReason)?.finishReason;
    return reason ?? (text ? "incomplete" : undefined);
  }
  return undefined;
}
