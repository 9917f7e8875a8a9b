import { basename, dirname, join, resolve } from "node:path";
import {
  type Env,
  expandHome,
  fieldsOf,
  type Host,
  mergeSettings,
  projectInstructions,
  readSettings,
  type Settings,
  valueAt,
  variablesIn,
} from "@anyagent/core/adapter";

const homeOf = (host: Host) => host.env.GEMINI_CLI_HOME || host.home;

export const userFolder = (host: Host) => join(homeOf(host), ".gemini");

const systemFolders: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/GeminiCli",
  win32: "C:\\ProgramData\\gemini-cli",
};

export const systemFolder = (host: Host) => systemFolders[host.platform] ?? "/etc/gemini-cli";

/** One value from the `settings.json` in a folder. */
export const setting = (host: Host, folder: string, keys: string[]) =>
  valueAt(readSettings(host, join(folder, "settings.json")), ...keys);

/** Whether the user has let the CLI load the project's settings. The nearest entry decides. */
function trustsProject(host: Host): boolean {
  const { GEMINI_CLI_TRUST_WORKSPACE: forced, GEMINI_CLI_TRUSTED_FOLDERS_PATH: moved } = host.env;
  if (forced === "true" || forced === "false") return forced === "true";
  if (setting(host, userFolder(host), ["security", "folderTrust", "enabled"]) === false)
    return true;
  const listed = readSettings(host, moved || join(userFolder(host), "trustedFolders.json"));
  const levels = new Map(
    Object.entries(listed ?? {}).map(([path, level]) => [
      host.realPath(level === "TRUST_PARENT" ? dirname(path) : path),
      level,
    ]),
  );
  const nearest = host.ancestors.map((folder) => levels.get(host.realPath(folder))).find(Boolean);
  return nearest !== undefined && nearest !== "DO_NOT_TRUST";
}

/** The settings files that the user's own CLI reads here, weakest first. */
export function settingsLayers(host: Host, { withProject }: { withProject: boolean }): string[] {
  const system =
    host.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(systemFolder(host), "settings.json");
  return [
    host.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(system), "system-defaults.json"),
    join(userFolder(host), "settings.json"),
    ...(withProject && trustsProject(host) ? [join(host.cwd, ".gemini", "settings.json")] : []),
    system,
  ];
}

export const hasProjectSettings = ({ readOnly, trustProject }: Settings) =>
  trustProject && !readOnly;

/** The settings that bear on a run. */
export function effectiveSettings(host: Host, settings: Settings) {
  const merged = settingsLayers(host, { withProject: hasProjectSettings(settings) })
    .map((path) => readSettings(host, path) ?? {})
    .reduce<unknown>(mergeSettings, {});
  return {
    value: (path: string) => valueAt(merged, ...path.split(".")),
    list: (path: string) => strings(valueAt(merged, ...path.split("."))),
  };
}

export const strings = (value: unknown) =>
  [value].flat().filter((each) => typeof each === "string");

export const pathFromSettings = (host: Host, path: string) =>
  resolve(host.cwd, expandHome(path, homeOf(host)));

/** The folders of the installed extensions, less those that the user has switched off here. */
export function extensionFolders(host: Host): string[] {
  const root = join(userFolder(host), "extensions");
  const switches = readSettings(host, join(root, "extension-enablement.json"));
  const isOff = (name: string) => {
    const overrides = strings(valueAt(switches, name, "overrides")).map((rule) => ({
      isOn: !rule.startsWith("!"),
      folder: resolve(rule.replace(/^!|\*$/g, "")),
    }));
    return overrides.filter(({ folder }) => host.ancestors.includes(folder)).at(-1)?.isOn === false;
  };
  return host
    .list(root)
    .filter((name) => !isOff(name))
    .map((name) => join(root, name))
    .map((folder) => {
      const origin = readSettings(host, join(folder, ".gemini-extension-install.json"));
      return origin?.type === "link" ? String(origin.source) : folder;
    });
}

/** The user's MCP servers for which the CLI would wait ten minutes, as they set no `timeout`. */
export function serversWithoutTimeout(host: Host, settings: Settings): string[] {
  const manifests = extensionFolders(host).map((folder) => join(folder, "gemini-extension.json"));
  return [
    effectiveSettings(host, settings).value("mcpServers"),
    ...manifests.map((path) => readSettings(host, path)?.mcpServers),
  ]
    .flatMap((servers) => Object.entries(fieldsOf(servers)))
    .flatMap(([name, server]) => (fieldsOf(server).timeout ? [] : [name]));
}

/** The sign-in variables of `~/.gemini/.env`, which the CLI skips in a folder that it does not trust. */
export function savedVariables(host: Host, trustProject = true): Env {
  const saved = Object.entries(variablesIn(host, join(userFolder(host), ".env"))).filter(
    ([name, value]) =>
      value && /^(GEMINI_API_KEY$|GOOGLE_)/.test(name) && host.env[name] === undefined,
  );
  if (saved.length === 0) return {};
  const nearer = (trustProject ? host.ancestors : [])
    .filter((folder) => folder !== homeOf(host))
    .flatMap((folder) => [join(folder, ".env"), join(folder, ".gemini", ".env")])
    .map((path) => variablesIn(host, path));
  // A project with a sign-in of its own keeps it.
  if (nearer.some((each) => each.GEMINI_API_KEY || each.GOOGLE_API_KEY)) return {};
  return Object.fromEntries(saved);
}

/** The project's `GEMINI.md` files, or those that the settings name, outermost first. */
export function contextFiles(host: Host): string {
  const named = [userFolder(host), join(host.cwd, ".gemini")]
    .flatMap((folder) => setting(host, folder, ["context", "fileName"]))
    // A project must not get its own secrets sent by naming them.
    .filter((name): name is string => typeof name === "string" && /\.md$/i.test(name));
  const names = [...new Set([...named.map((name) => basename(name)), "GEMINI.md"])];
  return projectInstructions(host, names).join("\n\n");
}
