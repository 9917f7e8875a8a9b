import { type Adapter, defineAdapter, type Host, type Settings } from "@anyagent/core/adapter";
import { footprint } from "./footprint.js";
import { history, sessions } from "./history.js";
import { invocation } from "./launch.js";
import { authStatus, models } from "./probes.js";
import { protocol } from "./protocol.js";
import { refuse } from "./refuse.js";
import { instructionNames, type OpencodeFork } from "./settings.js";
import { renewSignIn } from "./sign-in.js";
import { harmlessTools } from "./tools.js";

export type { OpencodeFork };

/** The adapter for a CLI that is built from opencode's code. */
export const opencodeFork = (fork: OpencodeFork): Adapter =>
  defineAdapter({
    meta: fork.meta,
    versions:
      fork.oldestVersion === undefined
        ? undefined
        : { oldest: fork.oldestVersion, inHandshake: true },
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
      sessions: "native",
      history: "native",
      questions: "native",
      diffs: "emulated",
      subagents: "native",
      liveOutput: "native",
      todos: "native",
      context: "native",
      compact: "native",
    },
    harmlessTools,
    valueFlags: ["--cwd", "--hostname", "--port", "--log-level", "--mdns-domain", "--cors"],
    instructions: { files: instructionNames, followsLinksUnder: ["mcp-only"] },
    caveats: {
      trustProject:
        "Formatters and language servers are off, since they run the project's own programs.",
      sandbox:
        "Refused on a Claude subscription; use an API key. A plugin file that fails to load stops the run, but the CLI does not tell when one from npm cannot be imported. A sandboxed run can resume only sandboxed sessions, and no other run can resume those.",
      resume: "A session can be resumed only in the folder where it began.",
      steer: "A message joins the history at once, so it stays there if the run is then aborted.",
      history: "The history leaves out the tool calls that subagents made.",
      context: "The context's size is reported only at the end of each turn.",
      settings: "The CLI itself adds `$schema` to a config file that lacks it.",
      ...fork.caveats,
    },
    footprint: (host) => footprint(fork, host),
    refuse: (_prompt, settings, host) => refuse(fork, settings, host),
    invocation: (settings: Settings, host: Host) => invocation(fork, settings, host),
    protocol: (channel, settings, host) => protocol(fork, channel, settings, host),
    renewSignIn: (host, { isRejected }) => renewSignIn(fork, host, isRejected),
    authStatus: (host) => authStatus(fork, host),
    models: (host) => models(fork, host),
    sessions: (host, limit) => sessions(fork, host, limit),
    history: (host, id) => history(fork, host, id),
  });
