import { randomUUID } from "node:crypto";
import type { LanguageModelV4StreamPart } from "@ai-sdk/provider";
import { type AgentEvent, AnyAgentError, type ToolCall } from "@anyagent/core";
import { asAnyAgentError } from "@anyagent/core/protocol";
import { Blocks } from "../blocks.js";
import { callMetadata, metadata, unfinishedCall } from "../metadata.js";
import { isCallersTool } from "./caller-tools.js";
import type { Step } from "./plan.js";
import type { Ending } from "./run-step.js";
import { SentText } from "./sent-text.js";
import { sdkUsage } from "./usage.js";

type Finish = Extract<LanguageModelV4StreamPart, { type: "finish" }>;

/** The start of a growing value's JSON, without an end that more text could change. */
const settledJson = (value: unknown) =>
  JSON.stringify(value)
    .replace(/[\]}]+$/, "")
    .replace(/"$|[-+\d.e]+$/, "")
    .replace(/\\u[\da-f]{0,4}$/, "");

/** Turns one step's events into the parts of a model's stream. */
export class PartWriter {
  /** The agent's own, such as those about its retries. */
  readonly warnings: string[] = [];
  readonly #blocks: Blocks;
  readonly #text: SentText;
  readonly #open = new Map<string, ToolCall>();
  /** Some CLIs number their calls from zero in each run, and the AI SDK wants ids to be unique. */
  readonly #ids = new Map<string, string>();

  constructor(
    private readonly step: Step,
    private readonly write: (part: LanguageModelV4StreamPart) => void,
  ) {
    this.#blocks = new Blocks(write);
    this.#text = new SentText((delta) => this.#blocks.add("text", delta), !step.options.schema);
  }

  take(event: AgentEvent): void {
    // With a schema, the AI SDK parses all of a step's text, so that can hold no narration.
    const isProse = !this.step.options.schema;
    switch (event.type) {
      case "text-delta":
        if (isProse) this.#text.add(event.text);
        break;
      case "text-discard":
        if (isProse) this.#text.withdraw(event.text.length);
        break;
      case "json-partial":
        if (!isProse) this.#text.replace(settledJson(event.value));
        break;
      case "reasoning-delta":
        this.#blocks.add("reasoning", event.text);
        break;
      case "session":
        this.write({ type: "response-metadata", id: event.sessionId, modelId: event.model });
        break;
      case "warning":
        this.warnings.push(event.message);
        break;
      case "check":
        if (event.passed) break;
        // The AI SDK joins a step's texts with nothing between them.
        if (isProse) this.#text.add("\n\n");
        this.#blocks.end();
        this.#ids.clear();
        break;
      case "tool-call":
        this.#open.set(event.callId, event);
        if (!this.#isCallers(event)) this.#announce(event);
        break;
      case "tool-result":
        this.#onResult(event);
    }
  }

  /** Writes what is left, and gives the last part. */
  finish({ result, calls, usage, sessionId }: Ending): Finish {
    const json = result && this.step.options.schema ? JSON.stringify(result.json) : undefined;
    if (json !== undefined) this.#text.replace(json);
    if (!this.#text.isTrue) {
      const message =
        "The agent withdrew text that had already been streamed, as it does after a dropped connection. Its final answer, if it gave one, is in partial.text.";
      const partial = { text: json ?? result?.text ?? "", usage };
      throw new AnyAgentError("Parse", message, { partial, sessionId });
    }
    this.#closeAll();
    for (const { name: toolName, input } of calls) {
      const toolCallId = randomUUID();
      this.write({ type: "tool-call", toolCallId, toolName, input: JSON.stringify(input) });
    }
    return {
      type: "finish",
      finishReason: { unified: result ? "stop" : "tool-calls", raw: undefined },
      usage: sdkUsage(usage),
      providerMetadata: metadata({
        answer: result?.text,
        agent: result?.agent,
        sessionId,
        costUsd: usage?.costUsd,
        warnings: this.warnings,
      }),
    };
  }

  /** The last part of a step that failed, with what it had used by then. */
  failure(error: unknown): Finish {
    this.#closeAll();
    const { reason, partial } = asAnyAgentError(error);
    const finishReason = { unified: "error", raw: reason } as const;
    return { type: "finish", finishReason, usage: sdkUsage(partial?.usage) };
  }

  #isCallers(call: ToolCall): boolean {
    return isCallersTool(call, this.step.tools);
  }

  #closeAll(): void {
    this.#blocks.end();
    for (const call of this.#open.values()) {
      if (!this.#isCallers(call)) this.#report(call, unfinishedCall, true);
    }
  }

  #onResult({ callId, output, isError }: Extract<AgentEvent, { type: "tool-result" }>): void {
    const call = this.#open.get(callId);
    this.#open.delete(callId);
    if (!call || (this.#isCallers(call) && !isError)) return;
    // The agent refused this call to a caller's tool, so the AI SDK will not see it otherwise.
    if (this.#isCallers(call)) this.#announce(call);
    this.#report(call, output, isError);
  }

  #announce(call: ToolCall): void {
    this.#blocks.end();
    const parentCallId = call.parentCallId && this.#idOf(call.parentCallId);
    this.write({
      type: "tool-call",
      ...this.#identify(call),
      input: JSON.stringify(call.input),
      providerExecuted: true,
      providerMetadata: callMetadata({ ...call, parentCallId }),
    });
  }

  #report(call: ToolCall, result: string, isError: boolean): void {
    this.write({ type: "tool-result", ...this.#identify(call), result, isError });
  }

  #identify({ callId, name }: ToolCall) {
    // The AI SDK would check the input against the schema of the caller's tool of that name.
    const isTaken = this.step.call.tools?.some((tool) => tool.name === name);
    const toolName = isTaken ? `agent_${name}` : name;
    return { toolCallId: this.#idOf(callId), toolName, dynamic: true };
  }

  #idOf(callId: string): string {
    const id = this.#ids.get(callId) ?? randomUUID();
    this.#ids.set(callId, id);
    return id;
  }
}
