import { AnyAgentError, addUsage, type Usage } from "@anyagent/core";
import type { TextStreamPart, ToolSet } from "ai";
import { throwIfAborted } from "../errors.js";
import type { RunnerToolCall } from "../messages.js";
import type { Backend, ModelCall, ModelReply, TurnHooks } from "../model-call.js";
import { redactorFor } from "../secrets.js";
import { apiFailure } from "./api-failure.js";
import type { SdkModel } from "./apis.js";
import { sdkMessages } from "./sdk-messages.js";
import { divertWarnings } from "./sdk-warnings.js";

type Ending = Extract<TextStreamPart<ToolSet>, { type: "finish-step" }>;

function usageOf({ usage, providerMetadata }: Ending): Usage {
  const billed = providerMetadata?.openrouter?.usage as { cost?: number } | undefined;
  return addUsage({
    inputTokens: usage.inputTokens,
    outputTokens: usage.outputTokens,
    cacheReadTokens: usage.inputTokenDetails.cacheReadTokens,
    cacheWriteTokens: usage.inputTokenDetails.cacheWriteTokens,
    reasoningTokens: usage.outputTokenDetails.reasoningTokens,
    costUsd: billed?.cost,
  });
}

/** The AI SDK passes a reply that was cut short for a whole one. */
function wholeReplyUsage(ending: Ending | undefined, text: string): Usage {
  if (!ending || (ending.finishReason === "other" && ending.rawFinishReason === undefined)) {
    throw new AnyAgentError("Parse", "The model's reply stopped before its end.", { raw: text });
  }
  const { finishReason } = ending;
  const usage = usageOf(ending);
  if (!["length", "content-filter", "error"].includes(finishReason)) return usage;
  throw new AnyAgentError("Invocation", `The model's reply was cut short (${finishReason}).`, {
    reason: finishReason === "length" ? "limit" : undefined,
    partial: { text, usage },
  });
}

async function request(model: SdkModel, call: ModelCall, hooks: TurnHooks): Promise<ModelReply> {
  const { streamText, jsonSchema } = await import("ai");
  // With no `execute`, the SDK hands each call back, and makes a single request.
  const tools = call.tools.map(({ name, description, inputSchema }) => [
    name,
    { description, inputSchema: jsonSchema(inputSchema) },
  ]);
  const stream = streamText({
    model: divertWarnings(model, hooks.warn),
    system: call.instructions,
    messages: sdkMessages(call.messages),
    tools: Object.fromEntries(tools) as ToolSet,
    abortSignal: call.signal,
    // Retrying is for middleware to decide.
    maxRetries: 0,
    // By default it also prints each error.
    onError() {},
  });

  let content = "";
  let ending: Ending | undefined;
  const toolCalls: RunnerToolCall[] = [];
  for await (const part of stream.fullStream) {
    if (part.type === "error") throw part.error;
    if (part.type === "finish-step") ending = part;
    if (part.type === "text-delta") content += part.text;
    if (part.type === "text-delta" || part.type === "reasoning-delta")
      hooks.delta(part.type, part.text);
    if (part.type === "tool-call" && !part.providerExecuted) {
      toolCalls.push({ callId: part.toolCallId, name: part.toolName, input: part.input });
    }
  }
  const usage = wholeReplyUsage(ending, content);
  if (toolCalls.length === 0) return { content, usage };
  const { messages } = await stream.response;
  const native = messages.find(({ role }) => role === "assistant")?.content;
  return { content, usage, toolCalls, native };
}

/** A model API, through the AI SDK. */
export function modelApiBackend(modelFor: (id?: string) => SdkModel | Promise<SdkModel>): Backend {
  return async (call, hooks) => {
    try {
      return await request(await modelFor(call.model), call, hooks);
    } catch (error) {
      throwIfAborted(call.signal);
      throw apiFailure(error, redactorFor(call.agent));
    }
  };
}
