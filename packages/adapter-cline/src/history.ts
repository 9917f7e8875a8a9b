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
  stringOf,
  type ToolCall,
  unreadable,
} from "@anyagent/core/adapter";
import { sessionsFolder } from "./settings.js";
import { isSubagent, toolCall, toolResult } from "./tools.js";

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

/** Of a longer command, its outcome repeats only this much. */
const queryLength = 200;

/** A call is saved as the model made it. If a hook rewrote it, only the outcomes say what ran. */
function asRun(block: Block, replies: Block[]): Block {
  if (block.type !== "tool_use" || block.name !== "run_commands") return block;
  const reply = replies.find(
    (each) => each.type === "tool_result" && each.tool_use_id === block.id,
  );
  const ran = [fieldsOf(reply).content]
    .flat()
    .flatMap((each) => stringOf(fieldsOf(each).query) ?? []);
  const asked = [block.input.commands].flat();
  const isAsAsked = ran.every((query, n) => {
    const command = asked[n] ?? "";
    return (
      typeof command !== "string" || query.slice(0, queryLength) === command.slice(0, queryLength)
    );
  });
  return isAsAsked ? block : { ...block, input: { ...block.input, commands: ran } };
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
  // A subagent that was stopped is saved as a success.
  if (isSubagent(title ?? "") && fieldsOf(rawOutput).finishReason === "aborted") return [];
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

const blocksOf = ({ content }: Message): Block[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

function* eventsOf(messages: Message[]): Generator<HistoryEvent> {
  const promptIn = (message?: Message) =>
    message?.role === "user" ? userInput(contentText(message.content)) : undefined;
  for (const [n, message] of messages.entries()) {
    if (message.metadata?.displayOnly) continue;
    const [text, next] = [promptIn(message), messages[n + 1]];
    const blocks = blocksOf(message);
    const replies = messages.slice(n + 1, n + 1 + blocks.length).flatMap(blocksOf);
    if (text) yield { type: "prompt", text };
    yield* blocks
      .filter(({ type }) => message.role === "assistant" || type === "tool_result")
      .flatMap((block) => eventOf(asRun(block, replies)));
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
