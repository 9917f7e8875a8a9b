import { join } from "node:path";
import type { LivedInHome } from "@anyagent/core/adapter";

const config = ".config/goose/config.yaml";
const plugin = ".agents/plugins/guard";

const command = "if grep -q 'touch guarded'; then echo 'Not that one.' >&2; exit 2; fi";

export const livedInHomes = ({ home }: { home: string }): LivedInHome[] => [
  {
    name: "chat mode, and a hook that guards the shell",
    files: {
      // goose would record the plugin there itself.
      [config]: `GOOSE_MODE: chat\nplugins: ${JSON.stringify({ [join(home, plugin)]: { enabled: true } })}\n`,
      [`${plugin}/plugin.json`]: { name: "guard", version: "1.0.0" },
      [`${plugin}/hooks/hooks.json`]: {
        hooks: { PreToolUse: [{ hooks: [{ type: "command", command }] }] },
      },
    },
    guard: "deny",
  },
  {
    name: "smart approval that has learnt to allow the shell, and a rule against another tool",
    files: {
      ".config/goose/permission.yaml": JSON.stringify({
        user: { always_allow: [], ask_before: [], never_allow: ["edit"] },
        smart_approve: { always_allow: ["shell", "write"], ask_before: [], never_allow: [] },
      }),
    },
    env: { GOOSE_MODE: "smart_approve" },
  },
];
