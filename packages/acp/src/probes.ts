import type { InitializeResponse } from "@agentclientprotocol/sdk/unstable";
import { type Host, type Invocation, jsonRpc, type ModelInfo } from "@anyagent/core/adapter";
import type { AcpDialect } from "./dialect.js";
import { failureOf } from "./failures.js";
import { findOption, type Offer } from "./options.js";
import { initializeParams, lacks, signedIn } from "./session.js";
import { signInMethod } from "./sign-in.js";

/** The models that a new session offers, as an adapter's `models`. No prompt is sent. */
export async function acpModels(
  host: Host,
  { args, env }: Invocation,
  dialect: AcpDialect = {},
): Promise<ModelInfo[]> {
  const failure = (error: unknown, method = "an unknown request") =>
    failureOf(method, error, dialect);
  const offer = await host.query(
    { args, env, rpc: { ...jsonRpc, failure } },
    async ({ request }) => {
      const hello = await request<InitializeResponse>("initialize", initializeParams(dialect));
      const params = { cwd: host.cwd, mcpServers: [], ...dialect.sessionParams };
      const methodId = signInMethod(dialect, hello.authMethods ?? []);
      return signedIn(request, methodId, () => request<Offer>("session/new", params));
    },
  );
  const models = findOption(offer, "model")?.choices;
  if (!models) throw lacks("a list of models");
  return models;
}
