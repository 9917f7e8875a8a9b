import { dirname, join } from "node:path";
import {
  AnyAgentError,
  type Env,
  type Host,
  isRecord,
  type Prompt,
  parseJson,
  type Settings,
} from "@anyagent/core/adapter";
import stripJsonComments from "strip-json-comments";
import { changingTools } from "./tools.js";

type Tree = Record<string, unknown>;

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

const checkTrust = { security: { folderTrust: { enabled: true } } };

function read(host: Host, path: string): Tree | undefined {
  const value = parseJson(stripJsonComments(host.readText(path) ?? ""));
  return isRecord(value) ? value : undefined;
}

function merge(base: unknown, over: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(over)) return [...base, ...over];
  if (!isRecord(base) || !isRecord(over)) return over;
  const merged = Object.entries(over).map(([key, value]) => [key, merge(base[key], value)]);
  return { ...base, ...Object.fromEntries(merged) };
}

/** Settings for one process. They take the place of the administrator's, so they include those. */
export function settingsEnv({ approvals, readOnly }: Partial<Settings>, host: Host): Env {
  const { QWEN_CODE_SYSTEM_SETTINGS_PATH: given, QWEN_CODE_SYSTEM_DEFAULTS_PATH } = host.env;
  const path = given || (systemPaths[host.platform] ?? "/etc/qwen-code/settings.json");
  const system = host.exists(path) ? read(host, path) : {};
  if (!system) throw new AnyAgentError("Invocation", `${path} cannot be read as a JSON object.`);
  const layers = [everyRun, approvals ? alwaysAsk : {}, readOnly ? checkTrust : {}];
  const file = (name: string, value: unknown) => host.tempFile(name, JSON.stringify(value));
  return {
    QWEN_CODE_SYSTEM_SETTINGS_PATH: file("settings.json", layers.reduce(merge, system)),
    QWEN_CODE_SYSTEM_DEFAULTS_PATH:
      QWEN_CODE_SYSTEM_DEFAULTS_PATH || join(dirname(path), "system-defaults.json"),
    // Even in safe mode, a trusted project's settings and `.env` choose where logs are written.
    ...(readOnly && {
      QWEN_CODE_TRUSTED_FOLDERS_PATH: file("trust.json", { [host.cwd]: "DO_NOT_TRUST" }),
    }),
  };
}

export function refuse(_prompt: Prompt, { readOnly }: Settings, host: Host): string | undefined {
  const path = ".qwen/settings.json";
  if (!readOnly || !host.exists(path)) return undefined;
  const version = read(host, path)?.$version;
  if (typeof version === "number" && version >= settingsVersion) return undefined;
  return `Qwen Code would rewrite ${path}, which readOnly forbids. Run it once without readOnly, so that the file has "$version": ${settingsVersion}.`;
}
