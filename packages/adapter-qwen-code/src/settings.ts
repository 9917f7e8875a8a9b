import { dirname, join } from "node:path";
import {
  AnyAgentError,
  type Env,
  type Host,
  mergeSettings,
  type Prompt,
  readSettings,
  type Settings,
  tempJson,
} from "@anyagent/core/adapter";
import { changingTools } from "./tools.js";

/** Qwen Code rewrites any settings file that is marked with an earlier version, or none. */
export const settingsVersion = 4;

const systemPaths: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/QwenCode/settings.json",
  win32: "C:\\ProgramData\\qwen-code\\settings.json",
};

const everyRun = {
  // Its retries are silent and nested. This takes out the two layers that can be turned off.
  model: { generationConfig: { maxRetries: 0 } },
  // Each would ask the model again after the answer, and save what it says.
  memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
};

// An `ask` rule beats any `allow` rule, but a hook could answer the question in our place.
const alwaysAsk = { permissions: { ask: [...changingTools, "mcp__*"] }, disableAllHooks: true };

// Otherwise the model gets only the start of a long result. No setting is for MCP tools alone.
const wholeResults = { tools: { truncateToolOutputThreshold: 200_000, toolOutputBatchBudget: 0 } };

const checkTrust = { security: { folderTrust: { enabled: true } } };

/** Settings for one process. They take the place of the administrator's, so they include those. */
export function settingsEnv({ approvals, readOnly, mcp }: Settings, host: Host): Env {
  const { QWEN_CODE_SYSTEM_SETTINGS_PATH: given, QWEN_CODE_SYSTEM_DEFAULTS_PATH } = host.env;
  const path = given || (systemPaths[host.platform] ?? "/etc/qwen-code/settings.json");
  const system = host.exists(path) ? readSettings(host, path) : {};
  if (!system) throw new AnyAgentError("Invocation", `${path} cannot be read as a JSON object.`);
  const layers = [
    everyRun,
    approvals ? alwaysAsk : {},
    readOnly ? checkTrust : {},
    Object.keys(mcp).length > 0 ? wholeResults : {},
  ];
  return {
    QWEN_CODE_SYSTEM_SETTINGS_PATH: tempJson(
      host,
      "settings.json",
      layers.reduce(mergeSettings, system),
    ),
    QWEN_CODE_SYSTEM_DEFAULTS_PATH:
      QWEN_CODE_SYSTEM_DEFAULTS_PATH || join(dirname(path), "system-defaults.json"),
    // Even in safe mode, a trusted project's settings and `.env` choose where logs are written.
    ...(readOnly && {
      QWEN_CODE_TRUSTED_FOLDERS_PATH: tempJson(host, "trust.json", { [host.cwd]: "DO_NOT_TRUST" }),
    }),
  };
}

export function refuse(_prompt: Prompt, { readOnly }: Settings, host: Host): string | undefined {
  const path = ".qwen/settings.json";
  if (!readOnly || !host.exists(path)) return undefined;
  const version = readSettings(host, path)?.$version;
  if (typeof version === "number" && version >= settingsVersion) return undefined;
  return `Qwen Code would rewrite ${path}, which readOnly forbids. Run it once without readOnly, so that the file has "$version": ${settingsVersion}.`;
}
