import {
  type AdapterEvent,
  type AnyAgentError,
  type AuthStatus,
  controlRpc,
  type Host,
  type ModelInfo,
} from "@anyagent/core/adapter";
import { failure } from "./failures.js";
import { streamJson } from "./launch.js";
import type { Line, ModelList } from "./messages.js";

function* startFailure(line: Line): Generator<AdapterEvent> {
  if (line.type === "result" && line.error?.message)
    yield { type: "failed", ...failure(line.error.message) };
}

export async function models(host: Host): Promise<ModelInfo[]> {
  const server = { args: [...streamJson, "--safe-mode"], rpc: controlRpc, message: startFailure };
  const { models } = await host.query(server, async ({ request }) => {
    await request("initialize");
    return request<ModelList>("get_available_models");
  });
  return models.map(({ id, label }) => ({ id, name: label }));
}

/** There is no status command, but a CLI with no credentials stops before it lists its models. */
export const authStatus = (host: Host): Promise<AuthStatus> =>
  models(host).then(
    () => ({ state: "authenticated" }),
    ({ reason }: AnyAgentError) => ({ state: reason === "auth" ? "unauthenticated" : "unknown" }),
  );
