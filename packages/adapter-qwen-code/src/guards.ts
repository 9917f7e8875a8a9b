import { join } from "node:path";
import { fieldsOf, type Host, readSettings, type Settings, valueAt } from "@anyagent/core/adapter";
import { ownSettingsFiles, projectSettingsFile, savedList, userFolder } from "./settings.js";

/**
 * A flag's value is split at commas. So a path with `{a,b}` becomes a rule for each, and any other
 * comma a wildcard, which only matches more.
 */
function withoutCommas(rule: string): string[] {
  const isCommand = /^(bash|shell|run_shell_command|monitor)/i.test(rule);
  const [, before, choices, after] = /^(.*)\{([^{}]*,[^{}]*)\}(.*)$/s.exec(rule) ?? [];
  if (isCommand || choices === undefined) return [rule.replaceAll(",", "*")];
  return choices.split(",").flatMap((choice) => withoutCommas(`${before}${choice}${after}`));
}

/** The user's ask rules that the CLI would pass over, as it does in yolo mode and in safe mode. */
export function unaskedRules({ access, approvals }: Settings, host: Host): string[] {
  if (approvals && access === "full") return [];
  return savedList(host, "permissions.ask")
    .filter((rule) => !(approvals && rule.startsWith("mcp__")))
    .flatMap(withoutCommas);
}

/** The rules that must be given as a flag to hold. Safe mode drops those in the settings. */
export function denyRules(settings: Settings, host: Host): string[] {
  const dropped =
    settings.access === "full" ? [] : ["permissions.deny", "tools.exclude", "tools.disabled"];
  return [
    ...dropped.flatMap((path) => savedList(host, path)).flatMap(withoutCommas),
    ...unaskedRules(settings, host),
  ];
}

interface Hook {
  event: string;
  matcher: string;
  file: string;
}

/** The hooks that can decide something, which one that runs in the background cannot. */
function hooksIn(file: string, host: Host): Hook[] {
  const saved = readSettings(host, file);
  const events = fieldsOf(saved?.hooks ?? (file.endsWith("hooks.json") ? saved : undefined));
  return Object.entries(events).flatMap(([event, groups]) =>
    [groups]
      .flat()
      .map(fieldsOf)
      .filter(({ hooks = [] }) => [hooks].flat().some((hook) => !fieldsOf(hook).async))
      .map(({ matcher }) => ({ event, matcher: String(matcher ?? ""), file })),
  );
}

/** Where each of the user's extensions is. One that was linked lies outside their folder. */
export function extensionFolders(host: Host): string[] {
  const root = join(userFolder(host), "extensions");
  return host.list(root).map((name) => {
    const origin = readSettings(host, join(root, name, ".qwen-extension-install.json"));
    return origin?.type === "link" ? String(origin.source) : join(root, name);
  });
}

export function extensionFiles(host: Host): string[] {
  return extensionFolders(host).flatMap((folder) => {
    const manifest = join(folder, "qwen-extension.json");
    const named = valueAt(readSettings(host, manifest), "hooks");
    return [manifest, join(folder, typeof named === "string" ? named : "hooks/hooks.json")];
  });
}

const isGuard = ({ event }: Hook) => event === "PreToolUse" || event === "UserPromptSubmit";

/** The hooks that may stop a prompt or a call, and one that could answer in the caller's place. */
export function savedHooks(host: Host) {
  const files = ownSettingsFiles(host);
  const switches = files.map((file) => readSettings(host, file)?.disableAllHooks);
  const areOff = switches.filter((value) => value !== undefined).at(-1) === true;
  const read = (paths: string[]) => (areOff ? [] : paths.flatMap((path) => hooksIn(path, host)));
  const own = read([...files, ...extensionFiles(host)]);
  const all = [...own, ...read([projectSettingsFile(host)])];
  return {
    ownGuards: own.filter(isGuard),
    hasGuard: all.some(isGuard),
    rival: all.find(({ event }) => event === "PermissionRequest"),
  };
}

/** Under `onPermission`, hooks run only for the sake of a guard, and if none can answer a question. */
export function keepsHooks({ approvals }: Settings, host: Host): boolean {
  if (!approvals) return true;
  const { hasGuard, rival } = savedHooks(host);
  return hasGuard && !rival;
}

/** A matcher is a list of names or a pattern. One that is neither is taken to match. */
export function matches(matcher: string, tool: string): boolean {
  try {
    return new RegExp(matcher.replace(/\s*\|\s*/g, "|")).test(tool);
  } catch {
    return true;
  }
}
