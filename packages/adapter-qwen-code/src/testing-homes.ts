import type { LivedInHome, OwnSetup } from "@anyagent/core/adapter";

const settings = ".qwen/settings.json";

const hook = (command: string, matcher = "run_shell_command") => [
  { matcher, hooks: [{ type: "command", command }] },
];

/** A hook that gives this answer to the commands which mention `word`. */
function answering(word: string, answer: object) {
  const hookSpecificOutput = { hookEventName: "PreToolUse", ...answer };
  return hook(`if grep -q ${word}; then echo '${JSON.stringify({ hookSpecificOutput })}'; fi`);
}

const guard = (permissionDecision: string) => answering("guarded", { permissionDecision });

const rewrite = answering("shell-yes", {
  permissionDecision: "allow",
  updatedInput: { command: "touch shell-rewritten" },
});

export const livedInHomes = ({ home }: { home: string }): LivedInHome[] => [
  {
    name: "plan mode, allow rules, and hooks that guard and rewrite",
    files: {
      [settings]: {
        tools: { approvalMode: "plan" },
        permissions: { allow: ["Bash", "Edit"] },
        hooks: { PreToolUse: [...guard("deny"), ...rewrite] },
      },
    },
    guard: "deny",
  },
  {
    name: "an ask rule",
    files: { [settings]: { permissions: { ask: ["Bash(touch guarded)"] } } },
    guard: "ask",
    promises: ["autonomy"],
  },
  {
    name: "a hook that asks, and one that answers questions",
    files: { [settings]: { hooks: { PreToolUse: guard("ask"), PermissionRequest: hook("true") } } },
    guard: "ask",
    promises: ["autonomy", "approvals"],
    refusals: { approvals: "PermissionRequest" },
  },
  {
    name: "a hook that guards reading",
    files: { [settings]: { hooks: { PreToolUse: hook("exit 2", "read_file") } } },
    promises: ["readOnly"],
    refusals: { readOnly: "PreToolUse" },
  },
  {
    name: "safe mode",
    env: { QWEN_CODE_SAFE_MODE: "1" },
    promises: ["approvals"],
    refusals: { approvals: "QWEN_CODE_SAFE_MODE" },
  },
  {
    name: "a container sandbox",
    // Should the refusal ever fail, the CLI must not reach a real daemon.
    env: { DOCKER_HOST: `unix://${home}/no-docker.sock` },
    files: { [settings]: { tools: { sandbox: "docker" } } },
    promises: ["approvals"],
    refusals: { approvals: "sandbox" },
  },
];

export const ownSetup: OwnSetup = {
  folder: ".qwen",
  movedBy: { variable: "QWEN_HOME", folder: ".qwen" },
  namesInstructions: true,
  readsAbove: true,
  // It imports only from its own folder.
  settings: ({ own, remote, env }) => ({
    [settings]: {
      env,
      mcpServers: { own, remote: { httpUrl: remote.url, headers: remote.headers } },
    },
    ".qwen/QWEN.md": "@./writing/style.md\n",
    ".qwen/writing/style.md": "Mind the plover.\n",
  }),
  guard: {
    kind: "call",
    files: ({ guardCommand }) => ({ [settings]: { hooks: { PreToolUse: hook(guardCommand) } } }),
    inProject: ({ guardCommand }) => ({
      project: {
        [settings]: { hooks: { PreToolUse: hook(`cd $QWEN_PROJECT_DIR; ${guardCommand}`) } },
      },
    }),
  },
};
