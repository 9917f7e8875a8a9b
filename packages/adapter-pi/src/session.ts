import {
  type Host,
  type McpServer,
  mapValues,
  type Settings,
  tempJson,
} from "@anyagent/core/adapter";
import type { McpServerConfig } from "@earendil-works/pi-coding-agent";
import source from "./in-cli/extension.js?raw";
import { questionTool, readTools, toolPrefix } from "./tools.js";

/** The title of the dialog through which the extension asks about a call. */
export const permissionTitle = "anyagent:permission";

/** The same for a question of the model's. */
export const questionTitle = "anyagent:question";

/** How the extension's notice starts that a server has not answered in time. The name follows. */
export const overdueNotice = "anyagent:overdue:";

/** How its notice starts that another extension has blocked a call. The call's id follows. */
export const blockedNotice = "anyagent:blocked:";

/** The same for one that threw while it looked at a call, which blocks the call too. The error follows. */
export const thrownNotice = "anyagent:thrown:";

export interface ExtensionSettings {
  servers: Record<string, { prefix: string; config: McpServerConfig }>;
  overdue: string;
  blocked: string;
  thrown: string;
  permission: string;
  approvals: boolean;
  unaskedTools: string[];
  question?: { tool: string; title: string };
}

// Pi's default of 60 s would cut off a tool that does real work.
const mcpTimeoutSeconds = 3600;

/** Pi expands `$NAME` in these values, and runs one that starts with `!` as a command. */
const literal = (values: Record<string, string> = {}) =>
  mapValues(values, (value) => value.replace(/[$!]/g, "$$$&"));

function serverConfig(server: McpServer): McpServerConfig {
  const values =
    "url" in server ? { headers: literal(server.headers) } : { env: literal(server.env) };
  return { ...server, ...values, exposure: "direct", timeout: mcpTimeoutSeconds };
}

/** The path of the extension for this run. */
export function extensionFile({ mcp, approvals, questions }: Settings, host: Host): string {
  const settings: ExtensionSettings = {
    servers: mapValues(mcp, (server, name) => ({
      prefix: toolPrefix(name),
      config: serverConfig(server),
    })),
    overdue: overdueNotice,
    blocked: blockedNotice,
    thrown: thrownNotice,
    permission: permissionTitle,
    approvals,
    unaskedTools: [...readTools, ...(questions ? [questionTool] : [])],
    question: questions ? { tool: questionTool, title: questionTitle } : undefined,
  };
  tempJson(host, "anyagent.json", settings);
  return host.tempFile("anyagent.mjs", source);
}
