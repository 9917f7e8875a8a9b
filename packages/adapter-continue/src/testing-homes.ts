import type { LivedInHome, OwnSetup } from "@anyagent/core/adapter";

export const livedInHomes = (): LivedInHome[] => [
  {
    name: "rules that allow some calls and forbid others",
    files: {
      ".continue/permissions.yaml": "allow: [Read]\nask: [Fetch]\nexclude: ['Bash(rm *)']\n",
    },
    promises: ["autonomy"],
  },
];

export const ownSetup: OwnSetup = {
  folder: ".continue",
  settings: ({ own, remote, env }) => ({
    ".continue/config.yaml": {
      mcpServers: [
        { name: "own", ...own },
        {
          name: "remote",
          type: "streamable-http",
          url: remote.url,
          requestOptions: { headers: remote.headers },
        },
      ],
    },
    ".continue/.env": Object.entries(env)
      .map(([name, value]) => `${name}=${value}\n`)
      .join(""),
  }),
};
