import { type Adapter, defineAdapter, register, type Transport } from "@anyagent/core/adapter";
import { history, sessions } from "./app-server/history.js";
import { appServer } from "./app-server/protocol.js";
import { execParser } from "./exec/events.js";
import { execInvocation, needsExec, valueFlags } from "./exec/launch.js";
import { footprint } from "./footprint.js";
import { authStatus, models, usageWindows } from "./probes.js";
import { nativeSchema } from "./prompt.js";
import { refuse } from "./refuse.js";

const exec: Transport = { invocation: execInvocation, parser: execParser };

/** The adapter for Codex. Importing this package also registers it. */
export const codex = (): Adapter =>
  defineAdapter({
    meta: {
      id: "codex",
      name: "Codex",
      bin: ["codex"],
      packages: ["@openai/codex"],
      homebrew: ["codex"],
      ownPath: /\/packages\/standalone\/releases\/(\d+\.\d+\.\d+)[^/]*\/(?:bin\/)?codex(?:\.exe)?$/,
      install: "npm install -g @openai/codex",
      upgrade: "codex update",
      signIn: "codex login",
      skillDirs: [".agents/skills", ".codex/skills"],
    },
    versions: { oldest: "0.159.3" },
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
      maxTurns: "emulated",
      steer: "native",
      sessions: "native",
      history: "native",
      questions: "native",
      diffs: "native",
      subagents: "native",
      liveOutput: "native",
      todos: "native",
      context: "native",
      compact: "native",
      usageStatus: "native",
    },
    valueFlags,
    harmlessTools: ["wait"],
    caveats: {
      sandbox:
        "The agent's commands can read a ChatGPT sign-in file. A sign-in in the keyring is out of reach. Sandboxed sessions are kept apart.",
      readOnly: "Refused on Windows, where Codex's sandbox is not proven.",
      streaming:
        "With extraArgs that only codex exec takes, such as --profile, or with readOnly when the user's execpolicy rules all allow, each message arrives whole, each turn starts a process, and the model is offered no subagents. Such a run cannot be steered, refuses onQuestion, todos and compact(), and gives no diffs, live output or context events.",
      approvals:
        "Plugins, apps and hooks that guard nothing are off, and where execpolicy rules exist, so are the project's Codex settings other than its rules and MCP servers.",
      maxTurns:
        "A reply goes uncounted if Codex reports no call for it, as when the sandbox blocks one. In a run that does not stream Codex marks no replies, so each call that ends with no other open counts as one.",
      answer:
        "In a run that does not stream, Codex does not say that a hook stopped the prompt, which is then no-answer, and it does not tell the model's notes to the user from its answer.",
      history: "It lacks a subagent's own calls, and the todo list.",
      liveOutput: "What a command prints in its first instant is only in its result.",
      usageStatus: "Only an account could prove the windows, which follow the vendor's types.",
      maxCostUsd: "Codex reports no cost.",
      usage: "Absent when a run that does not stream resumes a session.",
    },
    footprint,
    transport: (settings, host) => (needsExec(settings, host) ? exec : appServer),
    refuse,
    nativeSchema,
    authStatus,
    models,
    usageWindows,
    sessions,
    history,
  });

register(codex);

declare module "@anyagent/core/adapter" {
  interface KnownAgents {
    codex: true;
  }
}
