import {
  fieldsOf,
  findFlag,
  type Host,
  type McpServer,
  mapValues,
  type Settings,
  unsupported,
} from "@anyagent/core/adapter";
import { addedFolders, chosenModel, hasFlag, nested, overrides } from "./extra-args.js";
import { hookSettings } from "./guards.js";
import { type Config, overlay, ownServerDefaults, serversOff } from "./launch.js";
import type { Request, ServerConfig, UserConfig } from "./messages.js";
import type { Permissions } from "./permissions.js";
import { listHooks, projectSkillsOff } from "./probes.js";
import { profileForThread } from "./profile.js";
import { instructions, projectDocs } from "./settings.js";

const ownServer = (server: McpServer) => ({
  ...("url" in server ? { url: server.url, http_headers: server.headers } : server),
  ...ownServerDefaults,
});

/** Only `prompt` asks about a tool that calls itself read-only. */
const askingServer = (server: ServerConfig & object) => ({
  // `config/read` gives nulls, which TOML lacks.
  ...JSON.parse(JSON.stringify(server), (_key, value) => value ?? undefined),
  default_tools_approval_mode: "prompt",
  tools: mapValues(server.tools ?? {}, () => ({ approval_mode: "prompt" })),
});

function mcpServers(settings: Settings, configured: Record<string, ServerConfig>) {
  const changes = fieldsOf(overrides(settings).mcp_servers);
  const own = mapValues(settings.mcp, (server, name) =>
    overlay(ownServer(server), fieldsOf(changes[name])),
  );
  const exclusive = settings.access !== "full";
  const asked = mapValues(exclusive ? own : { ...configured, ...own }, (server, name) =>
    askingServer({ ...server, tools: configured[name]?.tools }),
  );
  return { ...(exclusive && serversOff(configured)), ...(settings.approvals ? asked : own) };
}

/** Adds a message from the host program to what the model sees. */
export function tellModel(request: Request, threadId: string, text: string) {
  const message = { type: "message", role: "developer", content: [{ type: "input_text", text }] };
  return request("thread/inject_items", { threadId, items: [message] });
}

/** The model that `--oss` takes from each provider, if none is named. */
const localModels = new Map([
  ["ollama", "gpt-oss:20b"],
  ["lmstudio", "openai/gpt-oss-20b"],
]);

function localProvider(settings: Settings, { oss_provider: saved }: UserConfig): Config {
  if (!hasFlag(settings, "--oss")) return {};
  const provider = findFlag(settings, "--local-provider")?.value ?? saved;
  if (!provider)
    throw unsupported(
      "--oss in extraArgs needs --local-provider, or oss_provider in Codex's settings.",
      { option: "extraArgs" },
    );
  const model = localModels.get(provider);
  return { model_provider: provider, ...(model && { model }) };
}

/** The settings that a thread starts from. */
export interface Setup {
  /** All of them, as Codex would have resolved them with the caller's flags. */
  config: UserConfig;
  /** Those that the process was started with. */
  atStart: Config;
  /** Those that only the thread can be given. */
  added: Config;
}

export async function readSetup(request: Request, settings: Settings, host: Host): Promise<Setup> {
  const { config, layers } = await request("config/read", {
    cwd: settings.cwd,
    includeLayers: true,
  });
  const profile = profileForThread(settings, host, layers ?? []);
  const added = overlay(profile, localProvider(settings, overlay({ ...config }, profile)));
  const atStart = fieldsOf(layers?.find(({ name }) => name.type === "sessionFlags")?.config);
  return { config: overlay({ ...config }, added), atStart, added };
}

/** Each table in a thread's settings replaces the one from the command line, so it must hold that too. */
function threadConfig({ atStart, added }: Setup, ours: Config): Config {
  const given = overlay(added, ours);
  const all = overlay(atStart, given);
  return mapValues(given, (_value, key) => all[key]);
}

/** Starts, resumes or forks the thread. `startFolder` is from `askingFolder`. */
export async function openThread(
  request: Request,
  settings: Settings,
  host: Host,
  {
    setup,
    permissions,
    startFolder,
  }: { setup: Setup; permissions: Permissions; startFolder?: string },
) {
  const { config } = setup;
  const { cwd, resume } = settings;
  const added = instructions(settings, host, config);
  const hooks = (settings.supervised || settings.sandboxed) && (await listHooks(request, cwd));
  const params = {
    ...permissions.thread,
    // A resumed thread would keep the folders that were added before.
    ...(!settings.supervised &&
      settings.flags.length > 0 && { runtimeWorkspaceRoots: [cwd, ...addedFolders(settings)] }),
    ...(isEphemeral(settings) && { ephemeral: true, experimentalRawEvents: true }),
    threadSource: findFlag(settings, "--thread-source")?.value,
    model: chosenModel(settings) ?? settings.model,
    developerInstructions:
      added && [config.developer_instructions, added].filter(Boolean).join("\n\n"),
    config: threadConfig(
      setup,
      nested({
        ...permissions.config,
        ...(hasFlag(settings, "--dangerously-bypass-hook-trust") && { bypass_hook_trust: true }),
        ...projectDocs(settings, host, config).config,
        ...(await projectSkillsOff(request, settings)),
        ...(hooks && hookSettings(hooks, settings, startFolder)),
        mcp_servers: mcpServers(settings, config.mcp_servers ?? {}),
        ...(startFolder && {
          projects: trusted([startFolder, host.realPath(startFolder) ?? startFolder]),
        }),
      }),
    ),
  };
  // Naming the project here would make Codex record it as trusted in the user's config.toml.
  if (resume === undefined) return request("thread/start", { ...params, cwd: startFolder });

  if (params.ephemeral && !settings.forkSession) {
    throw unsupported(
      '--ephemeral in extraArgs cannot resume a session in a new process. For a saved one, add "forkSession".',
      { option: "extraArgs", conflicts: ["resume", "forkSession"] },
    );
  }
  const opened = await request(settings.forkSession ? "thread/fork" : "thread/resume", {
    ...params,
    threadId: resume,
    // Unless it is given a model or a provider, a thread keeps the model and effort of its last turn.
    modelProvider: config.model_provider ?? "openai",
    cwd: startFolder ?? cwd,
    excludeTurns: true,
  });
  // A thread with history ignores new developer instructions.
  if (added) await tellModel(request, opened.thread.id, added);
  return opened;
}

export const isEphemeral = (settings: Settings) =>
  settings.ephemeral || hasFlag(settings, "--ephemeral");

const trusted = (folders: string[]) =>
  Object.fromEntries(folders.map((folder) => [folder, { trust_level: "trusted" }]));
