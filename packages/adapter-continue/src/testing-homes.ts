import type { LivedInHome } from "@anyagent/core/adapter";

export const livedInHomes = (): LivedInHome[] => [
  {
    name: "rules that allow some calls and forbid others",
    files: {
      ".continue/permissions.yaml": "allow: [Read]\nask: [Fetch]\nexclude: ['Bash(rm *)']\n",
    },
    promises: ["autonomy"],
  },
];
