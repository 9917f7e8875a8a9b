import { opencodeFork } from "@anyagent/adapter-opencode/fork";
import { type Adapter, register } from "@anyagent/core";

/** The adapter for Kilo Code, a fork of opencode. Importing this package also registers it. */
export const kiloCode = (): Adapter =>
  opencodeFork({
    meta: {
      id: "kilo-code",
      name: "Kilo Code",
      bin: ["kilocode", "kilo"],
      // A small text editor has this name too.
      ambiguous: { kilo: "kilo acp" },
      install: "npm install -g @kilocode/cli",
      signIn: "kilo auth login",
      skillDirs: [".kilo/skills", ".agents/skills", ".claude/skills"],
    },
    caveats: {
      settings:
        'The CLI itself adds `$schema` to a config file that lacks it, and on its first start ever adds `"bash": "allow"` to an existing kilo.json.',
    },
    envPrefix: "KILO",
    configDirs: [".kilo", ".kilocode"],
    // A skill can hold shell commands that run when it is loaded.
    readOnlyEnv: { KILO_DISABLE_SKILL_SHELL: "1" },
  });

register(kiloCode);
