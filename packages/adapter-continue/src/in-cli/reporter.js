// Node loads this before `cn`, which prints only its answer. It prints what `cn` logs and calls
// as JSON lines instead. The `--verbose` log is no use for that: it is shared, and holds the API key.
import { EventEmitter } from "node:events";
import fs from "node:fs";

const { promptFile, nodeOptions } = JSON.parse(process.env.ANYAGENT_CONTINUE ?? "{}");
// The model's commands must not load this file.
delete process.env.ANYAGENT_CONTINUE;
if (nodeOptions === undefined) delete process.env.NODE_OPTIONS;
else process.env.NODE_OPTIONS = nodeOptions;

// `cn` ignores stdin where NODE_ENV is "test", and a real argument is short and public.
process.argv.push("--", fs.readFileSync(promptFile, "utf8"));

// An answer that is JSON would pass for one of our lines.
process.stdout.write = () => true;

/**
 * Writes at once, since `cn` exits without waiting for its output.
 * @param {import("../messages.js").Line} line
 */
function print(line) {
  let rest = Buffer.from(`${JSON.stringify(line)}\n`);
  while (rest.length > 0) {
    try {
      rest = rest.subarray(fs.writeSync(1, rest));
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") return;
    }
  }
}

/** @param {import("../messages.js").LogEntry} entry */
function reportLogEntry({ message, chunk, error, ...figures }) {
  if (String(message).startsWith("Compaction failed")) return print({ type: "loop-end" });
  switch (message) {
    case "streamChatResponse called":
      return print({ type: "loop-start" });
    case "streamChatResponse complete":
      return print({ type: "loop-end" });
    case "Received chunk":
      return print({ type: "chunk", choice: chunk?.choices?.[0], model: chunk?.model });
    case "Stream complete": {
      const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = figures;
      const usage = { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens };
      return print({ type: "reply-end", usage });
    }
    case "Retry attempt":
      return print({ type: "retry", message: String(error) });
    case "Failed to connect to MCP server": {
      const { name, error: cause } = Object(error);
      // `cn` would wait as long again before it gave up.
      if (/Request timed out/.test(cause)) print({ type: "mcp-timeout", server: name });
      return;
    }
    case "Auto-compaction occurred during this turn - automatically continuing session":
      // The model has answered, and `cn` is about to prompt it with "continue" all the same.
      return process.exit(0);
  }
}

// winston formats the entries of every level, and stores the text in each under this symbol.
const formatted = Symbol.for("message");
Object.defineProperty(Object.prototype, formatted, {
  set(value) {
    Object.defineProperty(this, formatted, { value, writable: true, enumerable: true });
    reportLogEntry(this);
  },
});

// `cn` drops the reason why a reply stopped when it translates these APIs into chat completions.
const { parse } = JSON;
JSON.parse = (text, reviver) => {
  const event = parse(text, reviver);
  const reason =
    (event?.type === "message_delta" && event.delta?.stop_reason) ||
    (event?.type === "response.incomplete" &&
      (event.response?.incomplete_details?.reason ?? "incomplete")) ||
    event?.candidates?.[0]?.finishReason;
  if (typeof reason === "string") print({ type: "stop", reason });
  return event;
};

const started = new Set();
const finished = new Set();

/** @param {import("../messages.js").HistoryState} state */
function reportCalls({ history }) {
  for (const call of history.flatMap((item) => item.toolCallStates ?? [])) {
    const { toolCallId: id, toolCall, parsedArgs: input, status, output = [] } = call;
    if (!started.has(id)) print({ type: "call", id, tool: toolCall.function.name, input });
    started.add(id);
    if (finished.has(id) || !["done", "errored", "canceled"].includes(status)) continue;
    finished.add(id);
    print({ type: "result", id, status, output: output.map(({ content }) => content).join("\n") });
  }
}

// The log lacks the ids of tool calls, but the service that holds the history announces each change.
const { emit } = EventEmitter.prototype;
EventEmitter.prototype.emit = function (name, ...args) {
  const [state] = /** @type {(import("../messages.js").HistoryState | undefined)[]} */ (args);
  if (name === "stateChanged" && Array.isArray(state?.history)) reportCalls(state);
  return emit.call(this, name, ...args);
};

process.on("exit", (code) => {
  if (code === 0) print({ type: "end" });
});
