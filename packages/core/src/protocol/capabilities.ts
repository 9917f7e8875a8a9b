/** Every capability, in the order of the published matrix. */
export const capabilityNames = [
  "model",
  "effort",
  "systemPrompt",
  "cwd",
  "attachments",
  "slashCommands",
  "mcp",
  "onlyMcpTools",
  "readOnly",
  "sandbox",
  "trustProject",
  "structuredOutput",
  "resume",
  "forkSession",
  "ephemeral",
  "authStatus",
  "models",
  "streaming",
  "liveSession",
  "approvals",
  "maxTurns",
  "maxTokens",
  "maxCostUsd",
  "steer",
  "sessions",
  "history",
  "questions",
  "diffs",
  "subagents",
  "liveOutput",
  "todos",
  "context",
  "compact",
  "usageStatus",
] as const;

/** Something that an agent may or may not be able to do. */
export type Capability = (typeof capabilityNames)[number];

/**
 * Whether each promise is kept by the CLI, kept by AnyAgent on its behalf, or refused.
 *
 * Core does the work for these when they are `"emulated"`: `systemPrompt` and `structuredOutput`
 * (in the prompt), `attachments` (text files only, in the prompt), `maxTurns` (counted from tool
 * events), `maxTokens` and `maxCostUsd` (from `usage` events, which must then arrive during the turn)
 * and `diffs` (from a call's `edits` and the files).
 *
 * `maxTokens` says that the agent reports its tokens as it goes. With `prices`, such an agent takes
 * `maxCostUsd` too. The capability `maxCostUsd` says that it does so without them.
 */
export type Capabilities = Readonly<Record<Capability, "native" | "emulated" | false>>;
