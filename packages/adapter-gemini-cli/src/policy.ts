import { join } from "node:path";
import type { AdapterEvent, Host, Settings } from "@anyagent/core";
import { setting, userFolder } from "./config-files.js";

type Rule = { decision: "allow" | "ask_user" | "deny" } & Record<string, string | string[]>;

const readTools = ["read_file", "list_directory", "glob", "grep_search"];
const harmlessTools = [...readTools, "google_web_search", "update_topic", "write_todos"];
// A subagent's question never reaches an ACP client, and plan mode changes the approval mode.
const unsupervisedTools = ["invoke_agent", "ask_user", "enter_plan_mode", "exit_plan_mode"];

/**
 * Even in yolo mode a subagent waits for ever on some calls, such as an edit of package.json.
 * A rule can stop one only by its own name.
 */
function writingSubagents(host: Host): string[] {
  const custom = [userFolder(host), join(host.cwd, ".gemini")]
    .map((folder) => join(folder, "agents"))
    .flatMap((folder) => host.list(folder).map((file) => host.readText(join(folder, file)) ?? ""))
    .flatMap((text) => /^name:\s*["']?([\w-]+)/m.exec(text)?.[1] ?? []);
  return ["generalist", ...custom];
}

export const policyFile = "anyagent.toml";

export const isRestricted = ({ readOnly, onlyMcpTools, approvals }: Settings) =>
  readOnly || onlyMcpTools || approvals;

/** Each rule beats those before it. */
function rulesFor({ readOnly, onlyMcpTools, approvals }: Settings, host: Host): Rule[] {
  const nothing: Rule = { toolName: "*", decision: "deny" };
  if (readOnly) return [nothing, { toolName: readTools, decision: "allow" }];
  if (onlyMcpTools) {
    return [nothing, { toolName: "*", mcpName: "*", decision: approvals ? "ask_user" : "allow" }];
  }
  if (!approvals) return [{ toolName: writingSubagents(host), decision: "deny" }];
  return [
    { toolName: "*", decision: "ask_user" },
    // Without a pattern, the CLI lets through the commands that it believes to be safe.
    { toolName: "run_shell_command", argsPattern: ".", decision: "ask_user" },
    { toolName: harmlessTools, decision: "allow" },
    { toolName: unsupervisedTools, decision: "deny" },
  ];
}

/** The run's restrictions as an admin policy, which outranks every rule of the user or project. */
export function policyFor(settings: Settings, host: Host): string {
  const tables = rulesFor(settings, host).map((rule, index) => {
    const fields = Object.entries({ ...rule, priority: 900 + index });
    return `[[rule]]\n${fields.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("")}`;
  });
  return tables.join("\n");
}

const systemFolders: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/GeminiCli",
  win32: "C:\\ProgramData\\gemini-cli",
};

const systemFolder = (host: Host) => systemFolders[host.platform] ?? "/etc/gemini-cli";

/** The admin policies that the settings name, which ours on the command line would displace. */
export function configuredPolicies(host: Host): string[] {
  return [systemFolder(host), userFolder(host)]
    .flatMap((folder) => setting(host, folder, ["adminPolicyPaths"]))
    .filter((path) => typeof path === "string");
}

export function refuse(settings: Settings, host: Host): string | undefined {
  if (!isRestricted(settings)) return undefined;
  const folder = join(systemFolder(host), "policies");
  const file = host.list(folder).find((name) => name.endsWith(".toml"));
  return file && `the system policy ${join(folder, file)} makes it ignore this run's restrictions.`;
}

/** The CLI goes on without a policy that it cannot load, and says so only on stderr. */
export function* policyErrors(line: string): Generator<AdapterEvent> {
  if (!line.includes(`Policy file error in ${policyFile}`)) return;
  yield { type: "failed", message: "this version cannot load the policy that restricts the run." };
}
