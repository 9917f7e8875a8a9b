import { join } from "node:path";
import {
  filesIn,
  type Host,
  repositoryFolders,
  type Settings,
  type SettingsFile,
} from "@anyagent/core/adapter";
import { copilotHome, isTrusted } from "./settings.js";

const lenient = (path: string): SettingsFile => ({
  path,
  takes: ["BOM", "comments", "trailing commas"],
});

const hooksIn = (folder: string, host: Host): SettingsFile[] =>
  filesIn(host, join(folder, "hooks"), ".json").map((path) => ({ path }));

export function settingsFiles({ access, trustProject }: Settings, host: Host): SettingsFile[] {
  const home = copilotHome(host);
  const loadsProject = access === "full" && trustProject && isTrusted(host);
  const [root = host.cwd] = repositoryFolders(host);
  const github = join(root, ".github");
  const projects = ["settings.json", "settings.local.json"].map((name) =>
    lenient(join(github, "copilot", name)),
  );
  return [
    ...["config.json", "settings.json", "mcp-config.json"].map((name) => lenient(join(home, name))),
    ...hooksIn(home, host),
    ...(loadsProject ? [...projects, ...hooksIn(github, host)] : []),
  ];
}
