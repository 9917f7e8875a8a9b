import type { JsonSchema, McpServer, Schema } from "@anyagent/core";
import { serveTools, type Tool } from "@anyagent/tools";
import type { BackendCall, TurnHooks } from "../backend.js";

const longestTimeoutMs = 2 ** 31 - 1;

interface LentTools {
  mcp: Record<string, McpServer>;
  /** Fires, with the error as its reason, when the agent asks for more calls than it may have. */
  overLimit: AbortSignal;
  close(): Promise<void>;
}

/** Shows the schema and lets all input through: the turn checks it, as it does for an API. */
const unchecked = (schema: JsonSchema): Schema => ({
  "~standard": {
    version: 1,
    vendor: "anyagent",
    validate: (value: unknown) => ({ value }),
    jsonSchema: { input: () => schema },
  },
});

/** Serves a call's tools over MCP, for one run of a coding agent. */
export async function lendTools({ tools }: BackendCall, hooks: TurnHooks): Promise<LentTools> {
  const limit = new AbortController();
  const closing = new AbortController();
  const uses: Promise<unknown>[] = [];

  const lent = tools.map(({ name, description, inputSchema }): [string, Tool] => {
    const execute: Tool["execute"] = async (input, { signal }) => {
      const use = hooks.useTool(name, input, AbortSignal.any([signal, closing.signal]));
      uses.push(use.catch((error: unknown) => limit.abort(error)));
      const { output, isError } = await use;
      if (isError) throw new Error(output);
      return output;
    };
    // The tool's own time limit applies inside.
    return [
      name,
      { description, input: unchecked(inputSchema), execute, timeoutMs: longestTimeoutMs },
    ];
  });
  const server = lent.length > 0 ? await serveTools(Object.fromEntries(lent)) : undefined;
  return {
    mcp: server ? { runner: server } : {},
    overLimit: limit.signal,
    async close() {
      closing.abort();
      await Promise.all([server?.close(), ...uses]);
    },
  };
}
