import { join } from "node:path";
import {
  fieldsOf,
  type Host,
  isRecord,
  readSettings,
  type Settings,
  type ToolCall,
  valueAt,
} from "@anyagent/core/adapter";
import {
  effectiveSettings,
  extensionFolders,
  hasProjectSettings,
  pathFromSettings,
  settingsLayers,
  strings,
  systemFolder,
  userFolder,
} from "./settings.js";

/** A rule of the CLI's policy engine. */
export interface Rule {
  decision: "allow" | "ask_user" | "deny";
  toolName: string | string[];
  mcpName?: string;
  argsPattern?: string;
  commandPrefix?: string | string[];
  commandRegex?: string;
}

export interface UsersRule {
  rule: Rule;
  /** The file or the setting that holds it. */
  source: string;
  /** Its tier, plus its priority in thousandths. */
  rank: number;
}

const tiers = { extension: 2, user: 4, admin: 5 };

function rulesInFile(host: Host, source: string, tier: number): UsersRule[] {
  return [readSettings(host, source)?.rule]
    .flat()
    .filter(
      (table): table is Rule & { priority: number } => strings(fieldsOf(table).toolName).length > 0,
    )
    .map((rule) => ({ rule, source, rank: tier + rule.priority / 1000 }));
}

/** The files of rules that the CLI loads, for each tier. */
export function policyFiles(host: Host, settings: Settings): Record<keyof typeof tiers, string[]> {
  const { list } = effectiveSettings(host, settings);
  const paths = (name: string) => list(name).map((path) => pathFromSettings(host, path));
  const at = (places: string[]) =>
    places
      .flatMap((path) => [path, ...host.list(path).map((name) => join(path, name))])
      .filter((file) => file.endsWith(".toml"));
  const moved = paths("policyPaths");
  return {
    admin: at([join(systemFolder(host), "policies"), ...paths("adminPolicyPaths")]),
    user: at(moved.length > 0 ? moved : [join(userFolder(host), "policies")]),
    extension: at(extensionFolders(host).map((folder) => join(folder, "policies"))),
  };
}

/** The rules that the CLI makes of its settings, with the ranks that it gives them. */
function rulesInSettings(list: (path: string) => string[]): UsersRule[] {
  const from = (source: string, rank: number, rules: Rule[]) =>
    rules.map((rule) => ({ rule, source, rank: tiers.user + rank }));
  const about =
    (decision: Rule["decision"]) =>
    (entry: string): Rule => {
      const [, name = entry, commandPrefix] = /^([\w-]+)\((.*)\)$/.exec(entry) ?? [];
      const toolName = name === "ShellTool" ? "run_shell_command" : name;
      return {
        toolName,
        decision,
        ...(toolName === "run_shell_command" && commandPrefix && { commandPrefix }),
      };
    };
  const allowed = list("tools.allowed").map(about("allow"));
  const core = list("tools.core").map(about("allow"));
  const narrowsShell = allowed.some(({ commandPrefix }) => commandPrefix);
  const excluded = list("mcp.excluded").map(
    (mcpName): Rule => ({ toolName: "*", mcpName, decision: "deny" }),
  );
  return [
    ...from("mcp.excluded", 0.9, excluded),
    ...from(
      "tools.exclude",
      0.4,
      list("tools.exclude").map((toolName) => ({ toolName, decision: "deny" })),
    ),
    ...from(
      "tools.confirmationRequired",
      0.35,
      list("tools.confirmationRequired").map(about("ask_user")),
    ),
    ...from("tools.allowed", 0.3, allowed),
    ...from("tools.allowed", 0.29, narrowsShell ? [about("deny")("run_shell_command")] : []),
    ...from("tools.core", 0.25, core),
    ...from("tools.core", 0.24, core.length > 0 ? [about("deny")("*")] : []),
  ];
}

/** The rules of the user, their extensions and their administrator. Each beats those before it. */
export function usersRules(host: Host, settings: Settings): UsersRule[] {
  const files = policyFiles(host, settings);
  const of = (tier: keyof typeof tiers) =>
    files[tier].flatMap((file) => rulesInFile(host, file, tiers[tier]));
  return [
    ...of("admin"),
    ...of("user"),
    ...rulesInSettings(effectiveSettings(host, settings).list),
    // The CLI lets no extension allow anything.
    ...of("extension").filter(({ rule }) => rule.decision !== "allow"),
  ]
    .sort((a, b) => b.rank - a.rank)
    .reverse();
}

/** A question does not say which rule raised it, so this errs on the side of the rule. */
function mayCover({ toolName, mcpName, commandPrefix }: Rule, { nativeName, input }: ToolCall) {
  if (mcpName) return nativeName.startsWith(mcpName === "*" ? "mcp_" : `mcp_${mcpName}_`);
  const isNamed = strings(toolName).some((name) =>
    name.includes("*")
      ? nativeName.startsWith(name.slice(0, name.indexOf("*")))
      : name === nativeName,
  );
  const programs = strings(commandPrefix).map((prefix) => prefix.split(" ")[0] ?? "");
  return (
    isNamed && (programs.length === 0 || programs.some((name) => input.command?.includes(name)))
  );
}

/** Where the user says that they want to be asked about this call, if they do. */
export const askRuleFor = (call: ToolCall, rules: UsersRule[]) =>
  rules.find(({ rule }) => rule.decision === "ask_user" && mayCover(rule, call))?.source;

/** The user's hooks for one event that are switched on, each with its file. */
export function hooksFor(event: string, host: Host, settings: Settings) {
  const { value, list } = effectiveSettings(host, settings);
  if (value("hooksConfig.enabled") === false) return [];
  const disabled: unknown[] = list("hooksConfig.disabled");
  const isOn = (hook: unknown) => isRecord(hook) && !disabled.includes(hook.name || hook.command);
  return [
    ...settingsLayers(host, { withProject: hasProjectSettings(settings) }),
    ...extensionFolders(host).map((folder) => join(folder, "hooks", "hooks.json")),
  ].flatMap((file) =>
    [valueAt(readSettings(host, file), "hooks", event)]
      .flat()
      .filter(isRecord)
      .filter(({ hooks }) => [hooks].flat().some(isOn))
      .map(({ matcher }) => ({ file, matcher: strings(matcher).join("").trim() })),
  );
}

/** Whether a hook's matcher takes in a tool, as the CLI decides it. */
export function matches(matcher: string, tool: string): boolean {
  try {
    return matcher === "*" || new RegExp(matcher).test(tool);
  } catch {
    return matcher === tool;
  }
}
