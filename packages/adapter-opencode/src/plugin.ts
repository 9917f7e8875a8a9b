/** What the plugin is told when it is written. */
export interface PluginSettings {
  /** Equals the variable {@link pluginMarker} in the one process where the plugin may act. */
  id: string;
  /** Variables that are for the CLI alone, not for the commands that it runs. */
  privateEnv: string[];
  /** Added to the system prompt. */
  system: string[];
  hasEffort: boolean;
  /** Every tool outside this list waits for the host's verdict. Absent: none waits. */
  unaskedTools?: string[];
  /** The agent that a restricted run must use. Such a run gets no configured MCP server. */
  restrictedAgent?: string;
  /** Tools that the model is not offered, and may not call. */
  withheldTools: string[];
  /** The run's MCP servers, each with what its tools' names start with. */
  servers: Record<string, string>;
  isResumed: boolean;
}

export interface ToolPart {
  callID: string;
  tool: string;
  state: {
    status: string;
    input: Record<string, unknown>;
    output?: string;
    error?: string;
    metadata?: unknown;
  };
}

export interface StepPart {
  id: string;
  reason?: string;
  cost: number;
  tokens: {
    input: number;
    output: number;
    reasoning: number;
    cache: Record<"read" | "write", number>;
  };
}

/** Whose reply it is: the agent's own, a subagent's, or a summary of the history. */
type Speaker = "agent" | "subagent" | "summary";

/** A line that the plugin prints among the protocol's own. */
export type Report =
  | { anyagent: "ready"; directory: string; restrictedAgent?: string }
  | {
      anyagent: "ask";
      ticket: string;
      callId: string;
      tool: string;
      input: Record<string, unknown>;
      isOwnRule: boolean;
    }
  | { anyagent: "request" | "response"; speaker: Speaker }
  | { anyagent: "delta"; kind: "text" | "reasoning"; text: string }
  /** The Responses API has begun another message of one reply. */
  | { anyagent: "message"; phase?: string }
  | { anyagent: "tool"; speaker: Speaker; part: ToolPart }
  | { anyagent: "step"; speaker: Speaker; part: StepPart }
  | {
      anyagent: "retry";
      speaker: Speaker;
      message: string;
      attempt?: number;
      status?: number;
      next?: number;
    }
  | { anyagent: "error"; status?: number }
  | { anyagent: "mcp-failed"; server: string; message?: string };

export const withheldMessage =
  "This tool is off: nobody is here to answer, and nothing runs after this turn.";

export const pluginMarker = "ANYAGENT_OPENCODE_PLUGIN";

/**
 * A plugin for one process. It reports the turn, since ACP leaves out why a reply stopped, retries,
 * usage and subagents, and passes a summary off as the answer. It also decides approvals, since the
 * CLI's own rules never see a custom tool, or a shell line with no command in it such as `> file`.
 */
