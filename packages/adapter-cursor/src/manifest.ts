import type { AdapterManifest } from "@anyagent/core/adapter";

export const manifest: AdapterManifest = {
  meta: {
    id: "cursor",
    name: "Cursor",
    bin: ["cursor-agent", "agent"],
    ambiguous: { agent: "--approve-mcps" },
    installDirs: ["%LOCALAPPDATA%/cursor-agent"],
    homebrew: ["cursor-cli"],
    ownPath: /\/cursor-agent\/versions\/([^/]+)\//,
    install: "curl https://cursor.com/install -fsS | bash",
    installOnWindows: "irm 'https://cursor.com/install?win32=true' | iex",
    upgrade: "cursor-agent update",
    signIn: "cursor-agent login",
    skillDirs: [".agents/skills", ".cursor/skills", ".claude/skills", ".codex/skills"],
    settingsPaths: [".agents", ".cursor"],
  },
  capabilities: {
    model: "native",
    attachments: "emulated",
    slashCommands: "native",
    readOnly: "native",
    resume: "native",
    authStatus: "native",
    models: "native",
    streaming: "native",
    maxTurns: "emulated",
  },
  instructions: {
    files: ["AGENTS.md", "CLAUDE.md", ".cursorrules", ".cursor/rules"],
    followsLinksUnder: ["read-only"],
  },
  caveats: {
    maxTokens: "It reports its tokens only at the end.",
    model:
      "Cursor saves the model as the default, so the run gets a throw-away copy of the settings. It then has no session id, and is refused in a session or with resume.",
    answer: "Cursor does not say whether a token limit or a filter cut an answer short.",
    effort: "The effort is part of a model's id.",
    readOnly:
      "This relies on Cursor's ask mode, and not on a sandbox. A project with hooks, MCP servers or permission rules is refused.",
    resume: "A session can be resumed only in the folder where it began.",
  },
};
