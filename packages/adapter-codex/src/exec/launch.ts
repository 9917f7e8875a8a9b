import { join } from "node:path";
import {
  AnyAgentError,
  findFlag,
  flag,
  type Host,
  type Invocation,
  mapValues,
  type Prompt,
  type Settings,
  tempJson,
  withInstructions,
  words,
} from "@anyagent/core/adapter";
import type { Request, UserConfig } from "../app-server/messages.js";
import { argumentForExec } from "../extra-args.js";
import { hookSettings, isGuard, mayHaveHooks, rulesFor, userRules } from "../guards.js";
import {
  type Config,
  configArgs,
  ownServerDefaults,
  runConfig,
  serversOff,
  withoutSubagents,
} from "../launch.js";
import { listHooks, projectSkillsOff, withServer } from "../probes.js";
import { codexHome, instructions, projectDocs } from "../settings.js";

/** Only `exec` takes some of the flags that users know, and only it can ignore rules that merely allow. */
export function needsExec(settings: Settings, host: Host): boolean {
  const rules = settings.readOnly ? userRules(host) : [];
  return (
    argumentForExec(settings, host) !== undefined || (rules.length > 0 && !rules.some(isGuard))
  );
}

const uuid = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const modeKey = /\b(sandbox_mode|approval_policy|default_permissions)["']?\s*=/;
const modeFlags = words(
  "-s --sandbox --approve-for-me --dangerously-bypass-approvals-and-sandbox --yolo",
);

/** The flags of `codex exec` that take one value. */
export const valueFlags =
  words(`-c --config -m --model -p --profile -s --sandbox -C --cd -i --image -o --output-last-message
  --output-schema --enable --disable --add-dir --color --local-provider`);

const has = (settings: Settings, ...names: string[]) => findFlag(settings, ...names) !== undefined;

/** Whether the caller's own flags, or the profile that they name, choose the permissions. */
export function choosesMode(settings: Settings, host: Host): boolean {
  const profile = findFlag(settings, "-p", "--profile")?.value;
  const config = profile && host.readText(join(codexHome(host), `${profile}.config.toml`));
  const overrides = settings.flags.filter(({ name }) => name === "-c" || name === "--config");
  const keys = overrides.map(({ value = "" }) => value.slice(0, value.indexOf("=") + 1));
  return has(settings, ...modeFlags) || modeKey.test([...keys, config].join("\n"));
}

/** The only other way in for a system prompt is the command line, and a resumed thread ignores it. */
export const execPrompt = ({ text }: Prompt, settings: Settings, host: Host, config?: UserConfig) =>
  withInstructions(text, instructions(settings, host, config));

const isSandboxed = (settings: Settings, host: Host) =>
  settings.readOnly || choosesMode(settings, host);

/** An allow rule would take its command out of the sandbox, and `exec` can only ignore all rules. */
export const rulesToIgnore = (settings: Settings, host: Host) =>
  isSandboxed(settings, host) && !has(settings, "--ignore-rules") ? rulesFor(settings, host) : [];

function permissions(settings: Settings, host: Host): string[] {
  // The bypass flag beats any sandbox flag, wherever it stands.
  if (!isSandboxed(settings, host)) return ["--dangerously-bypass-approvals-and-sandbox"];
  return [
    ...flag("--sandbox", settings.readOnly && "read-only"),
    ...flag("--ignore-rules", rulesToIgnore(settings, host).length > 0),
    ...(has(settings, "--approve-for-me") ? [] : configArgs({ approval_policy: "never" })),
  ];
}

/** `exec` takes servers only on its command line, so their secrets go by environment variable. */
export function execServers({ mcp }: Settings) {
  const env: Record<string, string> = {};
  let headers = 0;
  const variableFor = (value: string) => {
    const name = `ANYAGENT_MCP_SECRET_${headers++}`;
    env[name] = value;
    return name;
  };
  const servers = mapValues(mcp, (server) => {
    if ("url" in server) {
      const env_http_headers = mapValues(server.headers ?? {}, variableFor);
      return { ...ownServerDefaults, url: server.url, env_http_headers };
    }
    Object.assign(env, server.env);
    const env_vars = Object.keys(server.env ?? {});
    return { ...ownServerDefaults, command: server.command, args: server.args, env_vars };
  });
  return { servers, env };
}

function subcommand({ resume, forkSession }: Settings): string[] {
  if (resume === undefined) return [];
  if (uuid.test(resume)) return [forkSession ? "fork" : "resume", resume];
  // Codex would take it for a thread's name, and start a blank conversation.
  const message = `Codex has no session ${JSON.stringify(resume)}: its session ids are UUIDs.`;
  throw new AnyAgentError("Invocation", message, { reason: "session-not-found" });
}

export function execInvocation(
  prompt: Prompt,
  settings: Settings,
  host: Host,
): Invocation | Promise<Invocation> {
  // Codex rejects a flag that is given twice, so ours gives way to the caller's.
  const ours = (names: string[], value: string | boolean | undefined) =>
    has(settings, ...names) ? [] : flag(names[0] ?? "", value);
  const schema = settings.schema && tempJson(host, "schema.json", settings.schema);
  // Codex splits this flag's value at commas, so each image is copied to a plain name.
  const images = prompt.attachments.map(({ mediaType, base64 }, index) =>
    host.tempFile(`${index}-${mediaType.replace("/", ".")}`, Buffer.from(base64, "base64")),
  );
  const trailingArgs = [
    ...subcommand(settings),
    ...images.map((path) => `--image=${path}`),
    "--",
    "-",
  ];
  // `exec` exits when the main agent has answered, which would cut a subagent's work short.
  const config = { ...runConfig(settings, host), ...withoutSubagents };
  const { servers, env } = execServers(settings);
  const invocation = (added: Config, usersOwn?: UserConfig): Invocation => ({
    args: [
      "exec",
      ...ours(["--json"], true),
      ...ours(["--skip-git-repo-check"], true),
      // A resumed thread would keep its old folder.
      ...ours(["--cd", "-C"], settings.cwd),
      ...ours(["--model", "-m"], settings.model),
      ...ours(["--output-schema"], schema),
      ...permissions(settings, host),
      ...configArgs({ ...config, ...projectDocs(settings, host, usersOwn).config, ...added }),
    ],
    trailingArgs,
    env,
    stdin: execPrompt(prompt, settings, host, usersOwn),
  });
  const hasHooks = settings.readOnly || (settings.sandboxed && mayHaveHooks(host));
  if (!hasHooks && settings.trustProject) return invocation({ mcp_servers: servers });
  const confined = async (request: Request) => {
    const skills = await projectSkillsOff(request, settings);
    const hooks = hasHooks && hookSettings(await listHooks(request, settings.cwd), settings);
    if (!settings.readOnly) return invocation({ ...skills, ...hooks, mcp_servers: servers });
    const { config: usersOwn } = await request("config/read", { cwd: settings.cwd });
    return invocation(
      { ...skills, ...hooks, mcp_servers: serversOff(usersOwn.mcp_servers ?? {}) },
      usersOwn,
    );
  };
  return withServer(host, confined, config);
}