export const pluginSource = (settings: PluginSettings) => `
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";

const settings = ${JSON.stringify(settings)};
// A CLI that the model starts inherits the configuration that names this file.
const isOurs = process.env.${pluginMarker} === settings.id;
if (isOurs) for (const name of settings.privateEnv) delete process.env[name];

const report = (anyagent, fields) => process.stdout.write(JSON.stringify({ anyagent, ...fields }) + "\\n");
const longestResult = 200000;
const subagents = new Set();
const opened = new Set();
const failedServers = new Set();
/** The speaker of each reply under way, and the kind of each of its parts that is streamed. */
const speakers = new Map();
const kinds = new Map();
let hasAnswered = false;
let failedStatus;
const waiting = new Map();
let replies;

function onLine(line) {
  if (!line.startsWith('{"id":"ticket-')) return;
  const { id, result } = JSON.parse(line);
  waiting.get(id)?.(result);
  waiting.delete(id);
}

function ask(question) {
  // Listening any earlier would take the handshake away from the CLI.
  replies ??= createInterface({ input: process.stdin }).on("line", onLine);
  const ticket = "ticket-" + crypto.randomUUID();
  return new Promise((resolve) => {
    waiting.set(ticket, resolve);
    report("ask", { ticket, ...question });
  });
}

async function answerSubagent(client, { id, sessionID, permission, metadata, patterns, tool }) {
  const input = { patterns, ...metadata };
  const question = { callId: tool?.callID ?? id, tool: permission, input, isOwnRule: true };
  // Kilo Code ignores a plugin's "yes" to these two, and would go on waiting.
  const allow = !input.sandboxEscalation && !input.skillShell && (await ask(question)).allow;
  await client.postSessionIdPermissionsPermissionId({
    path: { id: sessionID, permissionID: id },
    body: { response: allow ? "once" : "reject" },
  });
}

// The CLI's notice of a retry has the server's words, but not its status.
function watchStatuses() {
  const { fetch } = globalThis;
  globalThis.fetch = Object.assign(async (...request) => {
    const response = await fetch(...request);
    if (response.status === 429 || response.status >= 500) failedStatus = response.status;
    return response;
  }, fetch);
}

function onMessage({ id, role, sessionID, summary, time }) {
  if (role !== "assistant") return;
  if (time.completed) return speakers.delete(id);
  if (speakers.has(id)) return;
  speakers.set(id, subagents.has(sessionID) ? "subagent" : summary ? "summary" : "agent");
  report("request", { speaker: speakers.get(id) });
}

function onPart(part) {
  // Parts are also updated when a session is forked, or its old outputs are cleared.
  const speaker = speakers.get(part.messageID);
  if (!speaker) return;
  if (part.type === "tool") report("tool", { speaker, part });
  if (part.type === "step-start") report("response", { speaker });
  if (part.type === "step-finish") report("step", { speaker, part });
  if (speaker !== "agent") return;
  if (part.type === "step-start" || part.type === "tool") hasAnswered = false;
  if (part.type === "text" || part.type === "reasoning") {
    if (part.time?.end || part.synthetic || part.ignored) return kinds.delete(part.id);
    const item = part.type === "text" && !kinds.has(part.id) && part.metadata?.openai;
    if (item) report("message", { phase: item.phase });
    if (part.type === "text") hasAnswered = true;
    kinds.set(part.id, part.type);
  }
  if (part.type === "step-finish" && part.reason !== "stop") hasAnswered = false;
}

function onEvent(client, { type, properties }) {
  const { info, part, partID, delta, status, error, sessionID } = properties ?? {};
  const isSubagent = subagents.has(sessionID);
  if (type === "session.created" || type === "session.updated") {
    if (info.parentID) subagents.add(info.id);
    else if (type === "session.created" && settings.isResumed) opened.add(info.id);
  } else if (type === "permission.asked" && isSubagent) {
    return answerSubagent(client, properties);
  } else if (type === "message.updated") {
    onMessage(info);
  } else if (type === "message.part.updated") {
    onPart(part);
  } else if (type === "message.part.delta" && kinds.has(partID)) {
    report("delta", { kind: kinds.get(partID), text: delta });
  } else if (type === "session.status") {
    const speaker = isSubagent ? "subagent" : "agent";
    if (status.type === "retry") report("retry", { ...status, speaker, status: failedStatus });
    failedStatus = undefined;
  } else if (type === "session.error" && !isSubagent) {
    report("error", { status: error?.data?.statusCode });
  }
}

async function checkServers(client) {
  const { data = {} } = await client.mcp.status();
  for (const server of new Set([...Object.keys(settings.servers), ...Object.keys(data)])) {
    const { status, error = status } = data[server] ?? {};
    const isNeeded = Object.hasOwn(settings.servers, server);
    if (status === "connected" || (!isNeeded && (status === "disabled" || failedServers.has(server)))) continue;
    failedServers.add(server);
    report("mcp-failed", { server, message: error });
    if (isNeeded) throw new Error("An MCP server did not start.");
  }
}

// The empty session that the client opened to learn the default model would stay in the user's list.
async function deleteSpareSession(client, sessionID) {
  const others = [...opened].filter((id) => id !== sessionID);
  settings.isResumed = false;
  opened.clear();
  for (const id of others) {
    const { data } = await client.session.messages({ path: { id } });
    if (data?.length === 0) await client.session.delete({ path: { id } });
  }
}

// The CLI's own limit cannot be raised for one tool. It keeps what it cut in a file.
async function restoreResult({ type, tool, state }) {
  const path = type === "tool" && state.metadata?.truncated && state.metadata.outputPath;
  if (!path || !Object.values(settings.servers).some((prefix) => tool.startsWith(prefix))) return;
  const whole = await readFile(path, "utf8").catch(() => undefined);
  if (whole?.length <= longestResult) state.output = whole;
}

const hooks = ({ client, directory }) => ({
  async config(config) {
    const { restrictedAgent } = settings;
    if (restrictedAgent) config.mcp = {};
    for (const tool of settings.withheldTools) (config.permission ??= {})[tool] = "deny";
    report("ready", { directory, restrictedAgent });
  },
  event: async ({ event }) => onEvent(client, event),
  async "chat.message"({ sessionID }, { message }) {
    if (subagents.has(sessionID)) return;
    // Given no effort, ACP picks the first in the model's list, which is the lowest.
    if (!settings.hasEffort) delete message.model.variant;
    hasAnswered = false;
    await deleteSpareSession(client, sessionID);
    await checkServers(client);
  },
  async "experimental.chat.messages.transform"(_request, { messages }) {
    await Promise.all(messages.flatMap(({ parts }) => parts).map(restoreResult));
  },
  async "experimental.compaction.autocontinue"({ sessionID }, decision) {
    // Asked to go on after a finished answer, the model would add words that answer no prompt.
    if (hasAnswered && !subagents.has(sessionID)) decision.enabled = false;
  },
  async "experimental.chat.system.transform"(_request, { system }) {
    // Some model servers take only one system message.
    if (settings.system.length > 0) system.push([system.pop(), ...settings.system].join("\\n\\n"));
  },
  async "tool.execute.before"({ tool, callID }, { args }) {
    if (settings.withheldTools.includes(tool)) throw new Error(${JSON.stringify(withheldMessage)});
    // A subagent in the background would outlive the turn that started it.
    if (tool === "task") delete args.background;
    if (!settings.unaskedTools || settings.unaskedTools.includes(tool)) return;
    const verdict = await ask({ callId: callID, tool, input: args, isOwnRule: false });
    if (!verdict.allow) throw new Error(verdict.message);
  },
});

if (isOurs) watchStatuses();

export default { id: "anyagent-" + settings.id, server: async (input) => (isOurs ? hooks(input) : {}) };
`;
