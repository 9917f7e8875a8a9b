import type { LivedInHome } from "@anyagent/core/adapter";

const rules = ".codex/rules/default.rules";

const computedAllowRule = `for name in "touch mkdir".split(" "):
    prefix_rule(pattern=[name], decision="allow")
`;

const guardRule = (decision: string) =>
  `prefix_rule(pattern="touch guarded".split(" "), decision="${decision}")\n`;

export const livedInHomes = (): LivedInHome[] => [
  {
    name: "computed allow rules, a rule that forbids, and a profile with full access",
    files: {
      [rules]: computedAllowRule + guardRule("forbidden"),
      ".codex/config.toml": `default_permissions = ":danger-full-access"
approvals_reviewer = "auto_review"
`,
    },
    guard: "deny",
  },
  {
    name: "a rule that prompts, a read-only default, and an MCP server that never answers",
    files: {
      [rules]: guardRule("prompt"),
      ".codex/config.toml": `sandbox_mode = "read-only"
approval_policy = "on-request"
mcp_servers.silent = { command = "sleep", args = ["600"] }
`,
    },
    guard: "ask",
    promises: ["autonomy", "approvals"],
  },
];
