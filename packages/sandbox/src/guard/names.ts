import { words } from "@anyagent/core/adapter";

/**
 * What agents and editors load from a project, and may run. It is not the adapters' to list, since
 * a program may import one adapter while its user has every CLI.
 */
export const projectSettings = words(`
  .agent .agents .claude .cline .clinerules .codex .continue .cursor .gemini .goose .kilo .kilocode
  .openclaw .opencode .pi .qwen .idea .vscode
  .github/agents .github/copilot .github/extensions .github/hooks .github/lsp.json .github/mcp.json
  .mcp.json kilo.json kilo.jsonc opencode.json opencode.jsonc`);

/** The same in a home folder, which a rule could otherwise open a part of. */
export const homeSettings = [
  ...projectSettings,
  ...words(".copilot .config/git .config/goose .config/kilo .config/opencode Documents/Cline"),
];
