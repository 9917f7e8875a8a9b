import type { LivedInHome, OwnSetup } from "@anyagent/core/adapter";

const config = ".openclaw/openclaw.json";

export const livedInHomes = (): LivedInHome[] => [
  {
    name: "every tool, and code mode",
    files: { [config]: { tools: { profile: "full", codeMode: { enabled: true } } } },
    promises: ["readOnly"],
  },
  {
    name: "a profile for messaging, in an included file",
    files: {
      [config]: { tools: { $include: "./tools.json5" } },
      ".openclaw/tools.json5": "{ profile: 'messaging', // No files.\n}",
    },
    promises: ["autonomy", "readOnly"],
    refusals: { autonomy: "tools.profile", readOnly: "tools.profile" },
  },
  {
    name: "a list of tools that leaves out reading",
    files: { [config]: { tools: { allow: ["web_search"] } } },
    promises: ["readOnly"],
    refusals: { readOnly: "tools.allow" },
  },
  {
    name: "an older setting that asks before every command",
    files: { [config]: { tools: { exec: { security: "full", ask: "always" } } } },
    promises: ["autonomy"],
    refusals: { autonomy: "tools.exec.ask" },
  },
];

// It has no guard, since `agent exec` never calls a plugin's `before_tool_call`.
export const ownSetup: OwnSetup = {
  folder: ".openclaw",
  settings: ({ own, remote, env }) => ({
    [config]: {
      env: { vars: env },
      mcp: { servers: { own, remote: { ...remote, transport: "streamable-http" } } },
    },
  }),
};
