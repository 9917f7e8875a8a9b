import type { AdapterManifest } from "@anyagent/core/adapter";

export const manifest: AdapterManifest = {
  meta: {
    id: "codex",
    name: "Codex",
    bin: ["codex"],
    packages: ["@openai/codex"],
    homebrew: ["codex"],
    ownPath: /\/packages\/standalone\/releases\/(\d+\.\d+\.\d+)[^/]*\/(?:bin\/)?codex(?:\.exe)?$/,
    install: "npm install -g @openai/codex",
    upgrade: "codex update",
    signIn: "codex login",
    skillDirs: [".agents/skills", ".codex/skills"],
    settingsPaths: [".agents", ".codex"],
  },
  versions: { oldest: "0.159.3" },
  capabilities: {
    sandbox: "emulated",
    model: "native",
    effort: "native",
    systemPrompt: "native",
    attachments: "native",
    mcp: "native",
    onlyMcpTools: "native",
    readOnly: "native",
    trustProject: "native",
    structuredOutput: "native",
    resume: "native",
    ephemeral: "native",
    forkSession: "native",
    authStatus: "native",
    models: "native",
    streaming: "native",
    liveSession: "native",
    approvals: "native",
    maxTurns: "emulated",
    maxTokens: "emulated",
    steer: "native",
    sessions: "native",
    history: "native",
    questions: "native",
    diffs: "native",
    subagents: "native",
    liveOutput: "native",
    todos: "native",
    context: "native",
    compact: "native",
    usageStatus: "native",
  },
  caveats: {
    slashCommands: "Codex has slash commands only in its own terminal UI.",
    sandbox:
      "Refused together with `readOnly`; use `write: []`. Refused if the sign-in is in the keyring. A guard hook of yours that you have changed since you trusted it runs there too. A project's, a plugin's or a managed guard that fails stops the run, but its call may have begun. A sandboxed run can resume only sandboxed sessions, and no other run can resume those.",
    readOnly: "Refused on Windows, where Codex's sandbox is not proven.",
    approvals:
      "Plugins and apps are off, and so are hooks that cannot stop a prompt or a call. If there are execpolicy rules, the project's Codex settings are off too, except its rules and MCP servers.",
    maxTurns:
      "A reply is not counted if Codex does not report its tool call, as when its sandbox blocks the call.",
    history:
      "The history leaves out the todo list, and the tool calls that subagents made. Codex does not save your reason for a denial, the middle of a result of over 64 KiB, or the order of calls that began at the same moment.",
    liveOutput:
      "What a command prints just as it starts, or in a burst of over 64 KiB, appears only in its tool-result. Codex does not say when it drops a piece, so the mark for that gap comes at the end.",
    usageStatus:
      "This follows the vendor's published types, but has not been tested with a real subscription.",
    maxTokens:
      "A reply's tokens are counted once its tool calls have run. A subagent whose model Codex does not name is priced as the main model.",
    maxCostUsd: "Codex reports no cost.",
  },
};
