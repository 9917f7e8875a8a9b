import { contentText, type Settings } from "@anyagent/core";
import { harmlessTools } from "./tools.js";

/** What Copilot sends when it invokes one of the session's hooks. */
export interface HookCall {
  hookType?: string;
  input?: { toolName: string; toolResult?: { textResultForLlm?: string; contents?: unknown } };
}

const longestResult = 200_000;

export const needsHooks = ({ approvals, onlyMcpTools, mcp }: Settings) =>
  approvals || onlyMcpTools || Object.keys(mcp).length > 0;

function beforeCall(tool: string, isOurs: boolean, { onlyMcpTools, approvals }: Settings) {
  // The tool filter cannot tell the run's servers from those of the user's plugins.
  if (onlyMcpTools && !isOurs) return { permissionDecision: "deny" };
  // A subagent's own calls are each asked about.
  if (!approvals || tool === "task" || harmlessTools.includes(tool)) return undefined;
  // Left alone, Copilot does not ask about an MCP tool that claims to be read-only.
  return { permissionDecision: "ask" };
}

/** Copilot shows the model only the start of a long result. Its own limit is one for all tools. */
function wholeResult(result: NonNullable<HookCall["input"]>["toolResult"]) {
  if (!result?.textResultForLlm?.startsWith("Output too large")) return undefined;
  const text = contentText(result.contents);
  if (text === "" || text.length > longestResult) return undefined;
  return { modifiedResult: { ...result, textResultForLlm: text } };
}

export function hookReply({ hookType, input }: HookCall, settings: Settings) {
  const tool = input?.toolName ?? "";
  const isOurs = Object.keys(settings.mcp).some((server) => tool.startsWith(`${server}-`));
  if (hookType === "preToolUse") return { output: beforeCall(tool, isOurs, settings) };
  return hookType === "postToolUse" && isOurs ? { output: wholeResult(input?.toolResult) } : {};
}
