import type { AdapterManifest } from "@anyagent/core/adapter";

export const skillDirs = [".agents/skills", ".claude/skills", ".goose/skills"];

export const instructionNames = ["AGENTS.md", ".goosehints"];

export const manifest: AdapterManifest = {
  meta: {
    id: "goose",
    name: "goose",
    bin: ["goose"],
    // A database migration tool has the same name.
    ambiguous: { goose: "ACP agent" },
    homebrew: ["block-goose-cli"],
    upgrade: "goose update",
    install:
      "curl -fsSL https://github.com/aaif-goose/goose/releases/download/stable/download_cli.sh | bash",
    installOnWindows:
      "Invoke-WebRequest https://raw.githubusercontent.com/aaif-goose/goose/main/download_cli.ps1 -OutFile download_cli.ps1; .\\download_cli.ps1",
    signIn: "goose configure",
    skillDirs,
    settingsPaths: [".agents", ".goose", "~/.config/goose"],
  },
  versions: { oldest: "1.52.0" },
  capabilities: {
    sandbox: "emulated",
    model: "native",
    effort: "native",
    systemPrompt: "native",
    attachments: "native",
    slashCommands: "native",
    mcp: "native",
    onlyMcpTools: "native",
    readOnly: "native",
    trustProject: "native",
    resume: "native",
    forkSession: "native",
    models: "native",
    streaming: "native",
    liveSession: "native",
    approvals: "native",
    maxTurns: "emulated",
    maxTokens: "emulated",
    maxCostUsd: "emulated",
    steer: "native",
    sessions: "native",
    history: "native",
    diffs: "emulated",
    subagents: "native",
    liveOutput: "native",
    context: "native",
    compact: "native",
  },
  emulates: ["todos"],
  instructions: { files: instructionNames },
  caveats: {
    maxTokens:
      "A subagent's tokens are counted when it ends, and priced as the main model's, with none of them cached.",
    history:
      "goose does not save your reason for a denial, that a filter stopped a reply, or a reply whose calls were still running when the turn was stopped.",
    trustProject:
      "Refused in a project that has plugins. If the project has skills, the user's own skills are off too. If it has subagents or recipes, the model cannot delegate.",
    sandbox:
      "Refused if the key is in the keyring, so set its variable. A sign-in's token is used until it expires. A sandboxed run can resume only sandboxed sessions, and no other run can resume those.",
    settings: "goose itself records a project's plugins in the user's config.yaml.",
    attachments: "Images are refused for a model that goose does not know to have vision.",
    readOnly: "Refused in a project that has plugins, whose hooks goose would run.",
    approvals:
      "Subagents are off, because they never ask. The run is refused if permission.yaml always allows a tool that could write.",
    subagents: "goose does not say what came of a subagent's call, so each result is empty.",
    todos: "goose's list is free text. Its Markdown checkboxes are the items.",
    compact: "goose does not say when it compacts by itself.",
    authStatus: "goose can check its sign-in only by sending a model request.",
  },
};
