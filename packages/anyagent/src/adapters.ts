// Importing an adapter registers it.

export { antigravity } from "@anyagent/adapter-antigravity";
export { claudeCode } from "@anyagent/adapter-claude-code";
export { codex } from "@anyagent/adapter-codex";
export { cursor } from "@anyagent/adapter-cursor";
export { type ProcessOptions, processAdapter } from "@anyagent/adapter-process";
