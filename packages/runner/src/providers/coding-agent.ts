import type { AnyAgentError, CodingAgent, RunOptions } from "@anyagent/core";
import { ephemeralIfAble } from "@anyagent/core/internal";
import { refuseResponder } from "@anyagent/core/protocol";
import { inFolder, isHeldToTools, replayPrompt } from "@anyagent/tools/internal";
import type { Backend, BackendCall, ModelReply, TurnHooks } from "../backend.js";
import { lendTools } from "./lend-tools.js";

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
    const run = agent.run(replayPrompt(call.messages), {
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

/** A coding agent, held to an empty folder and the Agent's tools unless `given` allows more. */
export function codingAgentBackend(agent: CodingAgent, given: RunOptions): Backend {
  refuseResponder({ ...agent.defaults, ...given }, "a Runner");
  const onlyMcpTools = isHeldToTools(agent, given, {
    tools: "the Agent's own tools",
    optOut: "give the Agent codingAgent: { onlyMcpTools: false }",
  });
  const canBeHeld = agent.supports("onlyMcpTools");
  // A correction must not do the work a second time.
  const forCorrection = canBeHeld && !given.readOnly ? { onlyMcpTools: true, mcp: {} } : {};
  const ephemeral = ephemeralIfAble(agent, given);
  return (call, hooks) => {
    const options = { ...given, onlyMcpTools, ephemeral, ...(call.isCorrection && forCorrection) };
    return inFolder(given.cwd, (cwd) => ask(agent, { ...options, cwd }, call, hooks));
  };
}
