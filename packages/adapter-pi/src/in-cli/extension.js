// Runs inside Pi, which has no flag for MCP servers or approvals. Pi caches an extension's source in
// the temporary folder, so the settings, which hold secrets, are in a private file beside it.
import { readFileSync, rmSync } from "node:fs";

/** @type {import("../session.js").ExtensionSettings} */
const settings = JSON.parse(readFileSync(new URL("anyagent.json", import.meta.url), "utf8"));

const startTimeoutMs = 60_000;
const longestResult = 200_000;

/** @param {import("@earendil-works/pi-coding-agent").ExtensionAPI} pi */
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

/** @param {import("@earendil-works/pi-coding-agent").ExtensionAPI} pi */
export default function extension(pi) {
  addServers(pi);
  const { question, readTools } = settings;
  if (!question) return;
  // The dialog's answer is "" to allow, else the reason. No answer at all is a refusal too.
  pi.on("tool_call", async ({ toolCallId, toolName, input: args }, { ui }) => {
    if (readTools.includes(toolName)) return undefined;
    const reason = await ui.input(question, JSON.stringify({ toolCallId, toolName, args }));
    return reason === "" ? undefined : { block: true, reason };
  });
}
