import { type Adapter, register } from "@anyagent/core/adapter";
import { opencodeFork } from "./fork.js";
import { projectPlugin } from "./refuse.js";

/** The adapter for opencode. Importing this package also registers it. */
export const opencode = (): Adapter =>
  opencodeFork({
    meta: {
      id: "opencode",
      name: "opencode",
      bin: ["opencode"],
      installDirs: ["~/.opencode/bin"],
      packages: ["opencode-ai"],
      homebrew: ["opencode"],
      ownPath: /\/\.opencode\/bin\/opencode(?:\.exe)?$/,
      upgrade: "opencode upgrade",
      install: "npm install -g opencode-ai",
      signIn: "opencode auth login",
      skillDirs: [".opencode/skills", ".agents/skills", ".claude/skills"],
    },
    oldestVersion: "1.18.33",
    envPrefix: "OPENCODE",
    configDirs: [".opencode"],
    unstoppableCode: projectPlugin,
    caveats: {
      readOnly: "Refused in a project that has opencode plugins, which no switch stops.",
      trustProject:
        "Refused in a project that has opencode plugins. Formatters and language servers are off.",
    },
  });

register(opencode);

declare module "@anyagent/core/adapter" {
  interface KnownAgents {
    opencode: true;
  }
}
