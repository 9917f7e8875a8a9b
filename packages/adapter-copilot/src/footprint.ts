import { join } from "node:path";
import {
  type Footprint,
  type Host,
  pathsIn,
  providerUrls,
  xdgFolder,
} from "@anyagent/core/adapter";
import { copilotHome, customProvider } from "./settings.js";

/** Where Copilot unpacks its own code. Without it, each start would do that again. */
function codeCache(host: Host): string {
  const onMac = host.platform === "darwin" && join(host.home, "Library", "Caches", "copilot");
  const { COPILOT_PKG_CACHE_HOME, COPILOT_CACHE_HOME } = host.env;
  return (
    COPILOT_PKG_CACHE_HOME || COPILOT_CACHE_HOME || onMac || xdgFolder(host, "CACHE", "copilot")
  );
}

export function footprint(host: Host): Footprint {
  const folder = copilotHome(host);
  const custom = customProvider(host.env);
  const inside = (path: string) => host.list(path).map((name) => join(path, name));
  return {
    variables: ["COPILOT_*", ...(custom ? [] : ["GH_TOKEN", "GITHUB_TOKEN", "GH_HOST"])],
    folders: [folder, codeCache(host)],
    settings: [
      ...pathsIn(
        folder,
        `config.json settings.json mcp-config.json lsp-config.json permissions-config.json
        copilot-instructions.md instructions hooks skills agents extensions installed-plugins`,
      ),
      join(host.home, ".agents"),
      ...inside(join(codeCache(host), "pkg")).flatMap(inside),
    ],
    sharedHistory: pathsIn(folder, "session-state/"),
    providers: providerUrls("github-copilot", custom?.baseUrl),
  };
}
