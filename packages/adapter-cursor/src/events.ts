import {
  type AdapterEvent,
  contentText,
  defineFailures,
  type Parser,
  reasonForFailure,
  type Settings,
  withCacheInInput,
} from "@anyagent/core/adapter";
import { type ToolLine, toolEvents } from "./tools.js";

interface TextLine {
  type: "assistant";
  message: { content: unknown };
  timestamp_ms?: number;
  model_call_id?: string;
}

interface ResultLine {
  type: "result";
  subtype: string;
  is_error?: boolean;
  result?: string;
  usage?: {
    inputTokens: number;
    outputTokens: number;
    cacheReadTokens?: number;
    cacheWriteTokens?: number;
  };
}

type Line =
  | { type: "system"; subtype: string; session_id: string; model?: string }
  | { type: "thinking"; subtype: string; text: string }
  | { type: "retry" | "interaction_query" }
  | TextLine
  | ToolLine
  | ResultLine;

export const failure = defineFailures({
  auth: /Authentication required|API key is invalid/,
  "model-not-found": /Cannot use this model|Named models unavailable/,
  "rate-limit": /hit your usage limit/,
});

function* ending(line: ResultLine): Generator<AdapterEvent> {
  if (line.usage) {
    const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = line.usage;
    yield {
      type: "usage",
      usage: withCacheInInput({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }),
    };
  }
  // `result` glues the narration to the answer, so core assembles the answer from the segments.
  if (line.subtype === "success" && !line.is_error)
    yield { type: "done", stopReason: "stop", raw: line };
  else yield { type: "failed", message: line.result ?? line.subtype, raw: line };
}

export function parser({ model }: Settings): Parser<Line> {
  const started = new Set<string>();
  /** The deltas of the stretch of text in progress, which Cursor repeats whole at its end. */
  let segment = "";
  /** A delta equal to the segment so far: only the next line tells whether it was the repeat. */
  let held = "";

  function* say(text: string): Generator<AdapterEvent> {
    segment += text;
    yield { type: "text-delta", text };
  }

  function* assistant(line: TextLine): Generator<AdapterEvent> {
    const text = contentText(line.message.content);
    if (line.timestamp_ms === undefined || line.model_call_id !== undefined) {
      if (segment === "") yield* say(text);
      segment = "";
      yield { type: "message-end" };
    } else if (text === segment) held = text;
    else yield* say(text);
  }

  return {
    *message(line) {
      const endsSegment = line.type === "retry" || line.type === "interaction_query";
      if (held && !endsSegment) yield* say(held);
      held = "";
      if (endsSegment) segment = "";
      switch (line.type) {
        case "system":
          // A chat in a throw-away config folder cannot be resumed, so its id is not offered.
          if (line.subtype !== "init" || model) return;
          return yield { type: "session", sessionId: line.session_id, model: line.model };
        case "thinking":
          if (line.subtype === "delta") yield { type: "reasoning-delta", text: line.text };
          return;
        case "assistant":
          return yield* assistant(line);
        case "tool_call":
          segment = "";
          return yield* toolEvents(line, started);
        case "interaction_query":
          return yield { type: "message-end", phase: "commentary" };
        case "retry":
          return yield { type: "retry", message: "Cursor is retrying a model request.", raw: line };
        case "result":
          return yield* ending(line);
      }
    },
    *exit({ stderr }) {
      const reason = reasonForFailure(failure(stderr));
      if (reason) yield { type: "failed", reason, message: stderr };
    },
  };
}
