// Importing an adapter registers it.

export { antigravity } from "@anyagent/adapter-antigravity";
export { claudeCode } from "@anyagent/adapter-claude-code";
export { cline } from "@anyagent/adapter-cline";
export { codex } from "@anyagent/adapter-codex";
export { continueCli } from "@anyagent/adapter-continue";
export { copilot } from "@anyagent/adapter-copilot";
export { cursor } from "@anyagent/adapter-cursor";
export { geminiCli } from "@anyagent/adapter-gemini-cli";
export { goose } from "@anyagent/adapter-goose";
export { kiloCode } from "@anyagent/adapter-kilo-code";
export { openclaw } from "@anyagent/adapter-openclaw";
export { opencode } from "@anyagent/adapter-opencode";
export { pi } from "@anyagent/adapter-pi";
export { type ProcessOptions, processAdapter } from "@anyagent/adapter-process";
export { qwenCode } from "@anyagent/adapter-qwen-code";
