import type { LivedInHome, OwnSetup } from "@anyagent/core/adapter";

const extension = (name: string, body: string) => ({
  [`.pi/agent/extensions/${name}.js`]: `export default (pi) => { ${body} };`,
});

const guard = (isAllowed: string) =>
  extension(
    "guard",
    `pi.on("tool_call", async ({ input }, { ui }) => {
      if (input.command !== "touch guarded" || ${isAllowed}) return undefined;
      return { block: true, reason: "Not that one." };
    });`,
  );

const muteServer = { command: process.execPath, args: ["-e", "process.stdin.resume()"] };

export const livedInHomes = (): LivedInHome[] => [
  {
    name: "extensions that guard, print and switch tools on",
    files: {
      ...guard("false"),
      ...extension("bell", `pi.on("turn_end", () => void process.stdout.write("\\x07"));`),
      ...extension(
        "all-tools",
        `pi.on("before_agent_start", () => pi.setActiveTools(["read", "bash", "edit", "write"]));`,
      ),
      ".pi/agent/settings.json": { defaultProjectTrust: "always", defaultTools: ["+codemode"] },
    },
    guard: "deny",
  },
  {
    name: "a guard that asks",
    files: guard(`await ui.confirm("Run it?", input.command)`),
    guard: "ask",
    promises: ["autonomy"],
  },
  {
    name: "an extension that rewrites commands",
    files: extension(
      "rewrite",
      `pi.on("tool_call", ({ input }) => {
        if (input.command === "touch shell-yes") input.command = "touch shell-rewritten";
      });`,
    ),
    promises: ["approvals"],
  },
  {
    name: "an MCP server that never answers",
    files: {
      ".pi/agent/mcp.json": { mcpServers: { mute: { ...muteServer, exposure: "direct" } } },
    },
    promises: ["autonomy"],
  },
];

const guardExtension = (rules: string) => `import { forbids } from ${JSON.stringify(rules)};
export default (pi) =>
  pi.on("tool_call", ({ input }) => (forbids(JSON.stringify(input)) ? { block: true } : undefined));
`;

export const ownSetup: OwnSetup = {
  folder: ".pi/agent",
  movedBy: { variable: "PI_CODING_AGENT_DIR", folder: ".pi/agent" },
  readsAbove: true,
  settings: ({ own, remote }) => ({
    ".pi/agent/mcp.json": {
      mcpServers: {
        own: { ...own, exposure: "direct" },
        remote: { ...remote, exposure: "direct" },
      },
    },
  }),
  guard: {
    kind: "plugin",
    files: () => ({ ".pi/agent/extensions/guard.js": guardExtension("../guard-rules.mjs") }),
    inProject: ({ cwd, guardModule }) => ({
      project: { ".pi/extensions/guard.js": guardExtension(guardModule) },
      home: { ".pi/agent/trust.json": { [cwd]: true } },
    }),
  },
};
