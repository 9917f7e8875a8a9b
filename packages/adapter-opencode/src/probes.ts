import {
  AnyAgentError,
  type AuthStatus,
  type Host,
  isRecord,
  type ModelInfo,
  parseJson,
  withoutTerminalCodes,
} from "@anyagent/core";
import type { OpencodeFork } from "./traits.js";

async function probe({ envPrefix, beforeStart }: OpencodeFork, host: Host, args: string[]) {
  beforeStart?.(host);
  const env = { PWD: host.cwd, [`${envPrefix}_DISABLE_PROJECT_CONFIG`]: "1" };
  const result = await host.probe(args, { env });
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
  const { text, stderr, exitCode } = await probe(fork, host, ["models", "--verbose"]);
  if (exitCode !== 0) {
    const message = `${fork.meta.name} did not list its models.`;
    throw new AnyAgentError("Invocation", message, {
      exitCode,
      stderr: withoutTerminalCodes(stderr),
    });
  }
  // Each id has a line of its own, followed by indented JSON.
  return [...text.matchAll(/^(\S+\/.+)\n(\{\n[\s\S]*?\n\})$/gm)].map(([, id = "", json]) => {
    const details = parseJson(json);
    const { name, variants } = isRecord(details) ? details : {};
    const efforts = isRecord(variants) ? Object.keys(variants) : [];
    return {
      id,
      ...(typeof name === "string" && { name }),
      ...(efforts.length > 0 && { efforts }),
    };
  });
}
