import type { AdapterManifest } from "@anyagent/core/adapter";

export const skillDirs = [".agents/skills", ".pi/skills"];

export const manifest: AdapterManifest = {
  meta: {
    id: "pi",
    name: "Pi",
    bin: ["pi"],
    packages: ["@earendil-works/pi-coding-agent"],
    upgrade: "pi update",
    install: "npm install -g @earendil-works/pi-coding-agent",
    signIn: "pi auth login <provider>",
    skillDirs,
    settingsPaths: [".agents", ".pi"],
  },
  // Earlier releases lack `--no-mcp`, or the forms of `--tools` that the runs need.
  versions: { oldest: "1.3.0" },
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
    ephemeral: "native",
    forkSession: "native",
    authStatus: "native",
    models: "native",
    streaming: "native",
    liveSession: "native",
    approvals: "native",
    maxTurns: "emulated",
    maxTokens: "emulated",
    maxCostUsd: "emulated",
    steer: "native",
    sessions: "emulated",
    history: "emulated",
    diffs: "emulated",
    liveOutput: "native",
    context: "native",
    compact: "native",
  },
  emulates: ["questions"],
  efforts: ["off", "minimal", "low", "medium", "high", "xhigh", "max"],
  caveats: {
    slashCommands: "It runs `/commands`. An `@file` reaches the model as text.",
    sandbox: "Refused on a Claude subscription; use an API key.",
    resume: "A session resumes only in its own cwd; a fork works in any.",
    questions:
      "Pi has no such tool, so the model is given one. Extensions' own dialogs go to onQuestion too.",
    compact: "Pi keeps the latest 20,000 tokens whole, so it leaves a short session as it is.",
  },
};
