import type { Wiring } from "@anyagent/core";
import { pi } from "./index.js";
import { serverKey } from "./tools.js";

const model = (id: string) => ({
  id,
  reasoning: true,
  input: ["text", "image"],
  contextWindow: 1_000_000,
  cost: { input: 1, output: 2, cacheRead: 0, cacheWrite: 0 },
});

/** Points the real Pi at a scripted model: see `scriptedModel` in `@anyagent/testing`. */
export const wiring: Wiring = {
  adapter: pi,
  pinned: { package: "@earendil-works/pi-coding-agent", version: "1.11.0", bin: ".bin/pi" },
  setup: ({ url, key }) => ({
    env: { PI_OFFLINE: "1" },
    files: {
      ".pi/agent/settings.json": JSON.stringify({ defaultProvider: "mock", defaultModel: "main" }),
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
  tools: {
    shell: (command) => ({ name: "bash", input: { command } }),
    write: (path, content) => ({ name: "write", input: { path, content } }),
    read: (path) => ({ name: "read", input: { path } }),
    edit: (path, oldText, newText) => ({
      name: "edit",
      input: { path, edits: [{ oldText, newText }] },
    }),
    mcp: (server, tool, input) => ({ name: `mcp__${serverKey(server)}__${tool}`, input }),
  },
  conformance: {
    model: { option: "mock/other", sent: "other" },
    effort: { option: "low", sent: /"reasoning_effort":"low"/ },
    slashCommand: "/mcp",
    settingsFiles: ["settings", "models", "mcp", "trust"].map((name) => `.pi/agent/${name}.json`),
    usage: ["tokens", "cost"],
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
