import type { JsonSchema, Schema } from "@anyagent/core";
import { serveTools, type ToolServer } from "../serve.js";
import type { PreparedTool, Tool } from "../tool.js";

const longestTimeoutMs = 2 ** 31 - 1;

const unchecked = (schema: JsonSchema): Schema => ({
  "~standard": {
    version: 1,
    vendor: "anyagent",
    validate: (value: unknown) => ({ value }),
    jsonSchema: { input: () => schema },
  },
});

/** Shows tools to an agent, and passes each call on: checking its input and its time is for `use`. */
export function serveUnchecked(
  tools: readonly Omit<PreparedTool, "call">[],
  use: (name: string, input: unknown, signal: AbortSignal) => Promise<string>,
): Promise<ToolServer> {
  const served = tools.map(({ name, description, inputSchema }): [string, Tool] => [
    name,
    {
      description,
      input: unchecked(inputSchema),
      execute: (input, { signal }) => use(name, input, signal),
      timeoutMs: longestTimeoutMs,
    },
  ]);
  return serveTools(Object.fromEntries(served));
}
