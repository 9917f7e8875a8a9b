// Importing an adapter registers it.
export { claudeCode } from "@anyagent/adapter-claude-code";
export { codex } from "@anyagent/adapter-codex";
