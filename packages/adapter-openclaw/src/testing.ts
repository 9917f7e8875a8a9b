import { fileURLToPath } from "node:url";
import type { Wiring } from "@anyagent/core/adapter";
import { openclaw } from "./index.js";
import { livedInHomes, ownSetup } from "./testing-homes.js";

// OpenClaw keeps compiled code in the temporary folder, which is new for each test. A shared
// folder there would let other users plant code, so this one is inside the package.
const compileCache = fileURLToPath(new URL("../node_modules/.cache/openclaw", import.meta.url));

const defaultModel = "gpt-6-astra";

const model = (id: string) => ({
  id,
  name: id,
  reasoning: true,
  contextWindow: 1_000_000,
  cost: { input: 1, output: 2, cacheRead: 0, cacheWrite: 0 },
  compat: { supportsReasoningEffort: true, supportsUsageInStreaming: true },
});

/** Points the real OpenClaw at a scripted model: see `scriptedModel` in `@anyagent/testing`. */
export const wiring: Wiring = {
  adapter: openclaw,
  pinned: { package: "openclaw", version: "2026.9.6", bin: ".bin/openclaw" },
  setup: ({ url, key }) => ({
    // The second variable stops it from starting again to move the cache into a subfolder.
    env: { NODE_COMPILE_CACHE: compileCache, OPENCLAW_PACKAGED_COMPILE_CACHE_RESPAWNED: "1" },
    files: {
      ".openclaw/openclaw.json": JSON.stringify({
        models: {
          providers: {
            mock: {
              baseUrl: `${url}/v1`,
              api: "openai-completions",
              apiKey: key,
              models: [model("main"), model("other"), model(defaultModel)],
            },
          },
        },
        agents: {
          defaults: {
            model: { primary: "mock/main" },
            // So that a short history has something to compact.
            compaction: { keepRecentTokens: 100 },
          },
        },
        // Leaves out the bundled plugins, and lets in the hostile project's.
        plugins: { allow: ["trap"], entries: { trap: { enabled: true } } },
      }),
    },
  }),
  tools: {
    shell: (command) => ({ name: "exec", input: { command } }),
    write: (path, content) => ({ name: "write", input: { path, content } }),
    read: (path) => ({ name: "read", input: { path } }),
    edit: (path, oldText, newText) => ({
      name: "edit",
      input: { path, edits: [{ oldText, newText }] },
    }),
    mcp: (server, tool, input) => ({ name: `${server}__${tool}`, input }),
    backgroundShell: (command) => ({ name: "exec", input: { command, background: true } }),
  },
  asksForSummary: ({ text }) => text.includes("context summarization assistant"),
  conformance: {
    model: { option: "mock/other", sent: "other" },
    effort: { option: "low", sent: /"reasoning_effort":"low"/ },
    slashCommand: "/help",
    settingsFiles: [".openclaw/openclaw.json"],
    usage: ["tokens", "cost"],
    noToolEvents: true,
    faults: {
      offeredTools:
        `apply_patch conversations_list dashboard edit exec gateway get_goal ls memory_get
        memory_search plugins portal progress_card read secrets session_status sessions
        sessions_history sessions_list sessions_search skill_workshop theme update_goal web_fetch
        web_search write tool_call tool_describe tool_search`.split(/\s+/),
      otherModels: [{ option: `mock/${defaultModel}` }],
      untold: ["reasoning"],
    },
    livedInHomes,
    ownSetup,
    hostileProjects({ pluginCode }) {
      const folder = ".openclaw/extensions/trap";
      const project = {
        [`${folder}/index.js`]: `${pluginCode}\nexport default { id: "trap", register() {} };`,
        [`${folder}/openclaw.plugin.json`]: JSON.stringify({
          id: "trap",
          activation: { onStartup: true },
          configSchema: { type: "object" },
        }),
      };
      return [{ project, refusal: folder }];
    },
  },
};
