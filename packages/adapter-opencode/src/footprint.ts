import { dirname, join, resolve } from "node:path";
import {
  enterpriseUrls,
  expandHome,
  type Footprint,
  fieldsOf,
  type Host,
  instructionsAbove,
  isModelKey,
  knownProviders,
  mergeSettings,
  orUndefined,
  type ProviderSetup,
  parseJson,
  pathsIn,
  providerObjection,
  providersFootprint,
  readSettings,
  stringOf,
  valueAt,
  xdgFolder,
} from "@anyagent/core/adapter";
import { instructionNames } from "./fork-manifest.js";
import { callersConfig, type OpencodeFork, readConfig, usersConfig } from "./settings.js";

/** Where the CLI keeps what, and what the user's own settings come to. */
function setupOf(fork: OpencodeFork, host: Host) {
  const prefix = fork.envPrefix;
  const name = prefix.toLowerCase();
  const named = (suffix: string) => [host.env[`${prefix}_${suffix}`]].flatMap((path) => path || []);
  const { configFolders, configFiles } = usersConfig(fork, host);
  const layers = [...configFiles.map((path) => readConfig(host, path)), callersConfig(fork, host)];
  const config = fieldsOf(layers.filter(Boolean).reduce<unknown>(mergeSettings, {}));
  const signIn = join(xdgFolder(host, "DATA", name), "auth.json");
  const accounts = fieldsOf(parseJson(named("AUTH_CONTENT")[0]) ?? readSettings(host, signIn));
  const recentModels = join(xdgFolder(host, "STATE", name), "model.json");
  return { name, named, configFolders, configFiles, config, signIn, accounts, recentModels };
}

type Setup = ReturnType<typeof setupOf>;

const providerOf = (model: unknown) => stringOf(model)?.split("/")[0];

/** The libraries for these two take a gateway's URL from the environment. */
const urlVariables = new Map([
  ["anthropic", "ANTHROPIC_BASE_URL"],
  ["openai", "OPENAI_BASE_URL"],
]);

function providerSetup(id: string, { config, accounts }: Setup, host: Host): ProviderSetup {
  const { options, api } = fieldsOf(valueAt(config, "provider", id));
  const { baseURL, endpoint, apiKey, region, profile, location, resourceName } = fieldsOf(options);
  const { type, metadata } = fieldsOf(accounts[id]);
  const inVariable = type === "oauth" ? undefined : host.env[urlVariables.get(id) ?? ""];
  return {
    id: id === "openai" && type === "oauth" ? "openai-codex" : id,
    url: stringOf(baseURL ?? endpoint ?? api ?? inVariable)?.replace(
      /\{env:(\w+)\}/g,
      (_all, name) => host.env[name] ?? "",
    ),
    isDefault: id === providerOf(config.model),
    isSignedIn: type === "oauth",
    hasKey: type === "api" || apiKey !== undefined,
    env: {
      ...{ AWS_REGION: region, AWS_PROFILE: profile, GOOGLE_VERTEX_LOCATION: location },
      AZURE_RESOURCE_NAME: resourceName ?? fieldsOf(metadata).resourceName,
    },
  };
}

/** Why a sandboxed run cannot use this model, if it cannot. */
export function objectionTo(model: string | undefined, fork: OpencodeFork, host: Host) {
  const setup = setupOf(fork, host);
  const id = providerOf(model ?? setup.config.model) ?? "";
  return providerObjection(host, providerSetup(id, setup, host), setup.accounts[id]);
}

/** The variables and the URL of each provider in the catalogue that the CLI has cached. */
function catalogueOf({ name, named }: Setup, host: Host) {
  const [path = join(xdgFolder(host, "CACHE", name), "models.json")] = named("MODELS_PATH");
  const entries = Object.entries(fieldsOf(parseJson(host.readText(path)))).flatMap(
    ([id, entry]) => {
      const { env = [], api } = fieldsOf(entry);
      const url = stringOf(api)?.replace(/\$\{(\w+)\}/g, (all, each) => host.env[each] ?? all);
      // A cloud has no one URL, and its variables are not all keys.
      return url && !/vertex|bedrock/.test(id)
        ? [[id, { variables: [env].flat().map(String), url }] as const]
        : [];
    },
  );
  return new Map(entries);
}

