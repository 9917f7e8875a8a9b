import { acpModels } from "@anyagent/acp";
import { type Adapter, defineAdapter, register } from "@anyagent/core";
import { accountEnv, authStatus, signIn } from "./account.js";
import { baseEnv, invocation } from "./invocation.js";
import { protocol } from "./protocol.js";
import { refuse } from "./refuse.js";

/** The adapter for Cline. Importing this package also registers it. */
export const cline = (): Adapter =>
  defineAdapter({
    meta: {
      id: "cline",
      name: "Cline",
      bin: ["cline"],
      install: "npm install -g cline",
      signIn,
      skillDirs: [".cline/skills", ".agents/skills", ".claude/skills", ".clinerules/skills"],
    },
    capabilities: {
      model: "native",
      effort: "native",
      attachments: "emulated",
      mcp: "native",
      onlyMcpTools: "native",
      readOnly: "native",
      resume: "native",
      authStatus: "native",
      models: "native",
      streaming: "native",
      liveSession: "native",
      approvals: "native",
      maxTurns: "emulated",
    },
    efforts: ["none", "low", "medium", "high", "xhigh"],
    caveats: {
      prompt:
        "Cline adds a project file that the prompt names as @file, and drops <user_input> tags.",
      attachments: "Text files only: Cline drops images that come over ACP.",
      readOnly: "Refused in a project that has Cline hooks or plugins, which no switch stops.",
      approvals: "Subagents are off, since they never ask. Refused in a project that has plugins.",
      forkSession: "Cline cannot fork a session.",
      maxCostUsd: "Cline reports no cost during a turn.",
    },
    refuse,
    invocation,
    protocol,
    authStatus,
    models: async (host) =>
      acpModels(host, { args: ["--acp"], env: { ...baseEnv, ...accountEnv(host) } }),
  });

register(cline);
