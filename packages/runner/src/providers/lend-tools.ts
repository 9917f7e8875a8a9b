import type { McpServer } from "@anyagent/core";
import { serveUnchecked } from "@anyagent/tools/internal";
import type { BackendCall, TurnHooks } from "../backend.js";

interface LentTools {
  mcp: Record<string, McpServer>;
  /** Fires, with the error as its reason, when the agent asks for more calls than it may have. */
  overLimit: AbortSignal;
  close(): Promise<void>;
}

/** Serves a call's tools over MCP, for one run of a coding agent. */
export async function lendTools({ tools }: BackendCall, hooks: TurnHooks): Promise<LentTools> {
  const limit = new AbortController();
  const closing = new AbortController();
  const uses: Promise<unknown>[] = [];

  // The turn checks the input and keeps the tool's time limit, as it does for an API.
  async function execute(name: string, input: unknown, signal: AbortSignal) {
    const use = hooks.useTool(name, input, AbortSignal.any([signal, closing.signal]));
    uses.push(use.catch((error: unknown) => limit.abort(error)));
    const { output, isError } = await use;
    if (isError) throw new Error(output);
    return output;
  }
  const server = tools.length > 0 ? await serveUnchecked(tools, execute) : undefined;
  return {
    mcp: server ? { runner: server } : {},
    overLimit: limit.signal,
    async close() {
      closing.abort();
      await Promise.all([server?.close(), ...uses]);
    },
  };
}
