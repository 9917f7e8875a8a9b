import {
  type AuthStatus,
  fieldsOf,
  flag,
  type Host,
  type ModelInfo,
  parseJson,
  type Settings,
} from "@anyagent/core/adapter";
import { withoutProjectCode } from "./launch.js";
import { type Response, rpc } from "./messages.js";

/** Starts Pi for one RPC command, and gives the reply's data. */
async function query(host: Host, command: string, args = withoutProjectCode) {
  const server = { args: ["--mode", "rpc", "--no-session", ...args], rpc };
  const { data } = await host.query(server, ({ request }) => request<Response>(command));
  if (!data) throw new TypeError(`the response to ${command} has no data`);
  return data;
}

/** The model and effort that a new session would get with these settings. */
export function freshState({ readOnly, trustProject, model, extraArgs }: Settings, host: Host) {
  const project = readOnly || !trustProject ? withoutProjectCode : ["--no-mcp"];
  return query(host, "get_state", [...project, ...flag("--model", model), ...extraArgs]);
}

/** Pi signs in to each provider apart, so this is about the one that a run would use. */
export async function authStatus(host: Host): Promise<AuthStatus> {
  const { model } = await query(host, "get_state");
  if (!model || model.provider === "unknown") return { state: "unauthenticated" };
  const check = await host.probe(["auth", "check", "--provider", model.provider, "--json"]);
  const { status, authType } = fieldsOf(parseJson(check.stdout));
  if (status !== "ready") return { state: status === "not_ready" ? "unauthenticated" : "unknown" };
  // An account sign-in is a subscription with some providers and credit with others.
  return { state: "authenticated", ...(authType === "api_key" && { billing: "api-key" }) };
}

export async function models(host: Host): Promise<ModelInfo[]> {
  const { models = [] } = await query(host, "get_available_models");
  return models.map(({ provider, id, name }) => ({ id: `${provider}/${id}`, name }));
}
