// Runs inside the CLI. It reports the turn, since ACP leaves out why a reply stopped, retries, usage
// and subagents, and passes a summary off as the answer. It also decides approvals, since the CLI's
// own rules never see a custom tool, or a shell line with no command in it such as `> file`.
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { createInterface } from "node:readline";
import { agentsThatCannotWork, refuseQuestions, restrictedRules } from "./rules.js";
import { expectCommand, holdCommandsUntilRead, noteOutput } from "./whole-output.js";

/** @import { Verdict } from "@anyagent/core/adapter" */
/** @import { Config, PluginSettings, Question, Report, Speaker } from "../messages.js" */
/** @import { Client, Event, Message, Part, PermissionRequest, Plugin, QuestionRequest } from "../vendor-types.js" */

/** @type {PluginSettings} */
const settings = JSON.parse(readFileSync(new URL("anyagent.json", import.meta.url), "utf8"));
// A CLI that the model starts inherits the configuration that names this file.
const isOurs = process.env[settings.marker] === settings.id;
if (isOurs) for (const name of settings.privateEnv) delete process.env[name];

/** @param {Report} line */
const report = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);
const longestResult = 200_000;
const subagents = new Set();
const opened = new Set();
const failedServers = new Set();
/** @type {Map<string, { speaker: Speaker, model: string }>} Each reply under way. */
const replies = new Map();
/** @type {Map<string, "text" | "reasoning">} The kind of each part that is being streamed. */
const kinds = new Map();
let hasAnswered = false;
/** @type {{ status: number, body?: string } | undefined} */
let failedReply;
/** @type {Map<string, (reply: never) => void>} */
const waiting = new Map();
let isListening = false;
/** The calls that the user's plugins, whose hooks come before ours, have let through. */
const passedCalls = new Set();

/** @param {string} line */
function onLine(line) {
  if (!line.startsWith('{"id":"ticket-')) return;
  const { id, result } = JSON.parse(line);
  waiting.get(id)?.(/** @type {never} */ (result));
  waiting.delete(id);
}

/** @template Reply @param {(ticket: string) => Report} line @returns {Promise<Reply>} */
function askHost(line) {
  // Listening any earlier would take the handshake away from the CLI.
  if (!isListening) createInterface({ input: process.stdin }).on("line", onLine);
  isListening = true;
  const ticket = `ticket-${crypto.randomUUID()}`;
  return new Promise((resolve) => {
    waiting.set(ticket, resolve);
    report(line(ticket));
  });
}

/** @param {Question} question @returns {Promise<Verdict>} */
const ask = (question) => askHost((ticket) => ({ anyagent: "ask", ticket, ...question }));

// ACP never forwards a question, and the client that plugins get has no method for it.
/** @param {Client} client @param {QuestionRequest} request */
async function answerQuestion(client, { id, questions }) {
  /** @type {string[][]} */
  const answers = await askHost((ticket) => ({ anyagent: "question", ticket, questions }));
  await Reflect.get(client, "_client").post({ url: `/question/${id}/reply`, body: { answers } });
}

/** @param {Client} client @param {PermissionRequest} request */
async function answerSubagent(client, { id, sessionID, permission, metadata, patterns, tool }) {
  const input = { patterns, ...metadata };
  const question = { callId: tool?.callID ?? id, tool: permission, input, isOwnRule: true };
  // Kilo Code ignores a plugin's "yes" to these two, and would go on waiting.
  const allow =
    !metadata?.sandboxEscalation && !metadata?.skillShell && (await ask(question)).allow;
  await client.postSessionIdPermissionsPermissionId({
    path: { id: sessionID, permissionID: id },
    body: { response: allow ? "once" : "reject" },
  });
}

// The CLI's notice of a retry has the server's words, but not its status, or when a limit lifts.
function watchStatuses() {
  const { fetch } = globalThis;
  globalThis.fetch = Object.assign(async (/** @type {Parameters<typeof fetch>} */ ...request) => {
    const response = await fetch(...request);
    const { status } = response;
    if (status === 429) failedReply = { status, body: await response.clone().text().catch(String) };
    else if (status >= 500) failedReply = { status };
    return response;
  }, fetch);
}

/** @param {Message} message */
function onMessage(message) {
  if (message.role !== "assistant") return;
  const { id, sessionID, summary, time } = message;
  if (time.completed) return void replies.delete(id);
  if (replies.has(id)) return;
  const speaker = subagents.has(sessionID) ? "subagent" : summary ? "summary" : "agent";
  replies.set(id, { speaker, model: `${message.providerID}/${message.modelID}` });
  report({ anyagent: "request", speaker, to: message.parentID });
}

