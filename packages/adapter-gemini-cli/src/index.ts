import { type Adapter, defineAdapter, register } from "@anyagent/core";
import { invocation } from "./invocation.js";
import { refuse } from "./policy.js";
import { authStatus, models } from "./probes.js";
import { protocol } from "./protocol.js";

/** The adapter for Gemini CLI. Importing this package also registers it. */
export const geminiCli = (): Adapter =>
  defineAdapter({
    meta: {
      id: "gemini-cli",
      name: "Gemini CLI",
      bin: ["gemini"],
      install: "npm install -g @google/gemini-cli",
      signIn: "gemini",
      skillDirs: [".gemini/skills", ".agents/skills", ".claude/skills"],
    },
    capabilities: {
      model: "native",
      attachments: "native",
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
    },
    attachmentKinds: ["image", "pdf"],
    caveats: {
      effort: "Gemini CLI has no setting for it that lasts one run.",
      readOnly: "The project's settings and skills are not loaded.",
      resume: "Only in the folder where the session began.",
      forkSession: "Gemini CLI cannot fork a session over ACP.",
      approvals:
        "Subagents and the MCP servers in settings files are off, as they could act unasked.",
      maxCostUsd: "Gemini CLI reports no cost.",
      usage:
        "Leaves out the CLI's own side requests, such as model routing; absent if a subagent ran.",
    },
    refuse: (_prompt, settings, host) => refuse(settings, host),
    invocation,
    protocol,
    authStatus,
    models,
  });

register(geminiCli);
