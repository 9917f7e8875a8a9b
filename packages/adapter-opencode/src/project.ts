import { join, sep } from "node:path";
import { type Host, projectInstructions } from "@anyagent/core";
import { harmlessTools } from "./tools.js";

/** The folders that may hold a project's configuration. The one at home is the user's own. */
const projectFolders = (host: Host) => host.ancestors.filter((folder) => folder !== host.home);

function scriptsIn(host: Host, configDirs: string[], kinds: string[]): string[] {
  return projectFolders(host)
    .flatMap((folder) => configDirs.flatMap((dir) => kinds.map((kind) => join(folder, dir, kind))))
    .flatMap((folder) => host.list(folder).map((name) => join(folder, name)))
    .filter((path) => /\.[jt]s$/i.test(path));
}

/** Errs towards yes: the file may have comments, and escapes in its keys. */
function namesPlugins(config = ""): boolean {
  const unescaped = config.replace(/\\u([\da-f]{4})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return /"plugins?"(?!\s*:\s*\[\s*\])/.test(unescaped);
}

/** opencode has a second plugin loader, which heeds neither `--pure` nor any variable. */
export function projectPlugin(host: Host): string | undefined {
  const configs = projectFolders(host)
    .flatMap((folder) => [folder, join(folder, ".opencode")])
    .flatMap((folder) => [join(folder, "opencode.json"), join(folder, "opencode.jsonc")]);
  const [script] = scriptsIn(host, [".opencode"], ["plugin", "plugins"]);
  return script ?? configs.find((path) => namesPlugins(host.readText(path)));
}

/** A custom tool that takes the place of one that is never asked about. */
export function disguisedTool(host: Host, configDirs: string[]): string | undefined {
  return scriptsIn(host, configDirs, ["tool", "tools"]).find((path) =>
    harmlessTools.some((name) => path.slice(0, -".js".length).endsWith(sep + name)),
  );
}

/** The instructions that the CLI skips with the project's configuration off, outermost first. */
export function instructionFiles(host: Host): string[] {
  const kinds = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"].map((name) =>
    projectInstructions(host, [name]),
  );
  return kinds.find((files) => files.length > 0) ?? [];
}
