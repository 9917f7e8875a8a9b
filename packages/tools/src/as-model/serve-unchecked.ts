import type { JsonSchema, Schema } from "@anyagent/core";
import { servePrepared, type ToolServer } from "../serve.js";
import { type PreparedTool, prepare } from "../tool.js";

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
export async function serveUnchecked(
  tools: readonly Omit<PreparedTool, "call">[],
  use: (name: string, input: unknown, signal: AbortSignal) => Promise<string>,
): Promise<ToolServer> {
  const prepared = tools.map(({ name, description, inputSchema }) =>
    prepare(name, {
      description,
      input: unchecked(inputSchema),
      execute: (input, { signal }) => use(name, input, signal),
      timeoutMs: longestTimeoutMs,
    }),
  );
  return servePrepared(await Promise.all(prepared));
}
