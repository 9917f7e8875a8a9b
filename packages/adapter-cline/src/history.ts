import { join } from "node:path";
import { withoutPlainPrefix } from "@anyagent/acp";
import {
  contentText,
  fieldsOf,
  type HistoryEvent,
  type Host,
  parseJson,
  plainDenial,
  type SessionInfo,
  sessionsInFiles,
  type ToolCall,
  unreadable,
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
  /** Cline saves the error that ended a turn as a reply that only the user sees. */
  metadata?: { displayOnly?: boolean };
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
    // Unless the user has named the session, its title is a cut of the prompt with all that we added.
    const start = metadata?.title?.replace(/(\.\.\.|…)$/, "") ?? "";
    const isCut = prompt?.replace(/\s+/g, " ").includes(`>${start.replace(/\s+/g, " ")}`);
    const title = (isCut && userInput(prompt)) || metadata?.title;
    return id && cwd && title ? { id, cwd, title } : undefined;
  });
}

const stopped = /Command failed: Command was aborted$|^Permission request was cancelled --.*/;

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
  if (result.isError && stopped.test(result.output))
    return [{ type: "tool-output", callId, text: result.output.replace(stopped, "") }];
  const isDeclined = result.isError && result.output.startsWith("User rejected the tool call --");
  const denial = isDeclined && { output: plainDenial, denied: true };
  return [{ type: "tool-result", callId, ...result, ...denial, changes: undefined }];
}

function* eventsOf(messages: Message[]): Generator<HistoryEvent> {
  const promptIn = (message?: Message) =>
    message?.role === "user" ? userInput(contentText(message.content)) : undefined;
  for (const [n, message] of messages.entries()) {
    if (message.metadata?.displayOnly) continue;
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
  const path = join(sessionsFolder(host), id, `${id}.messages.json`);
  if (!/^[\w-]+$/.test(id) || !host.exists(path)) return undefined;
  const { messages } = fieldsOf(parseJson(host.readText(path)));
  if (!Array.isArray(messages)) throw unreadable(path, "it holds no list of messages");
  return [...eventsOf(messages)];
}
