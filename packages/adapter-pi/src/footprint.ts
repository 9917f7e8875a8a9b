import { isAbsolute, join } from "node:path";
import {
  type Footprint,
  fieldsOf,
  type Host,
  knownProviders,
  pathsIn,
  providerUrls,
  providerVariables,
  readSettings,
  unsupported,
} from "@anyagent/core/adapter";
import { agentDir, ownSessionFolder, usualSessionFolder } from "./settings.js";

export function footprint(host: Host): Footprint {
  const folder = agentDir(host);
  const read = (name: string) => readSettings(host, join(folder, name)) ?? {};
  const custom = fieldsOf(read("models.json").providers);
  const ids = [...Object.keys({ ...custom, ...read("auth.json") }), ...knownProviders(host)];
  const shared = host.env.PI_CODING_AGENT_SESSION_DIR;
  if (!shared && isAbsolute(ownSessionFolder(host) ?? "")) {
    throw unsupported(
      "A sandbox would lose the sessions that Pi saves in the sessionDir of its settings. Name that folder in PI_CODING_AGENT_SESSION_DIR instead.",
    );
  }
  return {
    variables: ["PI_*", ...providerVariables(ids)],
    folders: [folder, ...(shared ? [shared] : [])],
    settings: [
      ...pathsIn(
        folder,
        `settings.json models.json mcp.json trust.json AGENTS.md CLAUDE.md SYSTEM.md APPEND_SYSTEM.md
        extensions skills prompts npm git bin`,
      ),
      join(host.home, ".agents"),
    ],
    signIn: [join(folder, "auth.json")],
    ...(shared ? { sharedHistory: [`${shared}/`] } : { transcripts: [usualSessionFolder(host)] }),
    providers: ids.flatMap((id) => providerUrls(id, fieldsOf(custom[id]).baseUrl)),
    unneededHosts: ["pi.dev"],
  };
}
