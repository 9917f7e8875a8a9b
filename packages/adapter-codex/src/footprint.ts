import { join } from "node:path";
import {
  type Footprint,
  type Host,
  pathsIn,
  providerUrls,
  readSettings,
} from "@anyagent/core/adapter";
import { codexHome, userConfigFolders } from "./settings.js";

function providers(host: Host): string[] {
  const config = userConfigFolders(host)
    .map((folder) => host.readText(join(folder, "config.toml"))?.replace(/^\s*#.*/gm, ""))
    .join("\n");
  const own = [...config.matchAll(/base_url\s*=\s*["']([^"']+)/g)].map(([, url = ""]) => url);
  const chosen = /^\s*model_provider\s*=\s*["']([^"']+)/m.exec(config)?.[1] ?? "openai";
  const hasSignIn = readSettings(host, join(codexHome(host), "auth.json"))?.tokens;
  const usual = chosen === "openai" ? host.env.OPENAI_BASE_URL : undefined;
  return [
    ...own,
    ...(/^\s*openai_base_url/m.test(config) ? [] : providerUrls(chosen, usual)),
    ...(hasSignIn ? providerUrls("openai-codex") : []),
  ];
}

export function footprint(host: Host): Footprint {
  const folder = codexHome(host);
  const databases = host.env.CODEX_SQLITE_HOME || folder;
  const later = host.list(databases).filter((name) => /^thread_history_\d+\.sqlite$/.test(name));
  const turnDatabases = ["thread_history_1.sqlite", ...later];
  const profiles = host.list(folder).filter((name) => name.endsWith(".config.toml"));
  return {
    variables: ["CODEX_*", "OPENAI_*"],
    folders: [folder, databases],
    settings: [
      ...pathsIn(
        folder,
        "config.toml hooks.json AGENTS.md AGENTS.override.md rules hooks skills prompts agents plugins",
      ),
      ...profiles.map((name) => join(folder, name)),
      join(host.home, ".agents"),
    ],
    signIn: [join(folder, "auth.json")],
    // Its list of threads holds whole paths, so each start builds that anew from the sessions.
    sharedHistory: [
      join(folder, "sessions/"),
      ...turnDatabases.map((name) => join(databases, name)),
    ],
    providers: providers(host),
    unneededHosts: ["ab.chatgpt.com"],
  };
}