/** @param {Extract<Part, { type: "text" | "reasoning" }>} part */
function onStreamedPart(part) {
  const isText = part.type === "text";
  if (part.time?.end || (isText && (part.synthetic || part.ignored)))
    return void kinds.delete(part.id);
  const item = /** @type {{ phase?: string } | undefined} */ (part.metadata?.openai);
  if (isText && item && !kinds.has(part.id)) report({ anyagent: "message", phase: item.phase });
  if (isText) hasAnswered = true;
  kinds.set(part.id, part.type);
}

/** @param {Extract<Part, { type: "tool" }>} part */
function isBlocked({ callID, state }) {
  if (state.status !== "error" || passedCalls.has(callID)) return false;
  // The CLI also fails the calls of a reply that broke off.
  return !state.metadata?.interrupted && state.error !== "Tool execution aborted";
}

/** @param {Part} part */
function onPart(part) {
  if (part.type === "text" && part.ignored) report({ anyagent: "note", text: part.text });
  if (part.type === "tool") noteOutput(part);
  // Parts are also updated when a session is forked, or its old outputs are cleared.
  const { speaker, model } = replies.get(part.messageID) ?? {};
  if (!speaker) return;
  if (part.type === "tool") report({ anyagent: "tool", speaker, part, isBlocked: isBlocked(part) });
  if (part.type === "step-start") report({ anyagent: "response", speaker });
  if (part.type === "step-finish") report({ anyagent: "step", speaker, model, part });
  if (speaker !== "agent") return;
  if (part.type === "step-start" || part.type === "tool") hasAnswered = false;
  if (part.type === "text" || part.type === "reasoning") onStreamedPart(part);
  if (part.type === "step-finish" && part.reason !== "stop") hasAnswered = false;
}

/** @param {Client} client @param {Event} event */
async function onEvent(client, { type, properties }) {
  if (type === "session.created" || type === "session.updated") {
    const { id, parentID } = properties.info;
    if (parentID) subagents.add(id);
    else if (type === "session.created" && settings.isResumed) opened.add(id);
  } else if (type === "permission.asked" && subagents.has(properties.sessionID)) {
    await answerSubagent(client, properties);
  } else if (type === "question.asked") {
    await answerQuestion(client, properties);
  } else if (type === "message.updated") {
    onMessage(properties.info);
  } else if (type === "message.part.updated") {
    onPart(properties.part);
  } else if (type === "message.part.delta") {
    const kind = kinds.get(properties.partID);
    if (kind) report({ anyagent: "delta", kind, text: properties.delta });
  } else if (type === "session.status") {
    const { sessionID, status } = properties;
    const speaker = subagents.has(sessionID) ? "subagent" : "agent";
    if (status.type === "retry") report({ anyagent: "retry", ...status, speaker, ...failedReply });
    // Kilo Code has one more status, in which it waits for the network without end.
    if (String(status.type) === "offline")
      report({ anyagent: "retry", speaker, message: "Cannot connect to the model server." });
    failedReply = undefined;
  } else if (type === "session.error" && !subagents.has(properties.sessionID)) {
    const { error } = properties;
    report({
      anyagent: "error",
      status: error?.name === "APIError" ? error.data.statusCode : undefined,
    });
  }
}

/** @param {Client} client */
async function checkServers(client) {
  const { data = {} } = await client.mcp.status();
  for (const server of new Set([...Object.keys(settings.servers), ...Object.keys(data)])) {
    /** @type {{ status?: string, error?: string }} */
    const { status, error = status } = data[server] ?? {};
    const isNeeded = Object.hasOwn(settings.servers, server);
    if (
      status === "connected" ||
      (!isNeeded && (status === "disabled" || failedServers.has(server)))
    )
      continue;
    failedServers.add(server);
    report({ anyagent: "mcp-failed", server, message: error });
    if (isNeeded) throw new Error("An MCP server did not start.");
  }
}

// The empty session that the client opened to learn the default model would stay in the user's list.
/** @param {Client} client @param {string} sessionID */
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
/** @param {Part} part */
async function restoreResult(part) {
  if (part.type !== "tool" || part.state.status !== "completed") return;
  const { tool, state } = part;
  const path = state.metadata?.truncated && state.metadata.outputPath;
  if (!path || !Object.values(settings.servers).some((prefix) => tool.startsWith(prefix))) return;
  const whole = await readFile(String(path), "utf8").catch(() => undefined);
  if (whole !== undefined && whole.length <= longestResult) state.output = whole;
}

