import { join } from "node:path";
import { findFlag, type Host, type Settings } from "@anyagent/core/adapter";
import { setting, systemFolder, userFolder } from "./settings.js";

type Rule = { decision: "allow" | "ask_user" | "deny" } & Record<string, string | string[]>;

const readTools = ["read_file", "list_directory", "glob", "grep_search"];
export const harmlessTools = [...readTools, "google_web_search", "update_topic", "write_todos"];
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

export const isRestricted = ({ access, approvals }: Settings) => access !== "full" || approvals;

/** A command in the background would outlive its turn. */
const noBackgroundWork: Rule[] = [
  { toolName: "run_shell_command", argsPattern: '"is_background":true', decision: "deny" },
  { toolName: ["list_background_processes", "read_background_output"], decision: "deny" },
];

/** The approval mode that the caller chose. The CLI rejects a second one. */
export const callersMode = (settings: Settings) =>
  findFlag(settings, "-y", "--yolo") ? "yolo" : findFlag(settings, "--approval-mode")?.value;

/** Each rule beats those before it. */
function rulesFor(settings: Settings, host: Host): Rule[] {
  const { access, approvals } = settings;
  const nothing: Rule = { toolName: "*", decision: "deny" };
  if (access === "read-only") return [nothing, { toolName: readTools, decision: "allow" }];
  if (access === "mcp-only") {
    return [nothing, { toolName: "*", mcpName: "*", decision: approvals ? "ask_user" : "allow" }];
  }
  if (!approvals && callersMode(settings) === "yolo") return noBackgroundWork;
  if (!approvals)
    return [{ toolName: writingSubagents(host), decision: "deny" }, ...noBackgroundWork];
  return [
    { toolName: "*", decision: "ask_user" },
    // Without a pattern, the CLI lets through the commands that it believes to be safe.
    { toolName: "run_shell_command", argsPattern: ".", decision: "ask_user" },
    { toolName: harmlessTools, decision: "allow" },
    { toolName: unsupervisedTools, decision: "deny" },
    ...noBackgroundWork,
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

/** The admin policies that the settings name, which ours on the command line would displace. */
export function configuredPolicies(host: Host): string[] {
  return [systemFolder(host), userFolder(host)]
    .flatMap((folder) => setting(host, folder, ["adminPolicyPaths"]))
    .filter((path) => typeof path === "string");
}
