import {
  AnyAgentError,
  type AuthStatus,
  flag,
  type Host,
  isRecord,
  type ModelInfo,
  parseJson,
  type Settings,
} from "@anyagent/core";
import { withoutProjectCode } from "./argv.js";
import type { Line } from "./lines.js";

/** Starts Pi for one RPC command, and gives the reply's data. */
async function query(host: Host, command: string, args = withoutProjectCode) {
  const replyIn = (stdout: string) =>
    stdout
      .split("\n")
      .map((text) => parseJson(text) as Line | undefined)
      .find((line) => line?.type === "response");
  const { stdout, stderr, exitCode } = await host.probe(
    ["--mode", "rpc", "--no-session", ...args],
    { input: `${JSON.stringify({ type: command })}\n`, until: (text) => Boolean(replyIn(text)) },
  );
  const reply = replyIn(stdout);
  if (reply?.data) return reply.data;
  const message = `Pi did not answer ${command}. ${reply?.error ?? stderr}`.trim();
  throw new AnyAgentError("Invocation", message, { exitCode });
}

/** The model and effort that a new session would get with these settings. */
export function freshState({ readOnly, model, extraArgs }: Settings, host: Host) {
  const project = readOnly ? withoutProjectCode : ["--no-mcp"];
  return query(host, "get_state", [...project, ...flag("--model", model), ...extraArgs]);
}

/** Pi signs in to each provider apart, so this is about the one that a run would use. */
export async function authStatus(host: Host): Promise<AuthStatus> {
  const { model } = await query(host, "get_state");
  if (!model || model.provider === "unknown") return { state: "unauthenticated" };
  const check = await host.probe(["auth", "check", "--provider", model.provider, "--json"]);
  const report = parseJson(check.stdout);
  const { status, authType } = isRecord(report) ? report : {};
  if (status !== "ready") return { state: status === "not_ready" ? "unauthenticated" : "unknown" };
  // An account sign-in is a subscription with some providers and credit with others.
  return { state: "authenticated", ...(authType === "api_key" && { billing: "api-key" }) };
}

export async function models(host: Host): Promise<ModelInfo[]> {
  const { models = [] } = await query(host, "get_available_models");
  return models.map(({ provider, id, name }) => ({ id: `${provider}/${id}`, name }));
}
