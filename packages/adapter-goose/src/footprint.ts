import { join } from "node:path";
import {
  type Footprint,
  filesIn,
  type Host,
  hookCommands,
  pathsIn,
  providersFootprint,
  readSettings,
  stringOf,
  unsupported,
} from "@anyagent/core/adapter";
import { configFolder, folderOf, hookFilesIn } from "./settings.js";

/** The providers that keep a sign-in in a file of their own. */
const signInFiles: Record<string, string> = {
  chatgpt_codex: "chatgpt_codex/tokens.json",
  kimi_code: "kimicode/token.json",
  xai_oauth: "xai_oauth/tokens.json",
};

const localProviders = /^(ollama|lmstudio|local)$/;

function provider(host: Host, customFiles: string[]): Footprint {
  const folder = configFolder(host);
  const [config, secrets] = pathsIn(folder, "config.yaml secrets.yaml").map(
    (path) => readSettings(host, path) ?? {},
  );
  const env: Record<string, unknown> = { ...config, ...secrets, ...host.env };
  const get = (name: string) => stringOf(env[name]) || undefined;
  const id = get("GOOSE_PROVIDER") ?? get("active_provider") ?? "";
  const prefix = id.toUpperCase().replace(/\W/g, "_");
  const custom = customFiles
    .map((path) => readSettings(host, path))
    .find((each) => each?.name === id);
  const given = stringOf(custom?.base_url) ?? get(`${prefix}_HOST`) ?? get(`${prefix}_BASE_URL`);
  const port = id === "ollama" && !given?.includes(":") ? ":11434" : "";
  const url = given && !given.includes("//") ? `http://${given}${port}` : given;
  const signIn = Object.hasOwn(signInFiles, id) ? pathsIn(folder, signInFiles[id] ?? "") : [];
  const setup = { id, url, isDefault: true, isSignedIn: signIn.length > 0 };
  const found = providersFootprint(host, [
    { ...setup, env: { GOOGLE_CLOUD_LOCATION: env.GCP_LOCATION, ...env } },
  ]);
  const keys = [...(id === "google" ? ["GOOGLE_API_KEY"] : []), ...found.variables].filter((name) =>
    /_(API_KEY|TOKEN)/.test(name),
  );
  const needsKey =
    !url && found.providers.length > 0 && !setup.isSignedIn && !localProviders.test(id);
  const usesKeyring = env.GOOSE_DISABLE_KEYRING === undefined;
  if (needsKey && usesKeyring && found.exposures.length === 0 && !keys.some(get)) {
    throw unsupported(
      `goose keeps its key for ${id} in the keyring, which a sandbox cannot reach. Set ${keys[0]}.`,
    );
  }
  const own = [...(id ? [`${prefix}_*`] : []), ...(id === "gcp_vertex_ai" ? ["GCP_*"] : [])];
  return {
    ...found,
    signIn,
    variables: ["GOOSE_*", "CONTEXT_FILE_NAMES", ...own, ...found.variables],
  };
}

export function footprint(host: Host): Footprint {
  const folder = configFolder(host);
  const customFiles = filesIn(host, join(folder, "custom_providers"), ".json");
  const hookFiles = hookFilesIn(host.home, host);
  const guardsIn = (path: string) => hookCommands(readSettings(host, path)?.hooks, "PreToolUse");
  return {
    ...provider(host, customFiles),
    folders: [folder, folderOf(host, "data"), folderOf(host, "state")],
    settings: [
      ...pathsIn(
        folder,
        "config.yaml permission.yaml secrets.yaml .goosehints AGENTS.md adversary.md skills recipes prompts",
      ),
      ...customFiles,
      ...hookFiles,
      ...pathsIn(host.home, ".agents .claude/skills"),
    ],
    guards: hookFiles.flatMap(guardsIn),
    projectGuards: hookFilesIn(host.cwd, host).flatMap(guardsIn),
    sharedHistory: [join(folderOf(host, "data"), "sessions/")],
    unneededHosts: ["posthog.com"],
  };
}
