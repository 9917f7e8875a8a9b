import type { Wiring } from "@anyagent/core";
import type { ModelRequest, NativeCall } from "@anyagent/core/adapter";
import type { FixtureResponse } from "@copilotkit/aimock";
import { failureResponse } from "./model-failure.js";
import { apiOf } from "./model-request.js";
import { amendResponses, needsAmending } from "./responses-api.js";
import { type Call, defaultUsage, type Message, type Step } from "./steps.js";

/** A step as aimock takes it, and what must be done to aimock's output. */
export interface Reply {
  response: FixtureResponse;
  chunkSize?: number;
  /** Changes the whole body before it is sent. */
  amend?(body: string): string;
  /** The connection is broken where the body would end. */
  drops?: boolean;
}

// Follows the text of a reply that is to be dropped, in a chunk of its own, to show where to cut.
const dropMark = "␄";

function lacking(tool: string): never {
  throw new Error(`The wiring has no "${tool}" tool.`);
}

/** The files as one patch in OpenAI's `apply_patch` format. */
function patchText(files: Record<string, string>): string {
  const sections = Object.entries(files).map(
    ([path, content]) => `*** Add File: ${path}\n${content.replace(/\n$/, "").replace(/^/gm, "+")}`,
  );
  return ["*** Begin Patch", ...sections, "*** End Patch"].join("\n");
}

function callsFor(step: Step | Call, wiring: Wiring, request: ModelRequest): NativeCall[] {
  const { tools } = wiring;
  if ("calls" in step) return step.calls.flatMap((call) => callsFor(call, wiring, request));
  if ("shell" in step) return [tools.shell(step.shell, request)];
  if ("write" in step) return [tools.write(step.write.path, step.write.content)];
  if ("read" in step) return [tools.read(step.read, request)];
  if ("json" in step) return [tools.answer?.(step.json, request) ?? []].flat();
  if ("patch" in step) return [tools.patch?.(patchText(step.patch)) ?? lacking("patch")];
  if ("subagent" in step) return [tools.subagent?.(step.subagent) ?? lacking("subagent")];
  if ("todos" in step) return [tools.todos?.(step.todos) ?? lacking("todos")];
  if ("question" in step) {
    const { question, options, multiple = false } = step;
    return [tools.question?.({ question, options, multiple }) ?? lacking("question")];
  }
  if ("edit" in step) {
    return [tools.edit?.(step.edit.path, step.edit.from, step.edit.to) ?? lacking("edit")];
  }
  if (!("tool" in step)) return [];
  const { name, input = {}, server } = step.tool;
  if (server === undefined) return [{ ...step.tool, input }];
  return [tools.mcp?.(server, name, input) ?? lacking("mcp")];
}

function messagesFor(step: Step, calls: NativeCall[]): Message[] {
  if ("messages" in step) return step.messages;
  if ("summary" in step) return [{ say: step.summary }];
  if (calls.length > 0) return step.say ? [{ say: step.say }] : [];
  return [{ say: "json" in step ? JSON.stringify(step.json) : (step.say ?? "") }];
}

function contentOf(messages: Message[], calls: NativeCall[]) {
  const toolCalls = calls.map(({ name, input }) => ({
    name,
    arguments: typeof input === "string" ? input : JSON.stringify(input),
  }));
  if (messages.length > 1) {
    return { blocks: messages.map(({ say }) => ({ type: "text" as const, text: say })) };
  }
  const content = messages[0]?.say;
  if (calls.length === 0) return { content: content ?? "" };
  return { toolCalls, ...(content && { content }) };
}

function droppedReply(text: string, reasoning: string | undefined): Reply {
  return {
    response: { content: text + dropMark, reasoning },
    chunkSize: Math.max(1, text.length),
    amend: (body) => body.slice(0, body.lastIndexOf("\n\n", body.indexOf(dropMark)) + 2),
    drops: true,
  };
}

export function replyFor(step: Step, wiring: Wiring, request: ModelRequest): Reply {
  const api = apiOf(request);
  if ("fail" in step) return { response: failureResponse(step, api) };
  const { stop, think: reasoning } = step;
  const calls = callsFor(step, wiring, request);
  const messages = messagesFor(step, calls);
  if (stop === "drop") return droppedReply(messages.map(({ say }) => say).join(""), reasoning);

  const { inputTokens: input, outputTokens: output } = step.usage ?? defaultUsage;
  // Each API reads its own names.
  const usage = {
    ...{ prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
    ...{ promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output },
  };
  const filtered = api === "anthropic" ? "refusal" : "content_filter";
  const finishReason = stop === "filter" ? filtered : stop;
  const response = { usage, reasoning, finishReason, ...contentOf(messages, calls) };
  const extras = { calls, messages, stop };
  const isAmended = api === "responses" && needsAmending(extras);
  return { response, amend: isAmended ? (body) => amendResponses(body, extras) : undefined };
}
