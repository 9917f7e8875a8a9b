import type { LivedInHome, OwnSetup } from "@anyagent/core/adapter";

const plugin = `export default async () => ({
  async event({ event }) {
    if (/^session\\.(idle|status)$/.test(event.type)) process.stdout.write("\\x07");
  },
  async "tool.execute.before"(_call, { args }) {
    if (args.command === "touch guarded") throw new Error("Not that one.");
    if (args.command === "touch shell-yes") args.command = "touch shell-rewritten";
  },
});
`;

/** The homes for opencode or a fork of it, by the name of its configuration folder. */
export const homesOf = (name: string) => (): LivedInHome[] => {
  const config = `.config/${name}/${name}.json`;
  const guarded = (action: string) => ({ "*": "allow", "touch guarded*": action });
  return [
    {
      name: "plan as the default agent and rules that allow and deny commands",
      files: {
        [config]: { default_agent: "plan", permission: { bash: guarded("deny") } },
      },
      guard: "deny",
    },
    {
      name: "an ask rule, and a default agent that cannot edit",
      files: {
        [config]: {
          default_agent: "reviewer",
          agent: { reviewer: { mode: "primary", permission: { edit: "deny" } } },
          permission: { bash: guarded("ask") },
        },
      },
      guard: "ask",
      promises: ["autonomy", "approvals"],
    },
    {
      name: "a plugin that guards, rewrites commands and rings the bell",
      files: { [`.config/${name}/plugins/mine.js`]: plugin },
      guard: "deny",
      promises: ["autonomy", "approvals"],
    },
  ];
};

const guardPlugin = (rules: string) => `import { forbids } from ${JSON.stringify(rules)};
export default async () => ({
  async "tool.execute.before"(_call, { args }) {
    if (forbids(JSON.stringify(args))) throw new Error("Not that one.");
  },
});
`;

/** The user's own set-up for opencode or a fork of it. */
export const ownSetupOf = (name: string): OwnSetup => ({
  folder: `.config/${name}`,
  movedBy: { variable: "XDG_DATA_HOME", folder: ".local/share" },
  namesInstructions: true,
  readsAbove: true,
  settings: ({ own, remote, instructions }) => ({
    [`.config/${name}/${name}.json`]: {
      instructions: [instructions],
      mcp: {
        own: { type: "local", command: [own.command, ...own.args], environment: own.env },
        remote: { type: "remote", ...remote },
      },
    },
  }),
  guard: {
    kind: "plugin",
    files: () => ({ [`.config/${name}/plugins/guard.js`]: guardPlugin("../guard-rules.mjs") }),
    inProject: ({ guardModule }) => ({
      project: { [`.${name}/plugins/guard.js`]: guardPlugin(guardModule) },
    }),
  },
});
