import type { AdapterManifest } from "@anyagent/core/adapter";

export const signIn = "cline auth";

export const manifest: AdapterManifest = {
  meta: {
    id: "cline",
    name: "Cline",
    bin: ["cline"],
    packages: ["cline"],
    upgrade: "npm install -g cline@latest",
    install: "npm install -g cline",
    signIn,
    skillDirs: [".cline/skills", ".agents/skills", ".clinerules/skills"],
    settingsPaths: [".agents", ".cline", ".clinerules", "~/Documents/Cline"],
  },
  // Earlier releases run the script that a project's `bunfig.toml` names, whatever the options.
  versions: { oldest: "3.0.76" },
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
    resume: "native",
    authStatus: "native",
    models: "native",
    streaming: "native",
    liveSession: "native",
    approvals: "native",
    maxTurns: "emulated",
    maxTokens: "emulated",
    sessions: "emulated",
    history: "emulated",
    diffs: "emulated",
  },
  emulates: ["trustProject", "subagents"],
  efforts: ["none", "low", "medium", "high", "xhigh"],
  instructions: {
    files: ["AGENTS.md", ".clinerules", ".cline/rules"],
    followsLinksUnder: ["read-only", "mcp-only"],
  },
  caveats: {
    slashCommands: "It expands `@files`, and sends a `/command` to the model as text.",
    trustProject: "Refused in a project that has Cline hooks or plugins.",
    sandbox:
      "Cline cannot be asked to renew a sign-in, so its token is used until it expires. Then run Cline once outside a sandbox. Refused if a plugin has a `beforeTool` hook, since Cline hides its failure. A sandboxed run can resume only sandboxed sessions, and no other run can resume those.",
    prompt:
      "If Cline would take an `@` in the prompt for a file to add, each `@` is sent as `\\@`, with a note to ignore the backslash. Cline drops <user_input> tags.",
    attachments: "Text files only: Cline drops images that come over ACP.",
    readOnly: "Refused in a project that has Cline hooks or plugins, which no switch stops.",
    approvals:
      "Subagents are off, since they never ask. Refused where the project or the user has plugins.",
    history:
      "The history leaves out the tool calls that subagents made. Cline does not save your reason for a denial, that a filter stopped a reply, or which text belonged to a reply that broke off.",
    subagents:
      "Cline does not mark their calls, so a call has a parent only while just one subagent works.",
    forkSession: "Cline cannot fork a session.",
    maxTokens:
      "It needs a provider with Anthropic's, OpenAI's or Google's API. With another, such as Bedrock, the run stops at the second reply.",
    maxCostUsd: "Cline reports no cost during a turn.",
  },
  hidesMcpFailures: true,
};
