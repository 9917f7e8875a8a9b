import { createHash } from "node:crypto";
import type { LivedInHome, OwnSetup } from "@anyagent/core/adapter";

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
    sandboxRefusals: { readOnly: "write: []" },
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

/** An inline table or array. */
const toml = (value: unknown) => JSON.stringify(value).replace(/("[\w-]+"):/g, "$1 = ");

/** The hash by which Codex knows that the user has reviewed a hook. */
function reviewed(command: string): string {
  const hooks = [{ async: false, command, timeout: 600, type: "command" }];
  const identity = JSON.stringify({ event_name: "pre_tool_use", hooks });
  return `sha256:${createHash("sha256").update(identity).digest("hex")}`;
}

const hookFile = (command: string) => ({
  ".codex/hooks.json": { hooks: { PreToolUse: [{ hooks: [{ type: "command", command }] }] } },
});

const trustedHook = (folder: string, command: string) =>
  `hooks.state."${folder}/.codex/hooks.json:pre_tool_use:0:0".trusted_hash = "${reviewed(command)}"\n`;

export const ownSetup: OwnSetup = {
  folder: ".codex",
  movedBy: { variable: "CODEX_HOME", folder: ".codex" },
  namesInstructions: true,
  settings: ({ own, remote, env, instructions }) => ({
    ".codex/config.toml": `model_instructions_file = ${toml(instructions)}
shell_environment_policy.set = ${toml(env)}
mcp_servers.own = ${toml({ ...own, required: true })}
mcp_servers.remote = ${toml({ url: remote.url, http_headers: remote.headers, required: true })}
`,
  }),
  guard: {
    kind: "call",
    isToldLate: true,
    files: ({ home, guardCommand }) => ({
      ...hookFile(guardCommand),
      ".codex/config.toml": trustedHook(home, guardCommand),
    }),
    inProject: ({ cwd, guardCommand }) => ({
      project: hookFile(guardCommand),
      home: {
        ".codex/config.toml": `projects.${toml(cwd)}.trust_level = "trusted"\n${trustedHook(cwd, guardCommand)}`,
      },
    }),
  },
};
