import { dirname } from "node:path";
import {
  type AuthStatus,
  fieldsOf,
  type Host,
  type ModelInfo,
  parseJson,
  probeError,
  withoutTerminalCodes,
  xdgFolder,
} from "@anyagent/core/adapter";
import type { OpencodeFork } from "./settings.js";

/** The variables for a start that runs none of the project's code. */
export function withoutProject({ envPrefix, beforeStart }: OpencodeFork, host: Host) {
  beforeStart?.(host);
  return { PWD: host.cwd, [`${envPrefix}_DISABLE_PROJECT_CONFIG`]: "1" };
}

/**
 * Every start begins a package install and a download of the catalogue, each under a lock in the
 * state folder. A probe ends before they do, and the next run would wait a minute for its locks.
 */
export const probeEnv = (fork: OpencodeFork, host: Host) => ({
  ...withoutProject(fork, host),
  XDG_STATE_HOME: dirname(host.tempFile("state", "")),
  // A shim of mise's must still find which projects the user trusts.
  MISE_STATE_DIR: host.env.MISE_STATE_DIR || xdgFolder(host, "STATE", "mise"),
  // With a lock of its own, it must not install beside a run.
  npm_config_dry_run: "true",
  npm_config_offline: "true",
});

async function probe(fork: OpencodeFork, host: Host, args: string[]) {
  const result = await host.probe(args, { env: probeEnv(fork, host) });
  return { ...result, text: withoutTerminalCodes(result.stdout).replaceAll("\r", "") };
}

export async function authStatus(fork: OpencodeFork, host: Host): Promise<AuthStatus> {
  const { text } = await probe(fork, host, ["auth", "list"]);
  const hasLogin = / oauth$/m.test(text);
  const hasKey = / api$|\b[1-9]\d* environment variable/m.test(text);
  // A key in the configuration, a local model and the free models all work with none listed.
  if (!hasLogin && !hasKey) return { state: "unknown" };
  // With both kinds, what pays depends on the model.
  if (hasLogin && hasKey) return { state: "authenticated" };
  return { state: "authenticated", billing: hasKey ? "api-key" : "subscription" };
}

export async function models(fork: OpencodeFork, host: Host): Promise<ModelInfo[]> {
  const { text, ...result } = await probe(fork, host, ["models", "--verbose"]);
  if (result.exitCode !== 0) {
    const stderr = withoutTerminalCodes(result.stderr);
    throw probeError(`${fork.meta.name} did not list its models.`, { ...result, stderr });
  }
  // Each id has a line of its own, followed by indented JSON.
  return [...text.matchAll(/^(\S+\/.+)\n(\{\n[\s\S]*?\n\})$/gm)].map(([, id = "", json]) => {
    const { name, variants } = fieldsOf(parseJson(json));
    const efforts = Object.keys(fieldsOf(variants));
    return {
      id,
      ...(typeof name === "string" && { name }),
      ...(efforts.length > 0 && { efforts }),
    };
  });
}
