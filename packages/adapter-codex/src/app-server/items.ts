import { contentText } from "@anyagent/core";
import {
  fileChanges,
  mcpCall,
  namedCall,
  patchCall,
  searchCall,
  shellCall,
  type ToolUse,
} from "../tools.js";
import type { Item } from "./messages.js";

// The remaining kind, `completed`, is news of a subagent and no call.
const subagentCalls = new Map([
  ["started", "spawnAgent"],
  ["interacted", "sendMessage"],
  ["interrupted", "interruptAgent"],
]);

/** The tool use that an item stands for, if any. */
export function toolUse(item: Item): ToolUse | undefined {
  switch (item.type) {
    case "commandExecution":
      return { call: shellCall(item.id, item.command, item.cwd), output: item.aggregatedOutput };
    case "fileChange": {
      const changes = item.changes.flatMap(({ path, kind }) =>
        fileChanges(path, kind.type, kind.move_path),
      );
      return { call: patchCall(item.id, changes, item.changes), changes };
    }
    case "mcpToolCall":
      return {
        call: mcpCall(item.id, item.server, item.tool, item.arguments),
        output: item.error?.message ?? contentText(item.result?.content),
      };
    case "collabAgentToolCall":
      return {
        call: namedCall(item.id, item.tool, { prompt: item.prompt }),
        output: JSON.stringify(item.agentsStates),
      };
    case "subAgentActivity": {
      const name = subagentCalls.get(item.kind);
      return name ? { call: namedCall(item.id, name, { agent: item.agentPath }) } : undefined;
    }
    case "imageGeneration":
      return { call: namedCall(item.id, "image_generation", null) };
    case "webSearch":
      return { call: searchCall(item.id, item.query) };
    case "imageView":
      return { call: { ...namedCall(item.id, "view_image", { path: item.path }), name: "read" } };
    default:
      return undefined;
  }
}

export const isModelOutput = (item: Item) =>
  item.type === "agentMessage" || item.type === "reasoning" || toolUse(item) !== undefined;

/** The ids of the threads that a completed call has started. */
export function subagentsStartedBy(item: Item): string[] {
  if (item.type === "subAgentActivity" && item.kind === "started") return [item.agentThreadId];
  const isSpawn = item.type === "collabAgentToolCall" && item.tool === "spawnAgent";
  return isSpawn && item.status === "completed" ? item.receiverThreadIds : [];
}
