import type { AdapterManifest } from "@anyagent/core/adapter";

export const manifest: AdapterManifest = {
  meta: {
    id: "antigravity",
    name: "Antigravity",
    bin: ["agy"],
    installDirs: ["%LOCALAPPDATA%/agy/bin"],
    install: "curl -fsSL https://antigravity.google/cli/install.sh | bash",
    installOnWindows: "irm https://antigravity.google/cli/install.ps1 | iex",
    upgrade: "agy update",
    signIn: "agy",
    skillDirs: [".agents/skills"],
    settingsPaths: [".agent", ".agents", ".gemini"],
  },
  capabilities: {
    model: "native",
    effort: "native",
    attachments: "emulated",
    slashCommands: "native",
    structuredOutput: "native",
    resume: "native",
    authStatus: "native",
    models: "native",
    streaming: "native",
    maxTurns: "emulated",
    maxTokens: "emulated",
  },
  caveats: {
    answer:
      "Antigravity does not say whether a token limit or a filter cut an answer short, or whether a command failed.",
    effort: "Needs a model id that has no effort in it.",
    maxTokens: "This follows its published output, but has not been tested on the real CLI.",
    readOnly: "Its plan mode and its sandbox both let writes through.",
  },
  efforts: ["low", "medium", "high", "xhigh", "max"],
};