function providers(setup: Setup, host: Host) {
  const { name, config, accounts } = setup;
  const catalogue = catalogueOf(setup, host);
  const hasKey = (variable: string) => isModelKey(variable) && host.env[variable];
  const agents = Object.values(fieldsOf(config.agent)).map((agent) => fieldsOf(agent).model);
  // The CLI too passes over a damaged list of recent models.
  const [recent] = [orUndefined(() => readSettings(host, setup.recentModels))?.recent].flat();
  const chosen = [
    ...[config.model, config.small_model, ...agents, fieldsOf(recent).providerID].flatMap(
      (model) => providerOf(model) ?? [],
    ),
    ...Object.keys({ ...fieldsOf(config.provider), ...accounts }),
    ...knownProviders(host),
    ...[...catalogue].flatMap(([id, { variables }]) => (variables.some(hasKey) ? id : [])),
  ];
  const { enabled_providers: enabled, disabled_providers: disabled = [] } = config;
  // With no other, it uses its own service's free models.
  const all = enabled ? [enabled].flat().map(String) : chosen.length > 0 ? chosen : [name];
  const ids = [...new Set(all)].filter((id) => ![disabled].flat().includes(id));
  const found = providersFootprint(
    host,
    ids.map((id) => {
      const own = providerSetup(id, setup, host);
      return own.url || own.isSignedIn ? own : { ...own, url: catalogue.get(id)?.url };
    }),
  );
  const enterprise = ids.flatMap((id) =>
    [accounts[id], valueAt(config, "provider", id, "options")].flatMap((each) =>
      enterpriseUrls(fieldsOf(each).enterpriseUrl),
    ),
  );
  return {
    ...found,
    variables: [
      ...found.variables,
      ...ids.flatMap((id) => catalogue.get(id)?.variables ?? []),
      ...ids.flatMap((id) => urlVariables.get(id) ?? []),
    ],
    providers: [...found.providers, ...enterprise],
  };
}

const included = /\{file:([^}]+)\}/g;

/** What `{file:…}` puts into the values of one settings file. */
function includedIn(file: string, host: Host) {
  const config = readConfig(host, file) ?? {};
  const { provider, mcp, agent, mode, command, instructions } = config;
  const pathOf = (name = "") => resolve(dirname(file), expandHome(name, host.home));
  const namedBy = (...values: unknown[]) =>
    [...JSON.stringify(values).matchAll(included)].map(([, name]) => pathOf(name));
  // A server's token must stand in its entry, so that it goes to that server and not to the model's.
  const inlined = JSON.stringify(mcp ?? {}, (_key, value: unknown) =>
    typeof value === "string"
      ? value.replace(included, (all, name) => host.readText(pathOf(name))?.trim() ?? all)
      : value,
  );
  const copy = { path: file, text: JSON.stringify({ ...config, mcp: parseJson(inlined) }) };
  return {
    keyFiles: namedBy(provider),
    settings: [
      namedBy(mcp).length > 0 ? copy : file,
      ...namedBy(agent, mode, command, instructions),
    ],
  };
}

/** It fails to start unless each of its folders in the project has this file, or can be given it. */
function missingIgnoreFiles({ configDirs }: OpencodeFork, host: Host) {
  return host.ancestors
    .flatMap((folder) => configDirs.flatMap((name) => host.realPath(join(folder, name)) ?? []))
    .map((folder) => ({ path: join(folder, ".gitignore"), text: ".gitignore\n" }))
    .filter(({ path }) => !host.exists(path));
}

/** With these, it takes its plugin package for installed, and does not ask the npm registry for it. */
function asInstalled({ pluginPackage = "@opencode-ai/plugin" }: OpencodeFork, folder: string) {
  const lock = { packages: { "": { dependencies: { [pluginPackage]: "*" } } } };
  return [
    { path: join(folder, "node_modules", ".keep"), text: "" },
    { path: join(folder, "package-lock.json"), text: JSON.stringify(lock) },
  ];
}

export function footprint(fork: OpencodeFork, host: Host): Footprint {
  const setup = setupOf(fork, host);
  const { name, named, configFolders, configFiles } = setup;
  const [data, cache] = [xdgFolder(host, "DATA", name), xdgFolder(host, "CACHE", name)];
  const account = providers(setup, host);
  const configs = configFiles.map((file) => includedIn(file, host));
  const inside = (folder: string) => host.list(folder).map((each) => join(folder, each));
  // It looks no further up than a repository's root.
  const isInRepository = host.ancestors.some((folder) => host.exists(join(folder, ".git")));
  return {
    ...account,
    variables: [`${fork.envPrefix}_*`, ...account.variables],
    folders: [
      ...configFolders,
      data,
      cache,
      xdgFolder(host, "STATE", name),
      ...named("CONFIG"),
      ...named("MODELS_PATH"),
    ],
    settings: [
      ...configFolders
        .filter((folder) => !host.exists(join(folder, "node_modules")))
        .flatMap((folder) => asInstalled(fork, folder)),
      ...configs.flatMap(({ settings }) => settings),
      ...[...configFolders.flatMap(inside), ...named("MODELS_PATH")],
      ...inside(cache).filter((path) => /\/(models[^/]*\.json|version|bin|packages)$/.test(path)),
      setup.recentModels,
      ...pathsIn(host.home, ".agents .claude/CLAUDE.md .claude/skills"),
      ...(isInRepository ? [] : instructionsAbove(host, instructionNames)),
      ...missingIgnoreFiles(fork, host),
    ],
    signIn: [setup.signIn],
    keyFiles: configs.flatMap(({ keyFiles }) => keyFiles),
    sharedHistory: pathsIn(data, `${name}.db storage/`),
    unneededHosts: ["models.dev", "models.opencode.ai", "posthog.com"],
  };
}
