import {
  AnyAgentError,
  type AuthStatus,
  type Host,
  type ModelInfo,
  parseJson,
} from "@anyagent/core";
import type { Results } from "./app-server/messages.js";
import { type Config, configArgs } from "./config.js";

export const initializeParams = {
  clientInfo: { name: "anyagent", version: "1" },
  capabilities: { experimentalApi: true },
};

/** Puts one request to an app-server that starts no thread, and so none of the project's code. */
export async function query<Method extends keyof Results>(
  host: Host,
  method: Method,
  params: object,
  config: Config = {},
): Promise<Results[Method]> {
  type Reply = { id?: unknown; result?: Results[Method]; error?: { message: string } };
  const replyIn = (stdout: string) =>
    stdout
      .split("\n")
      .map((line) => parseJson(line) as Reply | undefined)
      .find((reply) => reply?.id === method);
  const input = [
    { id: "initialize", method: "initialize", params: initializeParams },
    { method: "initialized" },
    { id: method, method, params },
  ];
  const { stdout, stderr, exitCode } = await host.probe(["app-server", ...configArgs(config)], {
    input: input.map((message) => `${JSON.stringify(message)}\n`).join(""),
    until: (output) => replyIn(output) !== undefined,
  });
  const reply = replyIn(stdout);
  if (reply?.result) return reply.result;
  const why = reply?.error?.message ?? stderr;
  throw new AnyAgentError("Invocation", `Codex did not answer ${method}. ${why}`.trim(), {
    exitCode,
  });
}

export async function authStatus(host: Host): Promise<AuthStatus> {
  const { account, requiresOpenaiAuth } = await query(host, "account/read", {});
  // Another provider brings its own credentials, about which Codex says nothing.
  if (!requiresOpenaiAuth) return { state: "unknown" };
  // `account/read` overlooks this key, which a run uses even beside a subscription.
  if (host.env.CODEX_API_KEY?.trim()) return { state: "authenticated", billing: "api-key" };
  if (!account) return { state: "unauthenticated" };
  return {
    state: "authenticated",
    billing: account.type === "chatgpt" ? "subscription" : "api-key",
  };
}

export async function models(host: Host): Promise<ModelInfo[]> {
  const { data } = await query(host, "model/list", { limit: 1000 });
  return data.map(({ model, displayName, supportedReasoningEfforts }) => ({
    id: model,
    name: displayName,
    efforts: supportedReasoningEfforts?.map(({ reasoningEffort }) => reasoningEffort),
  }));
}
