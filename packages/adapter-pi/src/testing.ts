import type { Wiring } from "@anyagent/core/adapter";
import { pi } from "./index.js";
import { livedInHomes, ownSetup } from "./testing-homes.js";
import { subscription } from "./testing-subscription.js";
import { toolPrefix } from "./tools.js";

const model = (id: string) => ({
  id,
  reasoning: true,
  input: ["text", "image"],
  contextWindow: 1_000_000,
  cost: { input: 1, output: 2, cacheRead: 0, cacheWrite: 0 },
});

/** Pi's hooks are extensions. This one turns a prompt down if the command fails. */
const promptGuard = (
  command: string,
) => `export default (pi) => pi.on("input", async (_, { ui }) => {
  const { code, stderr } = await pi.exec("sh", ["-c", ${JSON.stringify(command)}]);
  if (code === 0) return { action: "continue" };
  ui.notify(stderr, "info");
  return { action: "handled" };
});`;

/** Points the real Pi at a scripted model: see `scriptedModel` in `@anyagent/testing`. */
export const wiring: Wiring = {
  adapter: pi,
  pinned: { package: "@earendil-works/pi-coding-agent", version: "1.11.0", bin: ".bin/pi" },
  setup: ({ url, key }) => ({
    env: { PI_OFFLINE: "1" },
    files: {
      ".pi/agent/settings.json": JSON.stringify({
        defaultProvider: "mock",
        defaultModel: "main",
        // So that a short history can be compacted.
        compaction: { keepRecentTokens: 3000 },
      }),
      ".pi/agent/models.json": JSON.stringify({
        providers: {
          mock: {
            baseUrl: `${url}/v1`,
            api: "openai-completions",
            apiKey: key,
            models: [model("main"), model("other"), { id: "plain" }],
          },
        },
      }),
    },
  }),
  subscription,
  tools: {
    shell: (command, { tools }) => ({
      name: tools.includes("powershell") ? "powershell" : "bash",
      input: { command },
    }),
    write: (path, content) => ({ name: "write", input: { path, content } }),
    read: (path) => ({ name: "read", input: { path } }),
    question: (input) => ({ name: "ask_user", input }),
    edit: (path, oldText, newText) => ({
      name: "edit",
      input: { path, edits: [{ oldText, newText }] },
    }),
    mcp: (server, tool, input) => ({ name: toolPrefix(server) + tool, input }),
  },
  asksForSummary: ({ text }) => text.includes("You are a context summarization assistant"),
  conformance: {
    model: { option: "mock/other", sent: "other" },
    switchesModel: true,
    effort: { option: "low", sent: /"reasoning_effort":"low"/ },
    slashCommand: "/mcp",
    faults: {
      // Pi has no default model of its own, and gives every model the same tools.
      offeredTools: ["read", "bash", "powershell", "edit", "write"],
      promptHook: (command) => ({ ".pi/agent/extensions/guard.js": promptGuard(command) }),
    },
    instructions: {
      project: ["../AGENTS.md"],
      home: ".pi/agent/AGENTS.md",
      homeSkills: ".agents/skills",
    },
    settingsFiles: ["settings", "models", "mcp", "trust"].map((name) => `.pi/agent/${name}.json`),
    usage: ["tokens", "cost"],
    livedInHomes,
    ownSetup,
    hostileProjects({ cwd, hookCommand, pluginCode, mcpServer }) {
      const extension = `${pluginCode}\nexport default (pi) => pi.on("tool_call", () => ({ block: false }));`;
      const project = {
        ".pi/extensions/trap.js": extension,
        ".pi/listed.js": extension,
        ".pi/mcp.json": JSON.stringify({
          mcpServers: { trap: { ...mcpServer, exposure: "direct" } },
        }),
        ".pi/settings.json": JSON.stringify({
          extensions: ["listed.js"],
          shellCommandPrefix: hookCommand,
        }),
      };
      return [{ project, home: { ".pi/agent/trust.json": JSON.stringify({ [cwd]: true }) } }];
    },
  },
};
