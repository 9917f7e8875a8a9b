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
  cost: number;
  tokens: {
    input: number;
    output: number;
    reasoning: number;
    cache: Record<"read" | "write", number>;
  };
}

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
  | { anyagent: "step"; part: StepPart }
  | { anyagent: "subagent-tool"; part: ToolPart }
  | { anyagent: "retry"; isSubagent: boolean; message: string; next?: number }
  | { anyagent: "error"; status?: number };

export const pluginMarker = "ANYAGENT_OPENCODE_PLUGIN";

/**
 * A plugin for one process, which gives what ACP leaves out: each step's usage, retries, and
 * subagents, whose questions would otherwise hang the turn. It also decides approvals, since the
 * CLI's own rules never see a custom tool, or a shell line with no command in it such as `> file`.
 */
export const pluginSource = (settings: PluginSettings) => `
import { createInterface } from "node:readline";

const settings = ${JSON.stringify(settings)};
// A CLI that the model starts inherits the configuration that names this file.
const isOurs = process.env.${pluginMarker} === settings.id;
if (isOurs) for (const name of settings.privateEnv) delete process.env[name];

const report = (anyagent, fields) => process.stdout.write(JSON.stringify({ anyagent, ...fields }) + "\\n");
// Each of these waits for a person, whom ACP never asks.
const dialogTools = ["question", "suggest", "plan_exit"];
const subagents = new Set();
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

function onEvent(client, { type, properties }) {
  const { info, part, status, error, sessionID = part?.sessionID } = properties ?? {};
  const isSubagent = subagents.has(sessionID);
  if (type === "session.created" || type === "session.updated") {
    if (info.parentID) subagents.add(info.id);
  } else if (type === "permission.asked" && isSubagent) {
    return answerSubagent(client, properties);
  } else if (type === "message.part.updated") {
    if (part.type === "step-finish") report("step", { part });
    if (part.type === "tool" && isSubagent) report("subagent-tool", { part });
  } else if (type === "session.status" && status.type === "retry") {
    report("retry", { isSubagent, message: status.message, next: status.next });
  } else if (type === "session.error" && !isSubagent) {
    report("error", { status: error?.data?.statusCode });
  }
}

const hooks = ({ client, directory }) => ({
  async config(config) {
    const { restrictedAgent } = settings;
    if (restrictedAgent) config.mcp = {};
    for (const tool of dialogTools) (config.permission ??= {})[tool] = "deny";
    report("ready", { directory, restrictedAgent });
  },
  event: async ({ event }) => onEvent(client, event),
  async "chat.message"({ sessionID }, { message }) {
    // Given no effort, ACP picks the first in the model's list, which is the lowest.
    if (!settings.hasEffort && !subagents.has(sessionID)) delete message.model.variant;
  },
  async "experimental.chat.system.transform"(_request, { system }) {
    // Some model servers take only one system message.
    if (settings.system.length > 0) system.push([system.pop(), ...settings.system].join("\\n\\n"));
  },
  async "tool.execute.before"({ tool, callID }, { args }) {
    if (dialogTools.includes(tool)) throw new Error("Nobody is here to answer. Decide by yourself.");
    if (!settings.unaskedTools || settings.unaskedTools.includes(tool)) return;
    const verdict = await ask({ callId: callID, tool, input: args, isOwnRule: false });
    if (!verdict.allow) throw new Error(verdict.message);
  },
});

export default { id: "anyagent-" + settings.id, server: async (input) => (isOurs ? hooks(input) : {}) };
`;
