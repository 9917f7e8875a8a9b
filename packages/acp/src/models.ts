import {
  AnyAgentError,
  type Host,
  type Invocation,
  isRecord,
  type ModelInfo,
  parseJson,
  reasonForFailure,
} from "@anyagent/core";
import type { AcpDialect } from "./dialect.js";
import { authRequired, failureOf } from "./failure.js";
import { findOption } from "./options.js";
import { initializeParams, lacks } from "./session.js";
import { signInMethod } from "./sign-in.js";

/** An error with a null id answers a request that the agent could not read. */
function replyIn(stdout: string, id: number) {
  const messages = stdout.split("\n").map(parseJson).filter(isRecord);
  return messages.find(
    (message) => (message.id === id || message.id === null) && !("method" in message),
  );
}

async function openSession(
  host: Host,
  { args, env }: Invocation,
  dialect: AcpDialect,
  methodId?: string,
) {
  const session = { cwd: host.cwd, mcpServers: [], ...dialect.sessionParams };
  const input = [
    { id: 1, method: "initialize", params: initializeParams(dialect) },
    ...(methodId ? [{ id: 3, method: "authenticate", params: { methodId } }] : []),
    { id: 2, method: "session/new", params: session },
  ]
    .map((request) => `${JSON.stringify({ jsonrpc: "2.0", ...request })}\n`)
    .join("");
  const until = (stdout: string) => replyIn(stdout, 2) !== undefined;
  const { stdout, exitCode } = await host.probe(args, { input, env, until });
  return { hello: replyIn(stdout, 1)?.result, reply: replyIn(stdout, 2), exitCode };
}

async function openSignedIn(host: Host, invocation: Invocation, dialect: AcpDialect) {
  const first = await openSession(host, invocation, dialect);
  const { hello, reply } = first;
  if (!isRecord(reply?.error) || reply.error.code !== authRequired) return first;
  const methods = isRecord(hello) && Array.isArray(hello.authMethods) ? hello.authMethods : [];
  const methodId = signInMethod(dialect, methods);
  return methodId ? openSession(host, invocation, dialect, methodId) : first;
}

/** The models that a new session offers, as an adapter's `models`. No prompt is sent. */
export async function acpModels(
  host: Host,
  invocation: Invocation,
  dialect: AcpDialect = {},
): Promise<ModelInfo[]> {
  const { reply, exitCode } = await openSignedIn(host, invocation, dialect);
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
      throw new AnyAgentError("Invocation", message, {
        reason: reasonForFailure(failure),
        raw: failure.raw,
      });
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
