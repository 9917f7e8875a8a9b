import type { AdapterManifest } from "@anyagent/core/adapter";

/** What differs between the manifests of opencode and a fork of it. */
export interface ForkIdentity extends Pick<AdapterManifest, "meta" | "caveats"> {
  /** The oldest release that passes the conformance suite. */
  oldestVersion?: string;
}

export const instructionNames = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];

/** The manifest of a CLI that is built from opencode's code. */
export const forkManifest = (fork: ForkIdentity): AdapterManifest => ({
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
    slashCommands: "native",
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
    maxTokens: "emulated",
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
});
