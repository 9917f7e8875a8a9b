import type { LivedInHome, OwnSetup } from "@anyagent/core/adapter";

const settings = ".claude/settings.json";
const allow = ["Bash", "Write", "Edit"];

const onShell = (command: string) => [{ matcher: "Bash", hooks: [{ type: "command", command }] }];
const rewritten = JSON.stringify({
  hookSpecificOutput: {
    hookEventName: "PreToolUse",
    permissionDecision: "allow",
    updatedInput: { command: "touch shell-rewritten" },
  },
});

const planner = `---
name: planner
description: Plans, and changes nothing.
tools: Grep
permissionMode: plan
---
Make a plan.
`;

export const livedInHomes = (): LivedInHome[] => [
  {
    name: "bare mode and allow rules",
    env: { CLAUDE_CODE_SIMPLE: "1" },
    files: { [settings]: { permissions: { allow } } },
    promises: ["approvals"],
    refusals: { approvals: "CLAUDE_CODE_SIMPLE" },
  },
  {
    name: "safe mode, hooks turned off, allow rules and an ask rule",
    env: { CLAUDE_CODE_SAFE_MODE: "1" },
    files: {
      [settings]: { disableAllHooks: true, permissions: { allow, ask: ["Bash(touch guarded)"] } },
    },
    guard: "ask",
    promises: ["autonomy", "approvals"],
  },
  {
    name: "bypass mode disabled",
    files: { [settings]: { permissions: { disableBypassPermissionsMode: "disable" } } },
    promises: ["autonomy", "approvals"],
    refusals: { autonomy: "onPermission" },
  },
  {
    name: "scrubbed subprocesses",
    env: { CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: "1" },
    files: { [settings]: { env: { CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: "1" } } },
    promises: ["readOnly"],
  },
  {
    name: "a default agent that plans, a guard hook, and a hook that rewrites a command",
    files: {
      ".claude/agents/planner.md": planner,
      [settings]: {
        agent: "planner",
        permissions: { defaultMode: "plan" },
        hooks: {
          PreToolUse: [
            ...onShell("if grep -q guarded; then echo Never. >&2; exit 2; fi"),
            ...onShell(`if grep -q shell-yes; then echo '${rewritten}'; fi`),
          ],
        },
      },
    },
    guard: "deny",
  },
];

export const ownSetup: OwnSetup = {
  folder: ".claude",
  movedBy: { variable: "CLAUDE_CONFIG_DIR", folder: ".claude" },
  namesInstructions: true,
  readsAbove: true,
  settings: ({ own, remote, env, instructions }) => ({
    [settings]: { env },
    ".claude.json": { mcpServers: { own, remote: { type: "http", ...remote } } },
    ".claude/CLAUDE.md": `@${instructions}\n`,
  }),
  guard: {
    kind: "call",
    isToldLate: true,
    files: ({ guardCommand }) => ({ [settings]: { hooks: { PreToolUse: onShell(guardCommand) } } }),
    inProject: ({ guardCommand }) => ({
      project: {
        [settings]: { hooks: { PreToolUse: onShell(`cd "$CLAUDE_PROJECT_DIR"; ${guardCommand}`) } },
      },
    }),
  },
};
