import { join } from "node:path";
import {
  type Footprint,
  fieldsOf,
  type Host,
  knownProviders,
  mergeSettings,
  pathsIn,
  providerUrls,
  providerVariables,
  readSettings,
  valueAt,
  xdgFolder,
} from "@anyagent/core/adapter";
import { callersConfig, type OpencodeFork } from "./settings.js";

function providersOf(fork: OpencodeFork, host: Host, configFiles: string[], signIn: string) {
  const layers = [
    ...configFiles.map((path) => readSettings(host, path)),
    callersConfig(fork, host),
  ];
  const config = fieldsOf(layers.filter(Boolean).reduce<unknown>(mergeSettings, {}));
  const accounts = readSettings(host, signIn) ?? {};
  const ownService = fork.envPrefix.toLowerCase();
  const all = [
    ownService,
    ...knownProviders(host),
    ...Object.keys({ ...fieldsOf(config.provider), ...accounts }),
  ];
  const { enabled_providers: enabled = all, disabled_providers: disabled = [] } = config;
  const ids = all.filter((id) => [enabled].flat().includes(id) && ![disabled].flat().includes(id));
  const urls = ids.flatMap((id) => {
    const isChatGpt = id === "openai" && valueAt(accounts, id, "type") === "oauth";
    const given = valueAt(config, "provider", id, "options", "baseURL");
    return providerUrls(isChatGpt ? "openai-codex" : id, given);
  });
  return { ids, urls };
}

/** It fails to start unless each of its folders in the project has this file, or can be given it. */
function missingIgnoreFiles({ configDirs }: OpencodeFork, host: Host) {
  return host.ancestors
    .flatMap((folder) => configDirs.flatMap((name) => host.realPath(join(folder, name)) ?? []))
    .map((folder) => ({ path: join(folder, ".gitignore"), text: ".gitignore\n" }))
    .filter(({ path }) => !host.exists(path));
}

export function footprint(fork: OpencodeFork, host: Host): Footprint {
  const prefix = fork.envPrefix;
  const name = prefix.toLowerCase();
  const [config, data, cache] = [
    xdgFolder(host, "CONFIG", name),
    xdgFolder(host, "DATA", name),
    xdgFolder(host, "CACHE", name),
  ];
  const named = (suffix: string) => [host.env[`${prefix}_${suffix}`]].flatMap((path) => path || []);
  const configFolders = [
    config,
    ...fork.configDirs.map((each) => join(host.home, each)),
    ...named("CONFIG_DIR"),
  ];
  const configFiles = [
    ...configFolders.flatMap((folder) =>
      pathsIn(folder, `config.json opencode.json opencode.jsonc ${name}.json ${name}.jsonc`),
    ),
    ...named("CONFIG"),
  ];
  const signIn = join(data, "auth.json");
  const { ids, urls } = providersOf(fork, host, configFiles, signIn);
  const inside = (folder: string) => host.list(folder).map((each) => join(folder, each));
  return {
    variables: [`${prefix}_*`, ...providerVariables(ids)],
    folders: [
      ...configFolders,
      data,
      cache,
      xdgFolder(host, "STATE", name),
      ...named("CONFIG"),
      ...named("MODELS_PATH"),
    ],
    settings: [
      ...[...configFiles, ...configFolders.flatMap(inside), ...named("MODELS_PATH")],
      ...pathsIn(cache, "models.json version bin packages"),
      ...pathsIn(host.home, ".agents .claude/CLAUDE.md .claude/skills"),
      ...missingIgnoreFiles(fork, host),
    ],
    signIn: [signIn],
    sharedHistory: pathsIn(data, `${name}.db storage/`),
    providers: urls,
    unneededHosts: ["models.dev", "posthog.com"],
  };
}
