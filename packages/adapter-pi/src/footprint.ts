import { isAbsolute, join } from "node:path";
import {
  enterpriseUrls,
  type Footprint,
  fieldsOf,
  type Host,
  instructionsAbove,
  knownProviders,
  type ProviderSetup,
  pathsIn,
  providerObjection,
  providersFootprint,
  readSettings,
  stringOf,
  unsupported,
} from "@anyagent/core/adapter";
import { agentDir, instructionNames, ownSessionFolder, usualSessionFolder } from "./settings.js";

const read = (host: Host, name: string) => readSettings(host, join(agentDir(host), name)) ?? {};

/** Pi runs a key, a header or a server's variable that starts with `!` as a command. */
function commandsIn(value: unknown, isKey = false): string[] {
  if (typeof value === "string") return isKey && value.startsWith("!") ? [value.slice(1)] : [];
  return Object.entries(value ?? {}).flatMap(([name, inner]) =>
    commandsIn(inner, isKey || /^(apiKey|key|headers|env)$/.test(name)),
  );
}

function setupOf(id: string, host: Host): ProviderSetup {
  const custom = fieldsOf(fieldsOf(read(host, "models.json").providers)[id]);
  const account = fieldsOf(read(host, "auth.json")[id]);
  return {
    id,
    url: custom.baseUrl,
    isDefault: id === read(host, "settings.json").defaultProvider,
    isSignedIn: account.type === "oauth",
    hasKey: Boolean(account.key ?? custom.apiKey),
    env: fieldsOf(account.env),
  };
}

/** Why a sandboxed run cannot use this provider, if it cannot. */
export const objectionTo = (id: string, host: Host) =>
  providerObjection(host, setupOf(id, host), read(host, "auth.json")[id]);

function providers(host: Host) {
  const custom = fieldsOf(read(host, "models.json").providers);
  const accounts = read(host, "auth.json");
  const usual = stringOf(read(host, "settings.json").defaultProvider);
  const ids = [usual ?? [], Object.keys({ ...custom, ...accounts }), knownProviders(host)].flat();
  const found = providersFootprint(
    host,
    [...new Set(ids)].map((id) => setupOf(id, host)),
  );
  const ofModels = Object.values(custom)
    .flatMap((provider) => fieldsOf(provider).models ?? [])
    .flatMap((model) => stringOf(fieldsOf(model).baseUrl) ?? []);
  const enterprise = enterpriseUrls(fieldsOf(accounts["github-copilot"]).enterpriseUrl);
  return {
    ...found,
    variables: [
      "PI_*",
      ...found.variables,
      ...(usual === "anthropic" ? ["ANTHROPIC_OAUTH_TOKEN"] : []),
    ],
    providers: [...found.providers, ...ofModels, ...enterprise],
  };
}

export function footprint(host: Host): Footprint {
  const folder = agentDir(host);
  const shared = host.env.PI_CODING_AGENT_SESSION_DIR;
  if (!shared && isAbsolute(ownSessionFolder(host) ?? "")) {
    throw unsupported(
      "A sandbox would lose the sessions that Pi saves in the sessionDir of its settings. Name that folder in PI_CODING_AGENT_SESSION_DIR instead.",
    );
  }
  return {
    ...providers(host),
    folders: [folder, ...(shared ? [shared] : [])],
    settings: [
      ...pathsIn(
        folder,
        `settings.json models.json mcp.json trust.json SYSTEM.md APPEND_SYSTEM.md
        extensions skills prompts npm git bin`,
      ),
      ...instructionNames.map((name) => join(folder, name)),
      ...instructionsAbove(host, instructionNames),
      join(host.home, ".agents"),
    ],
    signIn: [join(folder, "auth.json")],
    ...(shared ? { sharedHistory: [`${shared}/`] } : { transcripts: [usualSessionFolder(host)] }),
    keyHelpers: ["models.json", "auth.json", "mcp.json"].flatMap((name) =>
      commandsIn(read(host, name)),
    ),
    unneededHosts: ["pi.dev"],
  };
}
