import { dirname, join } from "node:path";
import {
  type Env,
  expandHome,
  type Host,
  hidingFiles,
  mergeSettings,
  readSettings,
  type Settings,
  tempJson,
  valueAt,
} from "@anyagent/core/adapter";
import { changingTools } from "./tools.js";

/** Qwen Code rewrites any settings file that is marked with an earlier version, or none. */
export const settingsVersion = 4;

const systemPaths: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/QwenCode/settings.json",
  win32: "C:\\ProgramData\\qwen-code\\settings.json",
};

export const userFolder = ({ env, home }: Host) =>
  env.QWEN_HOME ? expandHome(env.QWEN_HOME, home) : join(home, ".qwen");

const systemFile = ({ env, platform }: Host) =>
  env.QWEN_CODE_SYSTEM_SETTINGS_PATH || (systemPaths[platform] ?? "/etc/qwen-code/settings.json");

export const defaultsFile = (host: Host) =>
  host.env.QWEN_CODE_SYSTEM_DEFAULTS_PATH ||
  join(dirname(systemFile(host)), "system-defaults.json");

export const userFile = (host: Host) => join(userFolder(host), "settings.json");

export const projectSettingsFile = (host: Host) => join(host.cwd, ".qwen", "settings.json");

/** The machine as a run's CLI sees it, which in an untrusted project is without that file. */
export function asSeenBy({ trustProject }: Pick<Settings, "trustProject">, host: Host): Host {
  if (trustProject) return host;
  const hidden = projectSettingsFile(host);
  return { ...host, readText: (path) => (path === hidden ? undefined : host.readText(path)) };
}

/** The user's and the administrator's files, weakest first. */
export const ownSettingsFiles = (host: Host) => [
  defaultsFile(host),
  userFile(host),
  systemFile(host),
];

/** What each settings file has at a dotted path, weakest first. */
export const savedValues = (host: Host, path: string) =>
  [defaultsFile(host), userFile(host), projectSettingsFile(host), systemFile(host)]
    .map((file) => valueAt(readSettings(host, file), ...path.split(".")))
    .filter((value) => value !== undefined);

export const savedList = (host: Host, path: string) =>
  savedValues(host, path)
    .flat()
    .filter((each) => typeof each === "string");

/** Each of these variables makes the CLI ignore the permission rules in its settings. */
export const modeSwitches = ["QWEN_CODE_SAFE_MODE", "QWEN_CODE_SIMPLE"];

const everyRun = {
  // Its retries are silent and nested. This takes out the two layers that can be turned off.
  model: { generationConfig: { maxRetries: 0 } },
  // Each would ask the model again after the answer, and save what it says.
  memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
};

// An `ask` rule beats any `allow` rule.
const alwaysAsk = { permissions: { ask: [...changingTools, "mcp__*"] } };

// Otherwise the model gets only the start of a long result. No setting is for MCP tools alone.
const wholeResults = { tools: { truncateToolOutputThreshold: 200_000, toolOutputBatchBudget: 0 } };

const checkTrust = { security: { folderTrust: { enabled: true } } };

const trustFile = (host: Host, level: "DO_NOT_TRUST" | "TRUST_FOLDER") =>
  tempJson(host, `${level}.json`, { [host.cwd]: level });

/**
 * In a folder that it does not trust, the CLI starts no MCP server, yet offers the project's skills.
 * So it is told to trust a folder in which it finds nothing.
 */
export const withoutProject = (host: Host, nodeOptions: string) =>
  hidingFiles(
    host,
    {
      names: [
        ...[".qwen", ".mcp.json", ".env", ".agents/skills", ".claude/skills"],
        ...["QWEN.md", "AGENTS.md", ...savedList(host, "context.fileName")],
      ],
      except: [userFolder(host)],
      switches: {
        QWEN_CODE_TRUSTED_FOLDERS_PATH: [
          trustFile(host, "DO_NOT_TRUST"),
          trustFile(host, "TRUST_FOLDER"),
        ],
      },
      restarts: true,
    },
    nodeOptions,
  );

/** Settings for one process. They take the place of the administrator's, so they include those. */
export function settingsEnv(
  { approvals, readOnly, trustProject, mcp, todos }: Settings,
  host: Host,
  hasHooks: boolean,
): Env {
  const system = readSettings(host, systemFile(host)) ?? {};
  const layers = [
    everyRun,
    approvals ? alwaysAsk : {},
    hasHooks ? {} : { disableAllHooks: true },
    todos ? { tools: { todoWrite: { enabled: true } } } : {},
    // On a busy machine its terminal hangs up on a command that is ending, which then counts as
    // failed. A sandbox on macOS has no terminal at all.
    { tools: { shell: { enableInteractiveShell: false } } },
    readOnly || !trustProject ? checkTrust : {},
    Object.keys(mcp).length > 0 ? wholeResults : {},
  ];
  return {
    QWEN_CODE_SYSTEM_SETTINGS_PATH: tempJson(
      host,
      "settings.json",
      layers.reduce(mergeSettings, system),
    ),
    QWEN_CODE_SYSTEM_DEFAULTS_PATH: defaultsFile(host),
    // A `.env` file cannot change a variable that is set.
    ...(approvals && Object.fromEntries(modeSwitches.map((name) => [name, "0"]))),
    // Even in safe mode, a trusted project's settings and `.env` choose where logs are written.
    ...(readOnly && {
      QWEN_CODE_TRUSTED_FOLDERS_PATH: trustFile(host, "DO_NOT_TRUST"),
    }),
  };
}
