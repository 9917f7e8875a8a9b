import type { InitializeResponse, ListSessionsResponse } from "@agentclientprotocol/sdk/unstable";
import {
  type Host,
  type Invocation,
  isSameFolder,
  jsonRpc,
  type ModelInfo,
  type Requester,
  type SessionInfo,
} from "@anyagent/core/adapter";
import type { AcpDialect } from "./dialect.js";
import { failureOf } from "./failures.js";
import { findOption, type Offer } from "./options.js";
import { initializeParams, lacks, signedIn } from "./session.js";

/** Starts the agent for questions that need no prompt. */
export function acpQuery<Result>(
  host: Host,
  { args, env }: Invocation,
  dialect: AcpDialect,
  ask: (request: Requester["request"], hello: InitializeResponse) => Promise<Result>,
): Promise<Result> {
  const failure = (error: unknown, method = "an unknown request") =>
    failureOf(method, error, dialect);
  return host.query({ args, env, rpc: { ...jsonRpc, failure } }, async ({ request }) =>
    ask(request, await request<InitializeResponse>("initialize", initializeParams(dialect))),
  );
}

/** The models that a new session offers, as an adapter's `models`. No prompt is sent. */
export async function acpModels(
  host: Host,
  invocation: Invocation,
  dialect: AcpDialect = {},
): Promise<ModelInfo[]> {
  const offer = await acpQuery(host, invocation, dialect, (request) => {
    const params = { cwd: host.cwd, mcpServers: [], ...dialect.sessionParams };
    return signedIn(request, dialect, () => request<Offer>("session/new", params));
  });
  const models = findOption(offer, "model")?.choices;
  if (!models) throw lacks("a list of models");
  return models;
}

/** The sessions of `host.cwd`, for an adapter's `sessions`. */
export async function listSessions(
  request: Requester["request"],
  host: Host,
  limit: number,
): Promise<SessionInfo[]> {
  const found: SessionInfo[] = [];
  let cursor: string | undefined;
  do {
    const page = await request<ListSessionsResponse>("session/list", { cwd: host.cwd, cursor });
    for (const { sessionId: id, title, cwd, updatedAt } of page.sessions) {
      if (!isSameFolder(host, cwd, host.cwd)) continue;
      found.push({ id, title: title ?? "", cwd, updatedAt: new Date(updatedAt ?? 0) });
    }
    cursor = page.nextCursor ?? undefined;
  } while (cursor && found.length < limit);
  return found;
}
