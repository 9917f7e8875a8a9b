import { type Adapter, defineAdapter, register } from "@anyagent/core/adapter";
import { footprint } from "./footprint.js";
import { history, sessions } from "./history.js";
import { invocation, skillDirs, valueFlags } from "./launch.js";
import { authStatus, models } from "./probes.js";
import { protocol } from "./protocol.js";
import { refuse } from "./refuse.js";
import { renewSignIn } from "./sign-in.js";
import { questionTool } from "./tools.js";

/** The adapter for Pi. Importing this package also registers it. */
export const pi = (): Adapter =>
  defineAdapter({
    meta: {
      id: "pi",
      name: "Pi",
      bin: ["pi"],
      packages: ["@earendil-works/pi-coding-agent"],
      upgrade: "pi update",
      install: "npm install -g @earendil-works/pi-coding-agent",
      signIn: "pi auth login <provider>",
      skillDirs,
    },
    // Earlier releases lack `--no-mcp`, or the forms of `--tools` that the runs need.
    versions: { oldest: "1.3.0" },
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
      resume: "native",
      forkSession: "native",
      authStatus: "native",
      models: "native",
      streaming: "native",
      liveSession: "native",
      approvals: "native",
      maxTurns: "emulated",
      maxCostUsd: "emulated",
      steer: "native",
      sessions: "emulated",
      history: "emulated",
      questions: "emulated",
      diffs: "emulated",
      liveOutput: "native",
      context: "native",
      compact: "native",
    },
    efforts: ["off", "minimal", "low", "medium", "high", "xhigh", "max"],
    caveats: {
      sandbox: "Refused on a Claude subscription; use an API key.",
      resume: "A session resumes only in its own cwd; a fork works in any.",
      questions:
        "Pi has no such tool, so the model is given one. Extensions' own dialogs go to onQuestion too.",
      compact: "Pi keeps the latest 20,000 tokens whole, so it leaves a short session as it is.",
    },
    valueFlags,
    harmlessTools: ["ls", questionTool],
    footprint,
    refuse,
    invocation,
    protocol,
    renewSignIn,
    authStatus,
    models,
    sessions,
    history,
  });

register(pi);

declare module "@anyagent/core/adapter" {
  interface KnownAgents {
    pi: true;
  }
}
