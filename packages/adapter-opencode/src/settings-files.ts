import { join } from "node:path";
import {
  type Host,
  repositoryFolders,
  type Settings,
  type SettingsFile,
} from "@anyagent/core/adapter";
import { configNames, filledIn, type OpencodeFork, usersConfig } from "./settings.js";

/** Kilo Code skips a project's broken config, and for any other the CLI's own error quotes the whole file. */
export function settingsFiles(
  fork: OpencodeFork,
  { readOnly, trustProject }: Settings,
  host: Host,
): SettingsFile[] {
  const projects = (trustProject && !readOnly ? repositoryFolders(host) : [])
    .flatMap((folder) => [folder, ...fork.configDirs.map((name) => join(folder, name))])
    .flatMap((folder) => configNames(fork).map((name) => join(folder, name)));
  return [...usersConfig(fork, host).configFiles, ...projects].map((path) => ({
    path,
    fill: (text) => filledIn(host, path, text),
    takes: ["BOM", "comments", "trailing commas"],
  }));
}
