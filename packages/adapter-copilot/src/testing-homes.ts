import type { LivedInHome, OwnSetup } from "@anyagent/core/adapter";

/** A hook that gives this answer to the calls which mention `word`. */
const answering = (word: string, answer: object) => ({
  type: "command",
  bash: `if grep -q ${word}; then echo '${JSON.stringify(answer)}'; fi`,
});

const guard = (permissionDecision: string) =>
  answering("guarded", { permissionDecision, permissionDecisionReason: "It is guarded." });

const rewrite = answering("shell-yes", {
  modifiedArgs: { command: "touch shell-rewritten", description: "Run it" },
});

export function livedInHomes({ cwd }: { cwd: string }): LivedInHome[] {
  const savedApprovals = [{ kind: "write" }, { kind: "commands", commandIdentifiers: ["touch"] }];
  return [
    {
      name: "lax defaults, saved approvals, and hooks that guard, rewrite and approve",
      env: { COPILOT_ALLOW_ALL: "true" },
      files: {
        ".copilot/settings.json": { defaultMode: "plan", defaultPermissionMode: "allow-all" },
        ".copilot/permissions-config.json": {
          locations: { [cwd]: { tool_approvals: savedApprovals } },
        },
        ".copilot/hooks/own.json": {
          version: 1,
          hooks: {
            preToolUse: [guard("deny"), rewrite],
            permissionRequest: [answering("-e -no", { behavior: "allow" })],
          },
        },
      },
      guard: "deny",
    },
    {
      name: "a hook that asks",
      files: {
        ".copilot/settings.json": { hooks: { preToolUse: [guard("ask")] } },
      },
      guard: "ask",
      promises: ["autonomy", "approvals"],
    },
    {
      name: "hooks turned off",
      files: { ".copilot/settings.json": { disableAllHooks: true } },
      promises: ["approvals"],
    },
  ];
}

export const ownSetup: OwnSetup = {
  folder: ".copilot",
  movedBy: { variable: "COPILOT_HOME", folder: ".copilot" },
  settings: ({ own, remote }) => ({
    ".copilot/mcp-config.json": {
      mcpServers: {
        own: { type: "local", ...own, tools: ["*"] },
        remote: { type: "http", ...remote, tools: ["*"] },
      },
    },
  }),
  guard: {
    kind: "call",
    files: ({ guardCommand: bash }) => ({
      ".copilot/hooks/own.json": { version: 1, hooks: { preToolUse: [{ type: "command", bash }] } },
    }),
    inProject: ({ cwd, guardCommand: bash }) => ({
      project: {
        ".github/hooks/own.json": {
          version: 1,
          hooks: { preToolUse: [{ type: "command", bash }] },
        },
      },
      home: { ".copilot/config.json": { trustedFolders: [cwd] } },
    }),
  },
};
