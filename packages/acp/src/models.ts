import {
  AnyAgentError,
  type Host,
  type Invocation,
  isRecord,
  type ModelInfo,
  parseJson,
} from "@anyagent/core";
import type { AcpDialect } from "./dialect.js";
import { failureOf } from "./failure.js";
import { findOption } from "./options.js";
import { initializeParams, lacks } from "./session.js";

function replyIn(stdout: string, id: number) {
  const messages = stdout.split("\n").map(parseJson).filter(isRecord);
  return messages.find((message) => message.id === id && !("method" in message));
}

/** The models that a new session offers, as an adapter's `models`. No prompt is sent. */
export async function acpModels(
  host: Host,
  { args, env }: Invocation,
  dialect: AcpDialect = {},
): Promise<ModelInfo[]> {
  const session = { cwd: host.cwd, mcpServers: [], ...dialect.sessionParams };
  const input = [
    { id: 1, method: "initialize", params: initializeParams(dialect) },
    { id: 2, method: "session/new", params: session },
  ]
    .map((request) => `${JSON.stringify({ jsonrpc: "2.0", ...request })}\n`)
    .join("");
  const until = (stdout: string) => replyIn(stdout, 2) !== undefined;
  const { stdout, exitCode } = await host.probe(args, { input, env, until });
  const reply = replyIn(stdout, 2);
  if (!reply) {
    throw new AnyAgentError("Invocation", "The agent ended before it listed its models.", {
      exitCode,
    });
  }
  let models: ModelInfo[] | undefined;
  try {
    if (!isRecord(reply.result)) {
      const failure = failureOf("session/new", reply.error, dialect);
      const message = `The agent did not list its models: ${failure.message}`;
      throw new AnyAgentError("Invocation", message, { reason: failure.reason, raw: failure.raw });
    }
    models = findOption(reply.result, "model")?.choices;
  } catch (cause) {
    if (cause instanceof AnyAgentError) throw cause;
    const message = "The agent's list of models has an unexpected shape.";
    throw new AnyAgentError("Parse", message, { raw: reply, cause });
  }
  if (!models) throw lacks("a list of models");
  return models;
}
