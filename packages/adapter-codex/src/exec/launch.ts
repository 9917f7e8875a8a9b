import { extname, join } from "node:path";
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
import type { UserConfig } from "../app-server/messages.js";
import {
  configArgs,
  ownServerDefaults,
  runConfig,
  serversOff,
  withoutSubagents,
} from "../launch.js";
import { query } from "../probes.js";
import { allRules, codexHome, instructions, projectDocs, userRules } from "../settings.js";

/** Only `exec` takes the flags that users know, and only it can ignore the user's allow rules. */
export const needsExec = (settings: Settings, host: Host) =>
  settings.extraArgs.length > 0 || (settings.readOnly && userRules(host).length > 0);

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

function permissions(settings: Settings, host: Host): string[] {
  // The bypass flag beats any sandbox flag, wherever it stands.
  if (!settings.readOnly && !choosesMode(settings, host)) {
    return ["--dangerously-bypass-approvals-and-sandbox"];
  }
  // An allow rule would take its command out of the sandbox.
  const ignoresRules = allRules(host).length > 0 && !has(settings, "--ignore-rules");
  return [
    ...flag("--sandbox", settings.readOnly && "read-only"),
    ...flag("--ignore-rules", ignoresRules),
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
  const images = prompt.attachments.map(({ path, base64 }, index) =>
    host.tempFile(`image-${index}${extname(path)}`, Buffer.from(base64, "base64")),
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
  const withServers = (mcp_servers: object, usersOwn?: UserConfig): Invocation => ({
    args: [
      "exec",
      ...ours(["--json"], true),
      ...ours(["--skip-git-repo-check"], true),
      // A resumed thread would keep its old folder.
      ...ours(["--cd", "-C"], settings.cwd),
      ...ours(["--model", "-m"], settings.model),
      ...ours(["--output-schema"], schema),
      ...permissions(settings, host),
      ...configArgs({ ...config, ...projectDocs(settings, host, usersOwn).config, mcp_servers }),
    ],
    trailingArgs,
    env,
    stdin: execPrompt(prompt, settings, host, usersOwn),
  });
  if (!settings.readOnly) return withServers(servers);
  return query(host, "config/read", { cwd: settings.cwd }, config).then((read) =>
    withServers(serversOff(read.config.mcp_servers ?? {}), read.config),
  );
}
