import { join } from "node:path";
import {
  type Footprint,
  filesIn,
  type Host,
  pathsIn,
  providerUrls,
  providerVariables,
  readSettings,
} from "@anyagent/core/adapter";
import { configFolder, folderOf } from "./settings.js";

export function footprint(host: Host): Footprint {
  const folder = configFolder(host);
  const config = host.readText(join(folder, "config.yaml")) ?? "";
  const setting = (name: string) =>
    host.env[name] || new RegExp(`^${name}: *["']?([^\\s"']+)`, "m").exec(config)?.[1];
  const id = setting("GOOSE_PROVIDER") ?? setting("active_provider") ?? "";
  const prefix = id.toUpperCase().replace(/\W/g, "_");
  const customFiles = filesIn(host, join(folder, "custom_providers"), ".json");
  const custom = customFiles
    .map((path) => readSettings(host, path))
    .find((each) => each?.name === id);
  const url = custom?.base_url ?? setting(`${prefix}_HOST`) ?? setting(`${prefix}_BASE_URL`);
  return {
    variables: ["GOOSE_*", ...(id ? [`${prefix}_*`] : []), ...providerVariables([id])],
    folders: [folder, folderOf(host, "data"), folderOf(host, "state")],
    settings: [
      ...pathsIn(
        folder,
        "config.yaml permission.yaml secrets.yaml .goosehints AGENTS.md adversary.md skills recipes prompts",
      ),
      ...customFiles,
      join(host.home, ".agents"),
    ],
    sharedHistory: [join(folderOf(host, "data"), "sessions/")],
    providers: providerUrls(
      id,
      typeof url === "string" && !url.includes("//") ? `http://${url}` : url,
    ),
    unneededHosts: ["posthog.com"],
  };
}
