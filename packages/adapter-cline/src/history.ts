import { join } from "node:path";
import { withoutPlainPrefix } from "@anyagent/acp";
import {
  contentText,
  fieldsOf,
  type HistoryEvent,
  type Host,
  parseJson,
  type SessionInfo,
  sessionsInFiles,
  type ToolCall,
} from "@anyagent/core/adapter";
import { sessionsFolder } from "./settings.js";
import { toolCall, toolResult } from "./tools.js";

// Loading a session would run the project's hooks and plugins, so its two files are read.

interface SessionRecord {
  session_id?: string;
  cwd?: string;
  prompt?: string;
  metadata?: { title?: string };
}

type Block =
  | { type: "text"; text: string }
  | { type: "thinking"; thinking: string }
  | { type: "tool_use"; id: string; name: string; input: ToolCall["input"] }
  | {
      type: "tool_result";
      tool_use_id: string;
      name?: string;
      content: unknown;
      is_error?: boolean;
    };

interface Message {
  role: string;
  content: string | Block[];
}

/** Cline wraps what the user wrote, and nothing of its own. */
function userInput(text = ""): string | undefined {
  const input = /^<user_input[^>]*>(.*)<\/user_input>/s.exec(text)?.[1];
  return input && withoutPlainPrefix(input);
}

export async function sessions(host: Host, limit: number): Promise<SessionInfo[]> {
  const folder = sessionsFolder(host);
  const paths = host.list(folder).map((id) => join(folder, id, `${id}.json`));
  return sessionsInFiles(host, paths, limit, (text) => {
    const { session_id: id, cwd, prompt, metadata }: SessionRecord = fieldsOf(parseJson(text));
    // Its own title is the start of the prompt, which may be our instructions.
    const saved = metadata?.title?.startsWith("<instructions>") ? undefined : metadata?.title;
    const title = saved ?? userInput(prompt);
    return id && cwd && title ? { id, cwd, title } : undefined;
  });
}

function eventOf(block: Block): HistoryEvent[] {
  if (block.type === "text") return [{ type: "text-delta", text: block.text }];
  if (block.type === "thinking") return [{ type: "reasoning-delta", text: block.thinking }];
  if (block.type === "tool_use") {
    const { id: callId, name: title, input } = block;
    return [{ type: "tool-call", ...toolCall({ toolCallId: callId, title }, { callId, input }) }];
  }
  if (block.type !== "tool_result") return [];
  const { tool_use_id: callId, name: title, content, is_error: isError = false } = block;
  const rawOutput = typeof content === "string" ? parseJson(content) : content;
  const result = toolResult(
    { toolCallId: callId, title, rawOutput },
    { output: contentText(content), isError },
  );
  return [{ type: "tool-result", callId, ...result, changes: undefined }];
}

function* eventsOf(messages: Message[]): Generator<HistoryEvent> {
  const promptIn = (message?: Message) =>
    message?.role === "user" ? userInput(contentText(message.content)) : undefined;
  for (const [n, message] of messages.entries()) {
    const [text, next] = [promptIn(message), messages[n + 1]];
    const blocks: Block[] =
      typeof message.content === "string"
        ? [{ type: "text", text: message.content }]
        : message.content;
    if (text) yield { type: "prompt", text };
    yield* blocks
      .filter(({ type }) => message.role === "assistant" || type === "tool_result")
      .flatMap(eventOf);
    const isAnswer =
      message.role === "assistant" && !blocks.some(({ type }) => type === "tool_use");
    if (isAnswer && (!next || promptIn(next))) yield { type: "done" };
  }
}

export async function history(host: Host, id: string): Promise<HistoryEvent[] | undefined> {
  const text =
    /^[\w-]+$/.test(id) && host.readText(join(sessionsFolder(host), id, `${id}.messages.json`));
  if (!text) return undefined;
  const { messages }: { messages: Message[] } = JSON.parse(text);
  return [...eventsOf(messages)];
}
