import {
  AnyAgentError,
  type AuthStatus,
  type Host,
  type ModelInfo,
  parseJson,
} from "@anyagent/core/adapter";
import { streamJson } from "./argv.js";
import { failure } from "./failures.js";
import type { Line } from "./lines.js";
import { controlRequest } from "./protocol.js";

/** There is no command for either question, but a CLI with no credentials stops before this one. */
async function askForModels(host: Host) {
  const requests = [controlRequest("initialize"), controlRequest("get_available_models")];
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join("");
  const { stdout, stderr, exitCode } = await host.probe([...streamJson, "--safe-mode"], { input });
  const lines = stdout.split("\n").map((text) => parseJson(text) as Line | undefined);
  const [listed] = lines.flatMap((line) =>
    line?.type === "control_response" && line.response.response?.models
      ? [line.response.response.models]
      : [],
  );
  const error = lines.find((line) => line?.type === "result")?.error?.message;
  return { listed, exitCode, ...failure(error ?? stderr.trim()) };
}

export async function authStatus(host: Host): Promise<AuthStatus> {
  const { listed, reason } = await askForModels(host);
  if (listed) return { state: "authenticated" };
  return { state: reason === "auth" ? "unauthenticated" : "unknown" };
}

export async function models(host: Host): Promise<ModelInfo[]> {
  const { listed, message, reason, exitCode } = await askForModels(host);
  if (listed) return listed.map(({ id, label }) => ({ id, name: label }));
  const words = `Qwen Code did not list its models. ${message}`.trim();
  throw new AnyAgentError("Invocation", words, { reason, exitCode });
}
