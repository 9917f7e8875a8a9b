import { join } from "node:path";
import { opencodeFork } from "@anyagent/adapter-opencode/fork";
import { type Adapter, type Host, register } from "@anyagent/core/adapter";
import { configDirs, olderServers, olderSettings } from "./settings.js";

/**
 * Without this marker, Kilo Code's next start, whatever the command, adds `"bash": "allow"` to the
 * user's permissions. No switch stops that.
 */
function skipMigration(host: Host): void {
  const config = host.env.XDG_CONFIG_HOME || join(host.home, ".config");
  host.markerFile(join(config, "kilo", ".bash-permission-migrated"));
}

/** The adapter for Kilo Code, a fork of opencode. Importing this package also registers it. */
export const kiloCode = (): Adapter =>
  opencodeFork({
    meta: {
      id: "kilo-code",
      name: "Kilo Code",
      bin: ["kilocode", "kilo"],
      // A small text editor has this name too.
      ambiguous: { kilo: "kilo acp" },
      installDirs: ["~/.kilo/bin"],
      packages: ["@kilocode/cli"],
      homebrew: ["kilo"],
      ownPath: /\/\.kilo\/bin\/kilo(?:\.exe)?$/,
      upgrade: "kilo upgrade",
      install: "npm install -g @kilocode/cli",
      signIn: "kilo auth login",
      skillDirs: [".kilo/skills", ".agents/skills", ".claude/skills"],
    },
    oldestVersion: "7.7.7",
    workingAgent: "code",
    planningAgents: ["plan", "ask", "orchestrator"],
    envPrefix: "KILO",
    pluginPackage: "@kilocode/plugin",
    configDirs,
    unstoppableServers: olderServers,
    unstoppableSettings: olderSettings,
    caveats: {
      trustProject:
        "Refused in a project that has .kilocodemodes or .kilocodeignore. Formatters and language servers are off.",
    },
    backgroundTools: ["background_process", "schedule_wakeup", "cancel_wakeup"],
    beforeStart: skipMigration,
    // A skill can hold shell commands that run when it is loaded.
    readOnlyEnv: { KILO_DISABLE_SKILL_SHELL: "1" },
  });

register(kiloCode);

declare module "@anyagent/core/adapter" {
  interface KnownAgents {
    "kilo-code": true;
  }
}
