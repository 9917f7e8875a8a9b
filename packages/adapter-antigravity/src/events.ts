import { type AdapterEvent, addUsage, type Parser, type Usage } from "@anyagent/core/adapter";
import { failureIn } from "./failures.js";
import { toolCall } from "./tools.js";

interface Step {
  step_index: number;
  state: "ACTIVE" | "DONE" | "ERROR";
  step_type: string;
  text_delta?: string;
  tool_name?: string;
  tool_info?: {
    parameters?: Record<string, unknown>;
    output?: string;
    error?: { message: string };
  };
  usage?: {
    input_tokens: number;
    output_tokens: number;
    thinking_tokens?: number;
    cache_read_tokens?: number;
  };
}

interface Result {
  status: string;
  error?: string;
  finished_reason?: string;
  structured_output?: unknown;
  denied_actions?: { action: string; display_name: string }[];
}

type Line =
  | { event: "init"; conversation_id: string; init: { model?: string } }
  | { event: "step_update"; step_update: Step }
  | { event: "result"; result: Result };

export function parser(): Parser<Line> {
  const announced = new Set<string>();
  // By step, since the result's usage covers the whole conversation.
  const usage = new Map<number, Usage>();
  let speakingStep: number | undefined;
  let errorReport = "";

  function* tool({
    step_index,
    state,
    tool_name: nativeName = "tool",
    tool_info,
  }: Step): Generator<AdapterEvent> {
    const callId = String(step_index);
    const { parameters = {}, output = "", error } = tool_info ?? {};
    if (!announced.has(callId))
      yield { type: "tool-call", ...toolCall(callId, nativeName, parameters) };
    announced.add(callId);
    if (state === "ACTIVE") return;
    yield {
      type: "tool-result",
      callId,
      output: error?.message ?? output,
      isError: state === "ERROR",
    };
  }

  function* response({ step_index, state, text_delta: text }: Step): Generator<AdapterEvent> {
    // A step that never became DONE was abandoned.
    if (step_index !== speakingStep) yield { type: "message-discard" };
    speakingStep = step_index;
    if (text) yield { type: "text-delta", text };
    if (state === "DONE") yield { type: "message-end" };
    if (state === "ERROR") yield { type: "message-discard" };
  }

  function* update(step: Step): Generator<AdapterEvent> {
    const { step_index, step_type } = step;
    if (step_type === "tool" || step_type === "subagent") yield* tool(step);
    if (step_type === "agent_response") yield* response(step);
    if (!step.usage) return;
    const { input_tokens, output_tokens, thinking_tokens, cache_read_tokens } = step.usage;
    usage.set(step_index, {
      inputTokens: input_tokens + (cache_read_tokens ?? 0),
      outputTokens: output_tokens,
      reasoningTokens: thinking_tokens,
      cacheReadTokens: cache_read_tokens,
    });
    yield { type: "usage", usage: addUsage(...usage.values()) };
  }

  function* ending(result: Result): Generator<AdapterEvent> {
    for (const [n, { action, display_name }] of (result.denied_actions ?? []).entries()) {
      const name = action === "command" ? "bash" : action;
      yield { type: "denied", callId: `denied-${n}`, name, nativeName: display_name, input: {} };
    }
    const { status, finished_reason: cutShort, error } = result;
    if (status === "SUCCESS" && !/print_timeout|interrupted|error/.test(cutShort ?? "")) {
      const stopReason = cutShort || "stop";
      return yield { type: "done", stopReason, json: result.structured_output, raw: result };
    }
    const account = `${error || `The turn ended early (${cutShort ?? status}).`} ${errorReport}`;
    yield { type: "failed", ...failureIn(account), raw: result };
  }

  return {
    message(line) {
      if (line.event === "step_update") return update(line.step_update);
      if (line.event === "result") return ending(line.result);
      if (line.event !== "init") return [];
      return [{ type: "session", sessionId: line.conversation_id, model: line.init.model }];
    },
    *stderr(line) {
      if (line.startsWith("AGY_ERROR:")) errorReport = line;
      // After these it would wait a minute for a login, start afresh, or call cut-off text a success.
      const stop =
        /Authentication required|^warning: conversation .* not found|^\[agy\] print timeout/;
      const [mark] = stop.exec(line) ?? [];
      if (mark)
        yield { type: "failed", ...failureIn(mark), stillRunning: true, evenAfterDone: true };
    },
    exit: () => (errorReport ? [{ type: "failed", ...failureIn(errorReport) }] : []),
  };
}
