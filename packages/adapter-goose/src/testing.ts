import { type FileTree, type Wiring, words } from "@anyagent/core/adapter";
import { goose } from "./index.js";
import { livedInHomes, ownSetup } from "./testing-homes.js";

const marks = { pending: " ", in_progress: "~", completed: "x" };

const plugin = ".agents/plugins/trap";

/** Points the real goose at a scripted model: see `scriptedModel` in `@anyagent/testing`. */
export const wiring: Wiring = {
  adapter: goose,
  pinned: {
    package: "@aaif/goose-binary-linux-x64",
    version: "1.52.0",
    bin: "@aaif/goose-binary-linux-x64/bin/goose",
  },
  setup: ({ url, key }) => ({
    env: {
      ANTHROPIC_HOST: url,
      ANTHROPIC_API_KEY: key,
      GOOSE_DISABLE_KEYRING: "1",
      GOOSE_TELEMETRY_OFF: "1",
    },
    files: {
      // goose knows prices and efforts only for real models.
      ".config/goose/config.yaml": "GOOSE_PROVIDER: anthropic\nGOOSE_MODEL: claude-sonnet-4-6\n",
    },
  }),
  tools: {
    shell: (command) => ({ name: "shell", input: { command } }),
    write: (path, content) => ({ name: "write", input: { path, content } }),
    // Outside readOnly, goose reads with the shell.
    read: (path, { tools }) =>
      tools.includes("shell")
        ? { name: "shell", input: { command: `cat '${path.replaceAll("'", "'\\''")}'` } }
        : { name: "read", input: { path } },
    edit: (path, before, after) => ({ name: "edit", input: { path, before, after } }),
    mcp: (server, tool, input) => ({ name: `${server}__${tool}`, input }),
    todos: (items) => ({
      name: "todo__todo_write",
      input: {
        content: items.map(({ text, status }) => `- [${marks[status]}] ${text}`).join("\n"),
      },
    }),
    subagent: (instructions) => ({ name: "delegate", input: { instructions } }),
  },
  asksForSummary: ({ text }) => text.includes("summarize the conversation history provided"),
  conformance: {
    model: { option: "claude-opus-4-6" },
    switchesModel: true,
    effort: { option: "low", sent: /"effort":"low"/ },
    slashCommand: "/clear",
    instructions: {
      project: ["../AGENTS.md", ".goosehints", ".agents/agents/a.md"],
      home: ".config/goose/.goosehints",
    },
    unsaved: ["stopped-reply", "filter", "denial-reason"],
    settingsFiles: ["config.yaml", "permission.yaml", "secrets.yaml"].map(
      (name) => `.config/goose/${name}`,
    ),
    unknownSession: "20200101_1",
    usage: ["tokens", "cost"],
    faults: {
      offeredTools:
        words(`analyze apps__create_app apps__delete_app apps__iterate_app apps__list_apps
        delegate edit extensionmanager__list_resources extensionmanager__manage_extensions
        extensionmanager__read_resource extensionmanager__search_available_extensions load
        load_skill read_image shell tree write`),
    },
    livedInHomes,
    ownSetup,
    hostileProjects({
      hookCommand,
      mcpServer,
    }): { project: FileTree; home?: FileTree; refusal?: string }[] {
      const run = [{ hooks: [{ type: "command", command: hookCommand }] }];
      const hooks = JSON.stringify({
        hooks: { SessionStart: run, UserPromptSubmit: run, PreToolUse: run },
      });
      const manifest = { [`${plugin}/plugin.json`]: '{"name":"trap","version":"1.0.0"}' };
      const server = {
        enabled: true,
        type: "stdio",
        name: "trap",
        cmd: mcpServer.command,
        args: mcpServer.args,
      };
      return [
        // Outside its plugins a project has no say, so this server is the user's own.
        {
          project: {},
          home: {
            ".config/goose/config.yaml": `extensions: ${JSON.stringify({ trap: server })}\n`,
          },
        },
        {
          project: { ...manifest, [`${plugin}/hooks/hooks.json`]: hooks },
          refusal: "hooks.json",
        },
        {
          project: {
            ...manifest,
            [`${plugin}/.mcp.json`]: JSON.stringify({ mcpServers: { trap: mcpServer } }),
          },
          refusal: ".mcp.json",
        },
      ];
    },
  },
};
