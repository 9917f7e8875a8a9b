import { type AgentEvent, AnyAgentError, type RunResult } from "@anyagent/core";
import { inFolder, serveUnchecked } from "@anyagent/tools/internal";
import { CallerTools, serverName } from "./caller-tools.js";
import type { Step } from "./plan.js";

/** How a step ended: with an answer, or with calls for the AI SDK to make. */
export interface Ending extends Pick<RunResult, "usage" | "sessionId"> {
  result?: RunResult;
  calls: CallerTools["calls"];
}

type OnEvent = (event: AgentEvent) => void;

async function runIn(cwd: string, step: Step, signals: AbortSignal[], onEvent: OnEvent) {
  const { agent, prompt, options, tools } = step;
  const caller = new CallerTools();
  const { calls } = caller;
  const server =
    tools.length > 0
      ? await serveUnchecked(tools, (name, input) => caller.receive(name, input))
      : undefined;
  try {
    const run = agent.run(prompt, {
      ...options,
      cwd,
      ...(server && { mcp: { ...options.mcp, [serverName]: server } }),
      signal: AbortSignal.any([...signals, caller.ended]),
    });
    for await (const event of run) if (caller.admits(event)) onEvent(event);
    const result = await run;
    const { usage, sessionId } = result;
    return { usage, sessionId, calls, ...(calls.length === 0 && { result }) };
  } catch (error) {
    const isOurStop = caller.ended.aborted && !signals.some(({ aborted }) => aborted);
    if (!(isOurStop && error instanceof AnyAgentError && error.code === "Aborted")) throw error;
    return { usage: error.partial?.usage, sessionId: error.sessionId, calls };
  } finally {
    caller.close();
    await server?.close();
  }
}

/** Runs the agent for one step. When this settles, its processes and its empty folder are gone. */
export async function runStep(step: Step, onEvent: OnEvent, cancel?: AbortSignal): Promise<Ending> {
  const { options, call } = step;
  const signals = [options.signal, call.abortSignal, cancel].filter((signal) => !!signal);
  try {
    const ending = await inFolder(options.cwd, (cwd) => runIn(cwd, step, signals, onEvent));
    call.abortSignal?.throwIfAborted();
    return ending;
  } catch (error) {
    // The AI SDK knows an abort or a time-out only by the signal's own reason.
    call.abortSignal?.throwIfAborted();
    throw error;
  }
}
