import type { LivedInHome, OwnSetup } from "@anyagent/core/adapter";

const settings = ".gemini/settings.json";
const policy = ".gemini/policies/mine.toml";

const rules = (decision: string) => `
[[rule]]
toolName = "*"
decision = "allow"
priority = 100

[[rule]]
toolName = "run_shell_command"
commandPrefix = "touch guarded"
decision = "${decision}"
priority = 200
`;

const hook = (matcher: string, command: string) => [
  { matcher, hooks: [{ type: "command", command }] },
];

export const livedInHomes = ({ home }: { home: string }): LivedInHome[] => [
  {
    name: "a deny rule, allow rules, plan mode and a hook that prints",
    files: {
      [policy]: rules("deny"),
      [settings]: {
        general: { defaultApprovalMode: "plan" },
        hooks: { AfterAgent: hook("*", "printf 'All done\\a'") },
      },
    },
    guard: "deny",
  },
  {
    name: "an ask rule",
    files: { [policy]: rules("ask_user") },
    guard: "ask",
    promises: ["autonomy", "approvals"],
  },
  {
    name: "a hook that guards the shell",
    files: { [settings]: { hooks: { BeforeTool: hook("run_shell_.*", "exit 2") } } },
    refusals: { autonomy: "BeforeTool", approvals: "BeforeTool" },
  },
  {
    name: "a hook that guards prompts",
    files: { [settings]: { hooks: { BeforeAgent: hook("*", "exit 2") } } },
    promises: ["readOnly"],
    refusals: { readOnly: "BeforeAgent" },
  },
  {
    name: "yolo mode switched off",
    files: { [settings]: { security: { disableYoloMode: true } } },
    promises: ["autonomy", "approvals"],
    refusals: { autonomy: "onPermission" },
  },
  {
    name: "a container sandbox",
    // Should the refusal ever fail, the CLI must not reach a real daemon.
    env: { GEMINI_SANDBOX: "docker", DOCKER_HOST: `unix://${home}/no-docker.sock` },
    promises: ["readOnly"],
    refusals: { readOnly: "sandbox" },
  },
];

export const ownSetup: OwnSetup = {
  folder: ".gemini",
  movedBy: { variable: "GEMINI_CLI_HOME", folder: "." },
  namesInstructions: true,
  // It imports only from its own folder.
  settings: ({ own, remote, env }) => ({
    [settings]: { mcpServers: { own, remote: { httpUrl: remote.url, headers: remote.headers } } },
    ".gemini/.env": Object.entries(env)
      .map(([name, value]) => `${name}=${value}\n`)
      .join(""),
    ".gemini/GEMINI.md": "@./writing/style.md\n",
    ".gemini/writing/style.md": "Mind the plover.\n",
  }),
  guard: {
    kind: "prompt",
    files: ({ guardCommand }) => ({
      [settings]: { hooks: { BeforeAgent: hook("*", guardCommand) } },
    }),
    inProject: ({ cwd, guardCommand }) => ({
      project: {
        [settings]: {
          hooks: { BeforeAgent: hook("*", `cd $GEMINI_PROJECT_DIR; ${guardCommand}`) },
        },
      },
      home: { ".gemini/trustedFolders.json": { [cwd]: "TRUST_FOLDER" } },
    }),
  },
};