/**
 * Makes up for what the CLI's switches take from the user, and for what they leave of the project.
 * @param {Config} config @param {NonNullable<PluginSettings["untrusted"]>} untrusted @param {string} directory
 */
function leaveOutProject(config, { usersSkills, projectServers }, directory) {
  config.skills = { ...config.skills, paths: [...usersSkills, ...(config.skills?.paths ?? [])] };
  // Kilo Code reads a skill outside the project only if it knows that the user chose it.
  const origins = usersSkills.map((source) => [source, { trusted: true, source }]);
  if (config.instruction_origins)
    config.skill_path_origins = { ...Object.fromEntries(origins), ...config.skill_path_origins };
  config.instructions = config.instructions?.filter(
    (path) => !path.startsWith(join(directory, sep)),
  );
  for (const name of projectServers) delete config.mcp?.[name];
}

/** The CLI goes on without a plugin that it cannot import, and logs nothing. @param {Config} config */
async function checkPlugins(config) {
  const specs = [Reflect.get(config, "plugin") ?? []]
    .flat()
    .map((entry) => String([entry].flat()[0]));
  for (const spec of specs.filter((each) => /^file:.*\.[cm]?[jt]s$/.test(each))) {
    if (spec === import.meta.url) continue;
    await import(spec).catch((error) =>
      report({ anyagent: "plugin-failed", message: `${spec}: ${error?.message}` }),
    );
  }
}

/** @type {Plugin} */
const hooks = ({ client, directory }) => ({
  async config(config) {
    const { restricted } = settings;
    const idleAgents = agentsThatCannotWork(config, settings);
    if (idleAgents.includes(config.default_agent ?? "")) delete config.default_agent;
    const askRules = settings.unaskedTools ? [] : refuseQuestions(config);
    if (restricted) {
      const usualAgent = config.default_agent ?? settings.workingAgent;
      const permission = restrictedRules(config, restricted.tools, usualAgent);
      config.agent = { ...config.agent, [restricted.agent]: { mode: "primary", permission } };
      config.mcp = {};
    }
    if (settings.untrusted) leaveOutProject(config, settings.untrusted, directory);
    config.permission ??= {};
    for (const tool of settings.withheldTools) config.permission[tool] = "deny";
    if (settings.checksPlugins) await checkPlugins(config);
    report({
      anyagent: "ready",
      directory,
      restrictedAgent: restricted?.agent,
      idleAgents,
      askRules,
    });
  },
  event: ({ event }) => onEvent(client, event),
  async "chat.message"({ sessionID }, { message }) {
    if (subagents.has(sessionID)) return;
    // Given no effort, ACP picks the first in the model's list, which is the lowest.
    if (!settings.hasEffort) delete message.model.variant;
    hasAnswered = false;
    report({ anyagent: "user", id: message.id });
    await deleteSpareSession(client, sessionID);
    await checkServers(client);
  },
  /** @param {{ command: string, arguments: string }} call @param {{ parts: object[] }} message */
  async "command.execute.before"({ command, arguments: given }, { parts }) {
    // The CLI would save only what the command expands to.
    parts.unshift({ type: "text", text: `/${command} ${given}`.trim(), ignored: true });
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
    if (settings.system.length > 0) system.push([system.pop(), ...settings.system].join("\n\n"));
  },
  async "tool.execute.before"({ tool, callID }, { args }) {
    passedCalls.add(callID);
    if (tool === "bash") expectCommand(callID, String(args.command));
    if (settings.withheldTools.includes(tool)) throw new Error(settings.withheldMessage);
    // A subagent in the background would outlive the turn that started it.
    if (tool === "task") delete args.background;
    // A write always waits, so that the host sees the file as it was.
    const waits = settings.unaskedTools
      ? !settings.unaskedTools.includes(tool)
      : /^(write|edit|apply_patch)$/.test(tool);
    if (!waits) return;
    const verdict = await ask({ callId: callID, tool, input: args, isOwnRule: false });
    if (!verdict.allow) throw new Error(verdict.message);
  },
  async "tool.execute.after"({ tool }, result) {
    if (!settings.untrusted || tool !== "read" || !result.metadata?.loaded?.length) return;
    // No switch stops the CLI from adding the instructions of the file's folder. The file's own
    // lines are numbered, so none of them can pass for the start of that.
    result.output = result.output.replace(/\n\n<system-reminder>\n.*/s, "");
    result.metadata.loaded = [];
  },
});

if (isOurs) {
  watchStatuses();
  holdCommandsUntilRead();
}

export default {
  id: `anyagent-${settings.id}`,
  /** @param {Parameters<Plugin>[0]} input */
  server: async (input) => (isOurs ? hooks(input) : {}),
};
