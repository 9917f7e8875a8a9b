import { delimiter, dirname } from "node:path";
import {
  type Env,
  fieldsOf,
  firstFileIn,
  flag,
  type Host,
  hidingFiles,
  type Invocation,
  type McpServer,
  mapValues,
  type Prompt,
  type Settings,
  tempJson,
  valueAt,
  words,
} from "@anyagent/core/adapter";
import { checkApprovals, readingTools } from "./guards.js";
import { skillDirs } from "./manifest.js";
import { noRespawn } from "./probes.js";
import { stateFolder, userConfig, userSettings } from "./settings.js";

// Its default of 60 s would cut off a tool that does real work.
const mcpTimeoutMs = 3_600_000;

// Given `process`, a command goes to the background after 10 s, and dies with the run. The others
// wait for a person, or leave work with the user's Gateway.
const toolsForLater = words(
  `process agents_wait ask_user automations conversations_send conversations_turn
  create_goal intent sessions_send sessions_spawn sessions_yield subagents terminal`,
);

function serverConfig(server: McpServer): unknown {
  const transport = "url" in server ? "streamable-http" : undefined;
  const config = { ...server, transport, requestTimeoutMs: mcpTimeoutMs };
  // OpenClaw would take `${NAME}` from the environment.
  return JSON.parse(JSON.stringify(config).replace(/\$\{[A-Z_][A-Z\d_]*\}/g, "$$$&"));
}

/** The only tools that the run may have, if it is restricted. */
function allowedTools({ readOnly, onlyMcpTools, mcp }: Settings, host: Host): string[] | undefined {
  if (readOnly) return readingTools(userSettings(host));
  return onlyMcpTools ? Object.keys(mcp).map((name) => `${name}__*`) : undefined;
}

/** The same settings for every agent, since one's own entry beats the defaults. */
function forEachAgent(host: Host, values: object) {
  const entries = fieldsOf(valueAt(userSettings(host), "agents", "entries"));
  const hasEntries = Object.keys(entries).length > 0;
  return {
    agents: { defaults: values, ...(hasEntries && { entries: mapValues(entries, () => values) }) },
  };
}

/** A config for one run, laid over the user's, and the variable that lets it include theirs. */
function runConfig(settings: Settings, host: Host): { path: string; env: Env } {
  const saved = userConfig(host);
  const user = saved && host.asSeen(saved);
  const allow = allowedTools(settings, host);
  // Skills can be allowed only by name, and a project's takes the place of any other of its name.
  const dropsSkills = !settings.trustProject && firstFileIn(host, skillDirs) !== undefined;

  // Lists and objects are merged with the user's, unless a layer between them holds `null`.
  const cleared = {
    tools: allow ? { allow: null, alsoAllow: null } : {},
    mcp: { servers: allow ? null : mapValues(settings.mcp, () => null) },
    ...(dropsSkills && forEachAgent(host, { skills: null })),
  };
  const path = tempJson(host, "openclaw.json", {
    $include: [...(user ? [user] : []), tempJson(host, "cleared.json", cleared)],
    mcp: { servers: mapValues(settings.mcp, serverConfig) },
    ...(!settings.trustProject &&
      forEachAgent(host, { contextInjection: "never", ...(dropsSkills && { skills: [] }) })),
    tools: {
      // An empty allow list would allow everything.
      deny: allow?.length === 0 ? ["*"] : toolsForLater,
      ...(allow && { allow, alsoAllow: [] }),
      // Otherwise the model has to search for them.
      ...((allow || Object.keys(settings.mcp).length > 0) && { toolSearch: false }),
    },
  });
  const folders = [user, user && host.realPath(user)].map((each) => each && dirname(each));
  const roots = [...folders, host.env.OPENCLAW_INCLUDE_ROOTS].filter(Boolean).join(delimiter);
  return { path, env: { OPENCLAW_INCLUDE_ROOTS: roots } };
}

function launch({ text }: Prompt, settings: Settings, host: Host): Invocation {
  const config = runConfig(settings, host);
  // It removes its own temporary state only if it is left to finish. A sandbox takes that along.
  const state = settings.ephemeral && !settings.sandboxed && host.tempFile("state/.keep", "");
  return {
    args: [
      ...["agent", "exec", "--json", "--message-file", "-", "--config", config.path],
      // Lifts its deadline of ten minutes.
      ...["--timeout", "0"],
      // In code mode the model would get a tool that runs scripts, in place of the allowed ones.
      ...(settings.access === "full" ? [] : ["--code-mode", "direct"]),
      ...flag("--state-dir", state && dirname(state)),
      ...flag("--model", settings.model),
      ...flag("--thinking", settings.effort),
    ],
    env: {
      ...noRespawn,
      ...config.env,
      ...(!settings.trustProject &&
        hidingFiles(host, { names: [".env"], except: [stateFolder(host)], restarts: true })),
    },
    // A leading `/name`, even after spaces, would be replaced by the skill of that name.
    stdin: /^\s*\//.test(text) && !settings.slashCommands ? `Message:\n${text}` : text,
  };
}

export function invocation(prompt: Prompt, settings: Settings, host: Host) {
  const start = launch(prompt, settings, host);
  return (settings.access === "full" && checkApprovals(host)?.then(() => start)) || start;
}
