// Runs inside Pi, which has no flag for MCP servers or approvals. Pi caches an extension's source in
// the temporary folder, so the settings, which hold secrets, are in a private file beside it.
import { readFileSync, rmSync } from "node:fs";
import * as core from "@earendil-works/pi-coding-agent";

/** @import { ExtensionAPI, ExtensionUIContext, ToolCallEvent } from "@earendil-works/pi-coding-agent" */

/** @type {import("../session.js").ExtensionSettings} */
const settings = JSON.parse(readFileSync(new URL("anyagent.json", import.meta.url), "utf8"));

const startTimeoutMs = 60_000;
const longestResult = 200_000;

/** @param {ExtensionAPI} pi */
function addServers(pi) {
  const servers = Object.entries(settings.servers);
  for (const [name, { config }] of servers) pi.registerMcpServer(name, config);

  // A server has one time limit, and that must be long enough for a tool that does real work.
  pi.on("session_start", (_event, { ui }) => {
    const reportOverdue = () => {
      const tools = pi.getAllTools();
      for (const [server, { prefix }] of servers) {
        if (!tools.some(({ name }) => name.startsWith(prefix)))
          ui.notify(settings.overdue + server);
      }
    };
    const timer = setTimeout(reportOverdue, startTimeoutMs).unref();
    pi.on("before_agent_start", () => clearTimeout(timer));
    pi.on("session_shutdown", () => clearTimeout(timer));
  });

  // Pi cuts the middle out of a result over 20 KB, and saves the whole of it in a file.
  pi.on("tool_result", ({ content, details }) => {
    /** @type {{ server?: string, fullOutputPath?: string }} */
    const { server = "", fullOutputPath, ...rest } = details ?? {};
    if (!fullOutputPath || !Object.hasOwn(settings.servers, server)) return undefined;
    const text = readFileSync(fullOutputPath, "utf8");
    if (text.length > longestResult) return undefined;
    rmSync(fullOutputPath);
    const others = content.filter(({ type }) => type !== "text");
    return { content: [{ type: "text", text }, ...others], details: { ...rest, server } };
  });
}

/**
 * The dialog's answer is "" to allow, else the reason. No answer at all is a refusal too.
 * @param {ToolCallEvent} event @param {ExtensionUIContext} ui
 */
async function ask({ toolCallId, toolName, input: args }, ui) {
  const { permission, approvals, unaskedTools } = settings;
  // A write always waits, so that the host sees the file as it was.
  const waits = approvals ? !unaskedTools.includes(toolName) : /^(write|edit)$/.test(toolName);
  if (!waits) return undefined;
  const reason = await ui.input(permission, JSON.stringify({ toolCallId, toolName, args }));
  return reason === "" ? undefined : { block: true, reason };
}

/**
 * Pi calls this extension before the user's, which may yet block a call or change its input. It has
 * no later hook, so we wrap the method that calls them all.
 * @param {ExtensionAPI} pi
 */
function decideLast(pi) {
  const wrapped = new WeakSet();
  // Should a release do without that method, every call is still asked about.
  pi.on("tool_call", (event, { ui }) => (wrapped.has(event) ? undefined : ask(event, ui)));
  const runner = core.ExtensionRunner?.prototype;
  if (!runner?.emitToolCall) return;
  // Pi loads its extensions again for each session of one process.
  const original = Reflect.get(runner.emitToolCall, "original") ?? runner.emitToolCall;
  /** @this {core.ExtensionRunner} @param {ToolCallEvent} event */
  async function emitToolCall(event) {
    wrapped.add(event);
    const { ui } = this.createContext();
    const result = await original.call(this, event).catch((/** @type {unknown} */ error) => {
      ui.notify(settings.thrown + error);
      throw error;
    });
    if (!result?.block) return (await ask(event, ui)) ?? result;
    ui.notify(settings.blocked + event.toolCallId);
    return result;
  }
  runner.emitToolCall = Object.assign(emitToolCall, { original });
}

/** @param {ExtensionAPI} pi */
function addQuestionTool(pi) {
  if (!settings.question) return;
  const { tool, title } = settings.question;
  const properties = {
    question: { type: "string" },
    options: { type: "array", items: { type: "string" } },
    multiple: { type: "boolean", description: "Whether several options may be chosen." },
  };
  pi.registerTool({
    name: tool,
    label: "Ask the user",
    description:
      "Ask the user one question, and wait for the answer. It may be none of the options.",
    parameters: { type: "object", properties, required: ["question"] },
    async execute(_id, input, signal, _onUpdate, { ui }) {
      const text = await ui.input(title, JSON.stringify(input), { signal });
      if (text === undefined) throw new Error("The user gave no answer.");
      return { content: [{ type: "text", text }], details: undefined };
    },
  });
}

/** @param {ExtensionAPI} pi */
export default function extension(pi) {
  addServers(pi);
  addQuestionTool(pi);
  decideLast(pi);
}
