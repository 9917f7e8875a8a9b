import { type Adapter, defineAdapter, register } from "@anyagent/core/adapter";
import { footprint } from "./footprint.js";
import { history, sessions } from "./history.js";
import { invocation, nativeSchema, valueFlags } from "./launch.js";
import { authStatus, models, usageWindows } from "./probes.js";
import { protocol } from "./protocol.js";
import { harmlessTools } from "./tools.js";

/** The adapter for Claude Code. Importing this package also registers it. */
export const claudeCode = (): Adapter =>
  defineAdapter({
    meta: {
      id: "claude-code",
      name: "Claude Code",
      aliases: ["claude"],
      bin: ["claude"],
      installDirs: ["~/.claude/local"],
      packages: ["@anthropic-ai/claude-code"],
      homebrew: ["claude-code", "claude-code@latest"],
      ownPath: /\/claude\/versions\/(\d+\.\d+\.\d+)$/,
      install: "npm install -g @anthropic-ai/claude-code",
      upgrade: "claude update",
      signIn: "claude auth login",
      skillDirs: [".claude/skills"],
    },
    versions: { oldest: "2.1.286" },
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
      forkSession: "native",
      authStatus: "native",
      models: "native",
      streaming: "native",
      liveSession: "native",
      approvals: "native",
      maxTurns: "native",
      maxCostUsd: "native",
      steer: "native",
      sessions: "emulated",
      history: "emulated",
      questions: "native",
      diffs: "emulated",
      subagents: "native",
      liveOutput: "emulated",
      todos: "native",
      context: "native",
      compact: "native",
      usageStatus: "native",
    },
    caveats: {
      sandbox:
        "The agent's commands can read a subscription's sign-in file, and credentials for Bedrock or Vertex.",
      steer:
        "A message that comes during the last reply starts maxTurns' count again, and is a turn of its own in history.",
      history: "It lacks a subagent's own calls.",
      liveOutput: "Only for a command that is the only one open, and only its first 4 MiB.",
      usageStatus: "Only an account could prove the windows, which follow the vendor's types.",
    },
    efforts: ["low", "medium", "high", "xhigh", "max"],
    attachmentKinds: ["image", "pdf"],
    harmlessTools,
    instructions: {
      files: ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/CLAUDE.md", ".claude/rules"],
      followsLinksUnder: ["mcp-only"],
    },
    valueFlags,
    nativeSchema,
    footprint,
    invocation,
    protocol,
    authStatus,
    models,
    usageWindows,
    sessions,
    history,
  });

register(claudeCode);

declare module "@anyagent/core/adapter" {
  interface KnownAgents {
    "claude-code": true;
  }
}
