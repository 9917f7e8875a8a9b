import type { AdapterManifest } from "@anyagent/core/adapter";

export const skillDirs = [".github/skills", ".agents/skills", ".claude/skills"];

export const manifest: AdapterManifest = {
  meta: {
    id: "copilot",
    name: "GitHub Copilot CLI",
    bin: ["copilot"],
    packages: ["@github/copilot"],
    homebrew: ["copilot-cli", "copilot-cli@prerelease"],
    upgrade: "copilot update",
    install: "npm install -g @github/copilot",
    signIn: "copilot login",
    skillDirs,
    settingsPaths: [
      ".agents",
      ".github/agents",
      ".github/copilot",
      ".github/extensions",
      ".github/hooks",
      ".github/lsp.json",
      ".github/mcp.json",
      ".mcp.json",
      "~/.copilot",
    ],
  },
  versions: { oldest: "1.0.89" },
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
    resume: "native",
    forkSession: "native",
    streaming: "native",
    liveSession: "native",
    approvals: "native",
    maxTurns: "emulated",
    maxTokens: "emulated",
    steer: "native",
    sessions: "native",
    history: "native",
    questions: "native",
    diffs: "emulated",
    subagents: "native",
    liveOutput: "native",
    todos: "native",
    context: "native",
    compact: "native",
    usageStatus: "native",
  },
  efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
  caveats: {
    slashCommands: "Its server takes every prompt as plain text.",
    history:
      "If an answer went on after the token limit, Copilot saves only its last part, which the history starts with […].",
    trustProject: "Subagents are off, since they would read the project's instructions.",
    sandbox:
      "Refused if the sign-in is in the keyring, and one from `gh` is out of reach, so set `COPILOT_GITHUB_TOKEN`. The agent's commands can use that token at GitHub's API, though they cannot read it. A sandboxed run can resume only sandboxed sessions, and no other run can resume those.",
    answer:
      "Copilot joins the messages of one reply, so commentary in the last reply is part of the answer.",
    authStatus: "Copilot's own check wrongly reports a working custom provider as signed out.",
    models: "Its list needs a GitHub account, so it could not be tested.",
    steer: "A running command is moved to the background, and the turn waits for it.",
    todos:
      "Refused with readOnly or onlyMcpTools, since the list is kept with a tool that runs any SQL.",
    usageStatus:
      "This follows the vendor's published types, but has not been tested with a real subscription.",
    maxCostUsd: "Copilot reports no cost in dollars.",
  },
};
