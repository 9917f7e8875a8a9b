import {
  flag,
  type Host,
  type Invocation,
  type Settings,
  unsupported,
  words,
} from "@anyagent/core/adapter";
import { responsesFile } from "./answer.js";
import { callersMode, isRestricted, policyFile, policyFor } from "./approvals.js";
import { effectiveSettings, savedVariables } from "./settings.js";

export const baseEnv = (host: Host) => ({
  ...savedVariables(host),
  // Otherwise the CLI loads itself twice, only to raise Node's heap limit.
  GEMINI_CLI_NO_RELAUNCH: "true",
});

/** With this, none of a project's settings, hooks, servers or variables are loaded. */
export const distrust = { GEMINI_CLI_TRUST_WORKSPACE: "false" };

export const valueFlags = words(`--model -m --approval-mode --policy --admin-policy --allowed-tools
  --allowed-mcp-server-names --extensions -e --include-directories --record-responses`);

function policyArgs(settings: Settings, host: Host): string[] {
  const path = host.tempFile(policyFile, policyFor(settings, host));
  if (!isRestricted(settings)) {
    // Ours on the command line would displace those that the settings name.
    const configured = effectiveSettings(host, settings).list("adminPolicyPaths");
    return [path, ...configured].map((each) => `--admin-policy=${each}`);
  }
  if (path.includes(",")) {
    const message = `Gemini CLI would split ${path} at its comma, and run unrestricted. Use another temporary folder.`;
    throw unsupported(message);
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
  const { readOnly, model } = settings;
  return {
    args: [
      "--acp",
      ...(callersMode(settings)
        ? []
        : ["--approval-mode", isRestricted(settings) ? "default" : "yolo"]),
      ...policyArgs(settings, host),
      // With --skip-trust, a start that takes over ten seconds would load the project's settings.
      ...(readOnly ? ["--extensions", "none"] : ["--skip-trust"]),
      ...flag("--model", model),
      ...flag("--record-responses", responses),
    ],
    env: { ...baseEnv(host), GEMINI_DEBUG_LOG_FILE: debugLog, ...(readOnly && distrust) },
  };
}
