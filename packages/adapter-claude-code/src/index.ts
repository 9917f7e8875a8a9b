import { type Adapter, defineAdapter, register } from "@anyagent/core/adapter";
import { footprint } from "./footprint.js";
import { history, sessions } from "./history.js";
import { invocation, nativeSchema, valueFlags } from "./launch.js";
import { refuse } from "./own-sandbox.js";
import { authStatus, models, usageWindows } from "./probes.js";
import { protocol } from "./protocol.js";
import { renewSignIn } from "./sign-in.js";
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
        "It takes the place of Claude's own sandbox, and is refused if that guards a file in the project. Credentials for a cloud, and a subscription's token in a variable, must be listed in `read` or `env`. With a subscription, a hook with `args` is refused, and so is macOS. A project's or a plugin's guard that fails stops the run, but its call may have begun.",
      steer:
        "If a message arrives during the model's last reply, the count for maxTurns starts again, and history() shows the message as a turn of its own.",
      history: "The history leaves out the tool calls that subagents made.",
      liveOutput:
        "A command's output is live only while no other command is running, and only for its first 4 MiB.",
      usageStatus:
        "This follows the vendor's published types, but has not been tested with a real subscription.",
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
    refuse,
    invocation,
    protocol,
    renewSignIn,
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
