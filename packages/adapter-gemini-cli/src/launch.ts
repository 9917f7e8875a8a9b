import { basename } from "node:path";
import {
  type Env,
  flag,
  type Host,
  hidingFiles,
  type Invocation,
  type Settings,
  supervisingOption,
  unsupported,
  words,
} from "@anyagent/core/adapter";
import { responsesFile } from "./answer.js";
import { callersMode, policyFile, policyFor } from "./approvals.js";
import { skillDirs } from "./manifest.js";
import { effectiveSettings, extensionFolders, savedVariables, userFolder } from "./settings.js";

export const baseEnv = (host: Host, trustProject = true) => ({
  ...savedVariables(host, trustProject),
  // Otherwise the CLI loads itself twice, only to raise Node's heap limit.
  GEMINI_CLI_NO_RELAUNCH: "true",
  // Otherwise it answers a sign-in that no longer works by opening a browser.
  NO_BROWSER: "true",
});

/** With this, none of a project's settings, hooks, servers or variables are loaded. */
export const distrust = { GEMINI_CLI_TRUST_WORKSPACE: "false" };

export const valueFlags = words(`--model -m --approval-mode --policy --admin-policy --allowed-tools
  --allowed-mcp-server-names --extensions -e --include-directories --record-responses`);

/**
 * In a folder that it does not trust, the CLI also starts no MCP server, runs none of the user's
 * hooks and will not work unasked. So it is told to trust a folder in which it finds nothing.
 */
function withoutProject(settings: Settings, host: Host): Env {
  const except = [userFolder(host), ...extensionFolders(host)];
  // These two are read even without trust.
  if (settings.readOnly) return hidingFiles(host, { names: [".env", ".gemini/agents"], except });
  return hidingFiles(host, {
    names: [".env", ".gemini", ...skillDirs],
    nested: [
      "GEMINI.md",
      ...effectiveSettings(host, settings)
        .list("context.fileName")
        .map((name) => basename(name)),
    ],
    except,
    switches: { GEMINI_CLI_TRUST_WORKSPACE: ["false", "true"] },
  });
}

function policyArgs(settings: Settings, host: Host): string[] {
  const path = host.tempFile(policyFile, policyFor(settings, host));
  if (!settings.supervised) {
    // Ours on the command line would displace those that the settings name.
    const configured = effectiveSettings(host, settings).list("adminPolicyPaths");
    return [path, ...configured].map((each) => `--admin-policy=${each}`);
  }
  if (path.includes(",")) {
    const message = `Gemini CLI would split ${path} at its comma, and run unrestricted. Use another temporary folder.`;
    throw unsupported(message, { option: supervisingOption(settings) });
  }
  // A server that a settings file marks as trusted is never asked about. An empty list allows all.
  const servers = [...Object.keys(settings.mcp), host.randomId()];
  return [`--admin-policy=${path}`, ...servers.map((name) => `--allowed-mcp-server-names=${name}`)];
}

/** The files in which the CLI notes what it leaves out of ACP. */
export const recordsFor = (settings: Settings, host: Host) => ({
  responses: responsesFile(settings, host),
  debugLog: host.env.GEMINI_DEBUG_LOG_FILE || host.tempFile("debug.log", ""),
});

export type Records = ReturnType<typeof recordsFor>;

export function invocation(
  settings: Settings,
  host: Host,
  { responses, debugLog }: Records,
): Invocation {
  const { readOnly, trustProject, model } = settings;
  return {
    args: [
      "--acp",
      ...(callersMode(settings)
        ? []
        : ["--approval-mode", settings.supervised ? "default" : "yolo"]),
      ...policyArgs(settings, host),
      // With --skip-trust, a start that takes over ten seconds would load the project's settings.
      ...(readOnly ? ["--extensions", "none"] : flag("--skip-trust", trustProject)),
      ...flag("--model", model),
      ...flag("--record-responses", responses),
    ],
    env: {
      ...baseEnv(host, trustProject),
      GEMINI_DEBUG_LOG_FILE: debugLog,
      // Its terminal would break a command's errors at 80 columns, and with them the paths that were blocked.
      // On macOS a sandbox has no terminal at all.
      ...(settings.sandboxed && { GEMINI_PTY_INFO: "child_process" }),
      ...(readOnly && distrust),
      ...(!trustProject && withoutProject(settings, host)),
    },
  };
}
