import { type Adapter, defineAdapter, register } from "@anyagent/core/adapter";
import { invocation, valueFlags } from "./launch.js";
import { protocol } from "./protocol.js";
import { refuse } from "./refuse.js";
import { skillDirs } from "./session.js";
import { harmlessTools } from "./tools.js";

/** The adapter for GitHub Copilot CLI. Importing this package also registers it. */
export const copilot = (): Adapter =>
  defineAdapter({
    meta: {
      id: "copilot",
      name: "GitHub Copilot CLI",
      bin: ["copilot"],
      packages: ["@github/copilot"],
      homebrew: ["copilot-cli", "copilot-cli@prerelease"],
      upgrade: "copilot update",
      install: "npm install -g @github/copilot",
      signIn: "copilot login",
      skillDirs,
    },
    versions: { oldest: "1.0.89" },
    capabilities: {
      model: "native",
      effort: "native",
      systemPrompt: "native",
      attachments: "native",
      mcp: "native",
      onlyMcpTools: "native",
      readOnly: "native",
      resume: "native",
      forkSession: "native",
      streaming: "native",
      liveSession: "native",
      approvals: "native",
      maxTurns: "emulated",
    },
    efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
    harmlessTools,
    valueFlags,
    caveats: {
      answer:
        "Copilot joins the messages of one reply, so commentary in the last reply is part of the answer.",
      authStatus: "Its only check says that a working custom provider is signed out.",
      models: "Its list needs a GitHub account, so it could not be tested.",
      maxCostUsd: "Copilot reports no cost in dollars.",
    },
    refuse,
    framing: "content-length",
    invocation,
    protocol,
  });

register(copilot);

declare module "@anyagent/core/adapter" {
  interface KnownAgents {
    copilot: true;
  }
}
