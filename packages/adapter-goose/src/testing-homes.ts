import { join } from "node:path";
import type { LivedInHome, OwnSetup } from "@anyagent/core/adapter";

const config = ".config/goose/config.yaml";
const plugin = ".agents/plugins/guard";

const command = "if grep -q 'touch guarded'; then echo 'Not that one.' >&2; exit 2; fi";

const guardFiles = (home: string, command: string, more = "") => ({
  // goose would record the plugin there itself.
  [config]: `${more}plugins: ${JSON.stringify({ [join(home, plugin)]: { enabled: true } })}\n`,
  [`${plugin}/plugin.json`]: { name: "guard", version: "1.0.0" },
  [`${plugin}/hooks/hooks.json`]: {
    hooks: { PreToolUse: [{ hooks: [{ type: "command", command }] }] },
  },
});

export const livedInHomes = ({ home }: { home: string }): LivedInHome[] => [
  {
    name: "chat mode, and a hook that guards the shell",
    files: guardFiles(home, command, "GOOSE_MODE: chat\n"),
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

export const ownSetup: OwnSetup = {
  folder: ".config/goose",
  movedBy: { variable: "XDG_DATA_HOME", folder: ".local/share" },
  settings({ own, remote, env }) {
    const extensions = {
      developer: { name: "developer", enabled: true, type: "platform" },
      own: {
        name: "own",
        enabled: true,
        type: "stdio",
        cmd: own.command,
        args: own.args,
        envs: own.env,
      },
      remote: {
        name: "remote",
        enabled: true,
        type: "streamable_http",
        uri: remote.url,
        headers: remote.headers,
      },
    };
    return {
      [config]: `extensions: ${JSON.stringify(extensions)}\n`,
      ".config/goose/secrets.yaml": env,
    };
  },
  guard: {
    kind: "call",
    files: ({ home, guardCommand }) => guardFiles(home, guardCommand),
    inProject({ cwd, guardCommand }) {
      const { [config]: known = "", ...project } = guardFiles(
        cwd,
        `cd "\${PLUGIN_ROOT}"; ${guardCommand}`,
      );
      return { project, home: { [config]: known } };
    },
  },
};
