import { join } from "node:path";
import {
  findFlag,
  type Host,
  parseSettings,
  type Settings,
  stringifySettings,
  valueAt,
} from "@anyagent/core/adapter";
import { type Rule, usersRules } from "./guards.js";
import { strings, userFolder } from "./settings.js";

export const readTools = ["read_file", "list_directory", "glob", "grep_search"];
export const harmlessTools = [...readTools, "google_web_search", "update_topic", "write_todos"];
// A subagent's question never reaches an ACP client, and plan mode changes the approval mode.
const unsupervisedTools = ["invoke_agent", "ask_user", "enter_plan_mode", "exit_plan_mode"];

/**
 * Even in yolo mode a subagent waits for ever on some calls, such as an edit of package.json.
 * A rule can stop one only by its own name.
 */
function writingSubagents({ trustProject }: Settings, host: Host): string[] {
  const custom = [userFolder(host), ...(trustProject ? [join(host.cwd, ".gemini")] : [])]
    .map((folder) => join(folder, "agents"))
    .flatMap((folder) => host.list(folder).map((file) => host.readText(join(folder, file)) ?? ""))
    .map((text) => parseSettings("yaml", /^---\r?\n(.*?)\r?\n---/s.exec(text)?.[1]))
    .flatMap((frontMatter) => strings(valueAt(frontMatter, "name")));
  return ["generalist", ...custom];
}

export const policyFile = "anyagent.toml";

/** A command in the background would outlive its turn. */
const noBackgroundWork: Rule[] = [
  { toolName: "run_shell_command", argsPattern: '"is_background":true', decision: "deny" },
  { toolName: ["list_background_processes", "read_background_output"], decision: "deny" },
];

/** The approval mode that the caller chose. The CLI rejects a second one. */
export const callersMode = (settings: Settings) =>
  findFlag(settings, "-y", "--yolo") ? "yolo" : findFlag(settings, "--approval-mode")?.value;

/** Those of these tools that a rule is about. */
const among = ({ toolName, mcpName }: Rule, tools: string[]) =>
  mcpName
    ? []
    : tools.filter((tool) => strings(toolName).some((name) => name === "*" || name === tool));

/** A rule, cut down so that it permits no more than the run does. Later ones beat earlier ones. */
function withinRun(rule: Rule, { access, approvals }: Settings): Rule[] {
  if (rule.decision === "deny") return [rule];
  if (access === "read-only") return [{ ...rule, toolName: among(rule, readTools) }];
  const decision = approvals ? "ask_user" : rule.decision;
  if (access === "mcp-only") {
    const names = strings(rule.toolName).filter((name) => rule.mcpName || /^(\*$|mcp_)/.test(name));
    return [{ mcpName: "*", ...rule, toolName: names, decision }];
  }
  const hasPattern = rule.argsPattern ?? rule.commandPrefix ?? rule.commandRegex;
  return [
    // Without a pattern, the CLI lets through the commands that it believes to be safe.
    { ...rule, decision, ...(!hasPattern && { argsPattern: "." }) },
    ...(rule.decision === "allow" ? [{ ...rule, toolName: among(rule, harmlessTools) }] : []),
  ];
}

/** A question holds a write back until we have seen the file. It must outrank no rule of the user's. */
function heldWrites(settings: Settings, host: Host): Rule[] {
  if (callersMode(settings)) return [];
  const guards = usersRules(host, settings).filter(({ rule }) => rule.decision !== "allow");
  const names = guards.flatMap(({ rule }) => strings(rule.toolName));
  const toolName = ["write_file", "replace"].filter(
    (tool) => !names.some((name) => name === tool || name.includes("*")),
  );
  return [{ toolName, decision: "ask_user" }];
}

/** Each rule beats those before it. */
function rulesFor(settings: Settings, host: Host): Rule[] {
  if (!settings.supervised) {
    if (callersMode(settings) === "yolo") return noBackgroundWork;
    return [
      ...heldWrites(settings, host),
      { toolName: writingSubagents(settings, host), decision: "deny" },
      ...noBackgroundWork,
    ];
  }
  // An admin policy outranks the user's rules, so it repeats their guards and the exceptions to them.
  const own = usersRules(host, settings).map(({ rule }) => rule);
  const firstGuard = own.findIndex(({ decision }) => decision !== "allow");
  const wanted: Rule[] = [
    { toolName: "*", decision: "allow" },
    ...(firstGuard < 0 ? [] : own.slice(firstGuard)),
  ];
  const permitted = wanted.flatMap((rule) => withinRun(rule, settings));
  if (settings.access !== "full") return [{ toolName: "*", decision: "deny" }, ...permitted];
  return [
    { toolName: "*", decision: "ask_user" },
    ...permitted,
    { toolName: unsupervisedTools, decision: "deny" },
    ...noBackgroundWork,
  ];
}

const highestPriority = 999;

/** The run's restrictions as an admin policy. */
export function policyFor(settings: Settings, host: Host): string {
  const rules = rulesFor(settings, host).filter(({ toolName }) => toolName.length > 0);
  // Among rules of one priority the first wins, so any number of them keep their order.
  const strongestFirst = rules.reverse().map((rule) => ({ ...rule, priority: highestPriority }));
  return stringifySettings("toml", { rule: strongestFirst });
}
