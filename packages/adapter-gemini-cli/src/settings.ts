import { basename, join } from "node:path";
import {
  type Env,
  type Host,
  projectInstructions,
  readSettings,
  valueAt,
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

/** The sign-in variables of `~/.gemini/.env`, which the CLI skips in a folder that it does not trust. */
export function savedVariables(host: Host): Env {
  const nearer = host.ancestors
    .filter((folder) => folder !== homeOf(host))
    .flatMap((folder) => [join(folder, ".env"), join(folder, ".gemini", ".env")])
    .map((path) => host.readText(path))
    .join("\n");
  const variablesIn = (text = "") =>
    [
      ...text.matchAll(/^[ \t]*(?:export +)?(GEMINI_API_KEY|GOOGLE_\w+) *= *["']?([^\s"'#]+)/gm),
    ].map(([, name = "", value]) => [name, value] as const);
  // A project with a sign-in of its own keeps it.
  if (variablesIn(nearer).some(([name]) => /^(GEMINI|GOOGLE)_API_KEY$/.test(name))) return {};
  const saved = variablesIn(host.readText(join(userFolder(host), ".env")));
  return Object.fromEntries(saved.filter(([name]) => host.env[name] === undefined));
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
