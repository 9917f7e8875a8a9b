import type { AdapterManifest } from "@anyagent/core/adapter";

export const skillDirs = [".agents/skills", "skills"];

const noEvents = "It prints one document at the end, with no text deltas or tool calls.";
const noSessions = "Its one-shot mode keeps no session.";

export const manifest: AdapterManifest = {
  meta: {
    id: "openclaw",
    name: "OpenClaw",
    bin: ["openclaw"],
    packages: ["openclaw"],
    upgrade: "openclaw update",
    install: "npm install -g openclaw",
    signIn: "openclaw models auth login",
    skillDirs,
    settingsPaths: [".agents", ".openclaw"],
  },
  versions: { oldest: "2026.9.6" },
  capabilities: {
    sandbox: "emulated",
    model: "native",
    effort: "native",
    attachments: "emulated",
    slashCommands: "native",
    mcp: "native",
    onlyMcpTools: "native",
    ephemeral: "native",
    readOnly: "native",
    authStatus: "native",
    models: "native",
  },
  emulates: ["trustProject"],
  efforts: ["off", "minimal", "low", "medium", "high", "xhigh", "adaptive", "max", "ultra"],
  // For a model with the smallest context window. No setting lifts it.
  longestToolResult: 16_000,
  instructions: { files: ["AGENTS.md"] },
  caveats: {
    trustProject:
      "Refused in a project that has OpenClaw plugins. If the project has skills, the user's own skills are off too. OpenClaw's file tools cannot open .env.",
    sandbox:
      "A sign-in in its database is out of reach, so give the key in `openclaw.json` or a variable. Refused if the user has exec approvals. Any plugin that fails to load stops the run.",
    answer: "It reports no reasoning and no tool results.",
    prompt:
      "The CLI points the model to a skill named as $name, and attaches images named by path.",
    attachments: "Text files only.",
    resume: noSessions,
    forkSession: noSessions,
    liveSession: noSessions,
    streaming: noEvents,
    approvals: "It can ask only through a running Gateway.",
    maxTurns: noEvents,
    maxTokens: "It reports its tokens only at the end.",
    maxCostUsd: "It reports the cost only at the end.",
  },
};
