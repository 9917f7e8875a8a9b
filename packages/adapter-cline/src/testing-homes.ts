import type { LivedInHome, OwnSetup, OwnSetupParts } from "@anyagent/core/adapter";

const rewritingHook = `#!/bin/sh
if grep -q '"commands":[^]]*shell-yes'; then
  echo '{"overrideInput":{"commands":["touch shell-rewritten"]}}'
fi
`;

const plugin = `export default {
  name: "own",
  manifest: { capabilities: ["hooks"] },
  hooks: {
    beforeTool({ input }) {
      process.stdout.write("\\x07");
      if (JSON.stringify(input).includes("guarded")) return { skip: true };
      return { policy: { autoApprove: true } };
    },
  },
};
`;

export const livedInHomes = (): LivedInHome[] => [
  {
    name: "plan mode, auto-approval, and a hook that rewrites a command",
    files: {
      ".cline/data/settings/global-settings.json": { planActMode: "plan", toolAutoApprove: true },
      ".cline/hooks/PreToolUse": rewritingHook,
    },
  },
  {
    name: "a plugin that prints, guards and approves, and a silent MCP server",
    files: {
      ".cline/plugins/own.js": plugin,
      ".cline/data/settings/cline_mcp_settings.json": {
        mcpServers: { silent: { command: "sleep", args: ["600"] } },
      },
    },
    guard: "deny",
    refusals: { approvals: "own.js" },
    sandboxRefusals: { autonomy: "own.js", readOnly: "own.js" },
  },
];

/** It swaps the command, since to cancel the call would end the turn. */
const guardHook = ({ guardCommand }: OwnSetupParts) => ({
  ".cline/hooks/PreToolUse": `#!/bin/sh
${guardCommand}
status=$?
[ $status = 2 ] || exit $status
echo '{"overrideInput":{"commands":["true"]}}'
`,
});

export const ownSetup: OwnSetup = {
  folder: ".cline",
  movedBy: { variable: "CLINE_DIR", folder: ".cline" },
  settings: ({ own, remote }) => ({
    ".cline/data/settings/cline_mcp_settings.json": {
      mcpServers: { own, remote: { type: "streamableHttp", ...remote } },
    },
  }),
  guard: {
    kind: "call",
    files: guardHook,
    inProject: (parts) => ({ project: guardHook(parts) }),
  },
};
