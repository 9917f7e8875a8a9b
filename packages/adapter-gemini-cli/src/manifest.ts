import type { AdapterManifest } from "@anyagent/core/adapter";

export const skillDirs = [".gemini/skills", ".agents/skills", ".claude/skills"];

export const manifest: AdapterManifest = {
  meta: {
    id: "gemini-cli",
    name: "Gemini CLI",
    bin: ["gemini"],
    packages: ["@google/gemini-cli"],
    homebrew: ["gemini-cli"],
    install: "npm install -g @google/gemini-cli",
    signIn: "gemini",
    skillDirs,
    settingsPaths: [".agents", ".gemini"],
  },
  // A schema needs `resume`, to ask again after a miss.
  versions: {
    oldest: "0.61.0",
    since: {
      resume: "0.72.0",
      models: "0.72.0",
      maxTurns: "0.72.0",
      maxTokens: "0.72.0",
      structuredOutput: "0.72.0",
      context: "0.72.0",
      diffs: "0.72.0",
    },
  },
  capabilities: {
    sandbox: "emulated",
    model: "native",
    attachments: "native",
    slashCommands: "native",
    mcp: "native",
    onlyMcpTools: "native",
    readOnly: "native",
    resume: "native",
    authStatus: "emulated",
    models: "native",
    streaming: "native",
    liveSession: "native",
    approvals: "native",
    maxTurns: "emulated",
    maxTokens: "emulated",
    sessions: "emulated",
    history: "emulated",
    diffs: "emulated",
    context: "native",
  },
  emulates: ["trustProject"],
  attachmentKinds: ["image", "pdf"],
  hidesMcpFailures: true,
  instructions: { files: ["GEMINI.md"], followsLinksUnder: ["mcp-only"] },
  caveats: {
    slashCommands:
      "It runs its built-in commands. A skill or an `@file` reaches the model as text.",
    history:
      "Gemini CLI does not save your reason for a denial, an empty reply, or that a filter or the token limit stopped a reply.",
    trustProject:
      "Its file tools cannot open the project's GEMINI.md, .gemini, skills or .env, though its shell can.",
    sandbox:
      "Refused if the key is in the keychain. A key that the CLI saved in `gemini-credentials.json` cannot be hidden, so set `GEMINI_API_KEY` or list that file in `read`. A sandboxed run can resume only sandboxed sessions, and no other run can resume those.",
    answer:
      "With a Google sign-in, the CLI does not tell when a reply was cut off or filtered. When a hook stops a prompt, the CLI does not pass on the hook's message.",
    effort: "Gemini CLI has no setting for it that lasts one run.",
    readOnly: "The project's settings and skills are not loaded.",
    resume: "A session can be resumed only in the folder where it began.",
    forkSession: "Gemini CLI cannot fork a session over ACP.",
    approvals:
      "Subagents and the MCP servers in settings files are off, as they could act unasked.",
    maxCostUsd: "Gemini CLI reports no cost.",
    usage:
      "Usage leaves out requests that the CLI makes for itself, such as those to choose a model or for a summary. There is no usage before 0.72.0.",
    maxTokens: "A subagent's tokens are counted when it ends.",
  },
};
