import type { ModelRequest, NativeCall, Wiring } from "@anyagent/core";
import type { FixtureResponse } from "@copilotkit/aimock";
import { defaultUsage, type Step } from "./steps.js";

const errorTypes: Record<number, string> = {
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  429: "rate_limit_error",
};

function lacking(tool: string): never {
  throw new Error(`The wiring has no "${tool}" tool.`);
}

function callFor(step: Step, { tools }: Wiring, request: ModelRequest): NativeCall | undefined {
  if ("shell" in step) return tools.shell(step.shell);
  if ("write" in step) return tools.write(step.write.path, step.write.content);
  if ("read" in step) return tools.read(step.read, request);
  if ("json" in step) return tools.answer?.(step.json, request);
  if ("subagent" in step) return tools.subagent?.(step.subagent) ?? lacking("subagent");
  if ("edit" in step) {
    return tools.edit?.(step.edit.path, step.edit.from, step.edit.to) ?? lacking("edit");
  }
  if (!("tool" in step)) return undefined;
  const { name, input = {}, server } = step.tool;
  return server === undefined
    ? { name, input }
    : (tools.mcp?.(server, name, input) ?? lacking("mcp"));
}

/** A step as aimock takes it, and the call in it. */
export function replyFor(
  step: Step,
  wiring: Wiring,
  request: ModelRequest,
): { response: FixtureResponse; call?: NativeCall } {
  if ("fail" in step) {
    const { fail: status, message = `Scripted failure ${status}`, retryAfterSeconds } = step;
    const type = errorTypes[status] ?? (status < 500 ? "invalid_request_error" : "api_error");
    return { response: { status, error: { message, type }, retryAfter: retryAfterSeconds } };
  }
  const { inputTokens: input, outputTokens: output } = step.usage ?? defaultUsage;
  // Each API reads its own names.
  const usage = {
    ...{ prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
    ...{ promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output },
  };
  const common = { usage, reasoning: step.think };
  const call = callFor(step, wiring, request);
  if (!call) {
    const content = "json" in step ? JSON.stringify(step.json) : (step.say ?? "");
    return { response: { ...common, content } };
  }
  const args = typeof call.input === "string" ? call.input : JSON.stringify(call.input);
  const toolCalls = [{ name: call.name, arguments: args }];
  return { response: { ...common, toolCalls, ...(step.say && { content: step.say }) }, call };
}
