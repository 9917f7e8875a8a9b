import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AnyAgentError, type CodingAgent, type RunOptions } from "@anyagent/core";
import type { Backend, BackendCall, ModelReply, TurnHooks } from "../backend.js";
import type { Message } from "../messages.js";
import { lendTools } from "./lend-tools.js";

/** The session is the only history, so each run is new and is told all of it. */
function promptFor(messages: readonly Message[]): string {
  const latest = messages.at(-1)?.content ?? "";
  if (messages.length <= 1) return latest;
  // As JSON, no message can pass itself off as another speaker's.
  const earlier = messages.slice(0, -1).map((message) => JSON.stringify(message));
  return [
    "The conversation so far, one JSON message a line:",
    ...earlier,
    "\nReply to the user's new message:",
    latest,
  ].join("\n");
}

async function ask(
  agent: CodingAgent,
  options: RunOptions,
  call: BackendCall,
  hooks: TurnHooks,
): Promise<ModelReply> {
  const tools = await lendTools(call, hooks);
  try {
    // Such an agent may run tools without saying so.
    if (!agent.supports("streaming")) hooks.markActed();
    const run = agent.run(promptFor(call.messages), {
      ...options,
      model: call.model,
      systemPrompt: call.instructions,
      mcp: { ...options.mcp, ...tools.mcp },
      signal: AbortSignal.any([call.signal, tools.overLimit]),
      keepEvents: false,
    });
    for await (const event of run) {
      if (event.type === "text-delta" || event.type === "reasoning-delta")
        hooks.delta(event.type, event.text);
      if (event.type === "text-discard") hooks.discard(event.text.length);
      if (event.type === "warning") hooks.warn(event.message);
      if (event.type === "tool-call") hooks.markActed();
    }
    const { text, usage } = await run;
    return { content: text, usage };
  } catch (error) {
    if (!tools.overLimit.aborted) throw error;
    throw Object.assign(tools.overLimit.reason, { partial: (error as AnyAgentError).partial });
  } finally {
    await tools.close();
  }
}

async function inEmptyFolder<T>(work: (cwd: string) => Promise<T>): Promise<T> {
  const cwd = await mkdtemp(join(tmpdir(), "anyagent-runner-"));
  try {
    return await work(cwd);
  } finally {
    await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** A coding agent, held to an empty folder and the Agent's tools unless `given` allows more. */
export function codingAgentBackend(agent: CodingAgent, given: RunOptions): Backend {
  const { onlyMcpTools = !given.readOnly } = given;
  const canBeHeld = agent.supports("onlyMcpTools");
  if (onlyMcpTools && !canBeHeld) {
    const message = `${agent.adapter.meta.id} cannot be held to the Agent's own tools (capability onlyMcpTools). To let it use its shell and files, give the Agent codingAgent: { onlyMcpTools: false }.`;
    throw new AnyAgentError("UnsupportedCapability", message);
  }
  // A correction must not do the work a second time.
  const forCorrection = canBeHeld && !given.readOnly ? { onlyMcpTools: true, mcp: {} } : {};
  return (call, hooks) => {
    const options = { ...given, onlyMcpTools, ...(call.isCorrection && forCorrection) };
    const askIn = (cwd: string) => ask(agent, { ...options, cwd }, call, hooks);
    return given.cwd === undefined ? inEmptyFolder(askIn) : askIn(given.cwd);
  };
}
