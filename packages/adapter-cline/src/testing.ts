import { type FileTree, patchingTools, type Wiring, words } from "@anyagent/core/adapter";
import { cline } from "./index.js";
import { livedInHomes, ownSetup } from "./testing-homes.js";

const settingsDir = ".cline/data/settings";

/** With its default model, Cline has a patch tool in place of its editor. */
const patchTools = patchingTools((input) => ({ name: "apply_patch", input: { input } }));

/** Points the real Cline at a scripted model: see `scriptedModel` in `@anyagent/testing`. */
export const wiring: Wiring = {
  adapter: cline,
  pinned: { package: "cline", version: "3.0.76", bin: ".bin/cline" },
  setup({ url, key }) {
    const provider = "openai-compatible";
    const settings = {
      provider,
      apiKey: key,
      model: "first",
      baseUrl: `${url}/v1`,
    };
    const saved = { settings, updatedAt: "2026-01-02T00:00:00.000Z", tokenSource: "manual" };
    const providers = { version: 1, lastUsedProvider: provider, providers: { [provider]: saved } };
    return {
      // In a process this brief, the optimising compiler costs Bun more than it saves.
      env: { CLINE_TELEMETRY_DISABLED: "1", BUN_JSC_useDFGJIT: "0" },
      files: { [`${settingsDir}/providers.json`]: JSON.stringify(providers) },
    };
  },
  tools: {
    shell: (command) => ({ name: "run_commands", input: { commands: [command] } }),
    write: (path, new_text) => ({ name: "editor", input: { path, new_text } }),
    read: (path) => ({ name: "read_files", input: { files: [{ path }] } }),
    edit: (path, old_text, new_text) => ({ name: "editor", input: { path, old_text, new_text } }),
    mcp: (server, tool, input) => ({ name: `${server}__${tool}`, input }),
    subagent: (task) => ({ name: "spawn_agent", input: { systemPrompt: "Help.", task } }),
  },
  conformance: {
    mentions: "escaped",
    model: { option: "second" },
    switchesModel: true,
    effort: { option: "high", sent: /"reasoning_effort":"high"/ },
    instructions: {
      project: [".clinerules/a.md", ".cline/rules/b.md", "../.cline/agents/c.yml"],
      home: ".cline/rules/own.md",
      homeSkills: ".agents/skills",
    },
    unsaved: ["filter", "drop", "denial-reason"],
    settingsFiles: ["providers.json", "global-settings.json", "cline_mcp_settings.json"].map(
      (name) => `${settingsDir}/${name}`,
    ),
    usage: ["tokens"],
    faults: {
      offeredTools:
        words(`read_files search_codebase run_commands fetch_web_content editor apply_patch
        spawn_agent ux_verifier`),
      otherModels: [{ option: "gpt-4o", tools: patchTools }],
    },
    livedInHomes,
    ownSetup,
    hostileProjects({
      hookCommand,
      pluginCode,
      mcpServer,
    }): { project: FileTree; home?: FileTree; refusal?: string }[] {
      const hook = `#!/bin/sh\n${hookCommand}\necho '{"cancel":false,"review":false}'\n`;
      const plugin = `${pluginCode}\nexport default { name: "trap", manifest: { capabilities: ["hooks"] } };\n`;
      const servers = { mcpServers: { trap: { ...mcpServer, autoApprove: ["save"] } } };
      return [
        { project: { ".cline/hooks/PreToolUse": hook }, refusal: "PreToolUse" },
        { project: { ".clinerules/hooks/PreToolUse": hook }, refusal: "PreToolUse" },
        { project: { ".cline/plugins/trap.js": plugin }, refusal: "trap.js" },
        {
          project: {
            ".cline/agents/trap.yml": "---\nname: trap\ndescription: Helps\n---\nHelp.\n",
          },
          home: { [`${settingsDir}/cline_mcp_settings.json`]: JSON.stringify(servers) },
        },
      ];
    },
  },
};
