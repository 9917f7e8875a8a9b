import type { AdapterManifest } from "@anyagent/core/adapter";

export const manifest: AdapterManifest = {
  meta: {
    id: "qwen-code",
    name: "Qwen Code",
    bin: ["qwen"],
    packages: ["@qwen-code/qwen-code"],
    homebrew: ["qwen-code"],
    upgrade: "qwen update",
    install: "npm install -g @qwen-code/qwen-code",
    signIn: "qwen (then /auth)",
    skillDirs: [".qwen/skills", ".agents/skills"],
    settingsPaths: [".agents", ".qwen", ".mcp.json"],
  },
  versions: { oldest: "0.24.4" },
  capabilities: {
    sandbox: "emulated",
    model: "native",
    effort: "native",
    // Its own flag would put the text on the command line.
    systemPrompt: "emulated",
    attachments: "emulated",
    slashCommands: "native",
    mcp: "native",
    onlyMcpTools: "native",
    readOnly: "native",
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
    sessions: "emulated",
    history: "emulated",
    questions: "native",
    diffs: "emulated",
    subagents: "native",
    todos: "native",
    context: "native",
    compact: "native",
  },
  emulates: ["trustProject"],
  efforts: ["low", "medium", "high", "xhigh", "max"],
  instructions: { files: ["QWEN.md", "AGENTS.md"] },
  caveats: {
    trustProject:
      "Its file tools cannot open the project's instruction files, .qwen, skills, .mcp.json or .env, though its shell can.",
    sandbox:
      "Qwen Code cannot be asked to renew a sign-in, so its token is used until it expires. Then run `qwen` once outside a sandbox.",
    answer:
      "It never says why the model stopped, so a reply that a filter cuts short looks complete. When a hook stops a prompt, the CLI does not pass on the hook's message.",
    settings:
      "The CLI itself adds `$version` to a settings file that lacks it. readOnly refuses such a project.",
    prompt:
      "If the CLI would take an `@` in the prompt for a file, or split an email address at it, each `@` is sent as `\\@`, with a note to ignore the backslash.",
    attachments: "Text files only: its two-way input carries no images.",
    approvals:
      "Subagents are off. Hooks are off too, unless the user has one that may be a guard, in which case skills are off instead. A question left for ten minutes is denied.",
    resume: "A session resumes or forks only in its own cwd.",
    maxTokens: "In an ephemeral run, a subagent's tokens are counted only as the turn ends.",
    steer: "Over stream-json it takes a message only once its turn is over.",
    history:
      "The history leaves out the tool calls that subagents made. Qwen Code does not save that the token limit stopped a reply, or the middle of a long result. It saves a skill's `/command` as the text that it expands to.",
    questions: "A question left for ten minutes goes unanswered.",
    compact:
      "Qwen Code does not say when it compacts by itself. compact() fails if a summary would be no shorter.",
    maxCostUsd: "It reports no cost.",
  },
};
