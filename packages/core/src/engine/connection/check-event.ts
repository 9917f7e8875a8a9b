import type { AdapterEvent } from "../../protocol/events.js";
import { isRecord } from "../../protocol/values.js";

const isString = (value: unknown) => typeof value === "string";
const isOptionalString = (value: unknown) => value === undefined || isString(value);
const isFigure = (value: unknown) =>
  value === undefined || (Number.isFinite(value) && Number(value) >= 0);
const isUsage = (value: unknown) => isRecord(value) && Object.values(value).every(isFigure);
const kinds = ["added", "modified", "deleted"];

function isWellFormed(event: AdapterEvent): boolean {
  switch (event.type) {
    case "text-delta":
    case "reasoning-delta":
    case "json-delta":
    case "steer":
      return isString(event.text);
    case "tool-output":
      return isString(event.callId) && isString(event.text);
    case "plan":
      return event.items.every(({ text, status }) => isString(text) && isString(status));
    case "context":
      return [event.usedTokens, event.maxTokens].every((n) => n !== undefined && isFigure(n));
    case "session":
      return isString(event.sessionId) && event.sessionId !== "" && isOptionalString(event.model);
    case "tool-call":
    case "denied":
      return [event.callId, event.name, event.nativeName].every(isString) && isRecord(event.input);
    case "tool-result":
      return (
        isString(event.callId) &&
        isString(event.output) &&
        typeof event.isError === "boolean" &&
        (event.changes ?? []).every(({ path, kind }) => isString(path) && kinds.includes(kind))
      );
    case "usage":
      return (
        isUsage(event.usage) &&
        (event.byModel ?? []).every(
          ({ model, ...part }) => isOptionalString(model) && isUsage(part),
        )
      );
    case "message-end":
      return isOptionalString(event.stopReason);
    case "message-discard":
    case "model-request":
    case "compaction":
      return true;
    case "mcp-failed":
      return isString(event.server) && isOptionalString(event.message);
    case "approval-missing":
      return isString(event.guard) && isOptionalString(event.nativeName);
    case "warning":
    case "retry":
    case "failed":
      return isString(event.message);
    case "done":
      return isOptionalString(event.text) && isOptionalString(event.stopReason);
    default:
      return false;
  }
}

/** An adapter's types only describe what a CLI should print. This checks what it did print. */
export function checkEvent(event: AdapterEvent): void {
  if (!isWellFormed(event)) throw new TypeError(`a "${event.type}" event lacks a field`);
}
