import { excerpt } from "../../adapter/failures/process-failures.js";
import type { Failure } from "../../protocol/events.js";
import type { McpServer } from "../../protocol/option-values.js";
import { isRecord, parseJson } from "../../protocol/values.js";
import type { CliContext } from "../process/cli-context.js";
import { runToEnd } from "../process/command.js";

const startTimeoutMs = 60_000;

const initialize = JSON.stringify({
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "anyagent", version: "1" },
  },
});

export const serverFailure = (server: string, why = ""): Failure => ({
  message: `the MCP server "${server}" did not start${why ? `: ${why}` : "."}`,
});

const replyIn = (output: string) =>
  output
    .split("\n")
    .map(parseJson)
    .filter(isRecord)
    .find((message) => message.id === 1 && !("method" in message));

async function greet(server: McpServer, context: CliContext, signal: AbortSignal) {
  const { cwd, env, secrets, confinement } = context;
  if ("url" in server) {
    const headers = new Headers(server.headers);
    headers.set("content-type", "application/json");
    headers.set("accept", "application/json, text/event-stream");
    const response = await fetch(server.url, { method: "POST", headers, body: initialize, signal });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`it answered with status ${response.status}.`);
    return;
  }
  const { stdout, stderr } = await runToEnd(server.command, server.args ?? [], {
    ...{ cwd, env: { ...env, ...server.env }, inheritEnv: false, signal, confinement },
    input: `${initialize}\n`,
    until: (output) => replyIn(output) !== undefined,
  });
  const reply = replyIn(stdout);
  if (isRecord(reply?.error)) throw new Error(String(reply.error.message));
  if (!reply) throw new Error(excerpt(secrets.hide(stderr)) || "it exited without answering.");
}

/** Greets each server, for a CLI that would go on in silence without one. Gives the first failure. */
export async function checkServers(
  servers: Record<string, McpServer>,
  context: CliContext,
  turnEnded: Promise<unknown>,
): Promise<Failure | undefined> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), startTimeoutMs);
  void turnEnded.then(() => stop.abort());
  const checks = Object.entries(servers).map(([name, server]) =>
    greet(server, context, stop.signal).catch(({ message, cause }: Error) => {
      if (stop.signal.aborted) return serverFailure(name, "it did not answer within a minute.");
      return serverFailure(name, cause instanceof Error ? cause.message || message : message);
    }),
  );
  const failures = await Promise.all(checks);
  clearTimeout(timer);
  return failures.find((failure) => failure !== undefined);
}
