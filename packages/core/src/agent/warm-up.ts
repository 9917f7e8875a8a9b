import { asAnyAgentError } from "../errors/wrap.js";
import type { RunOptions } from "../options/table.js";
import { compileSchema } from "../schema/compile.js";
import { hideInError } from "../secrets/error.js";
import { Secrets } from "../secrets/secrets.js";
import type { Conversation } from "./conversation.js";

const timeoutMs = 120_000;

/** Starts the agent with these options, and gives it no prompt. */
export async function warmUp(conversation: Conversation, given: RunOptions, signal: AbortSignal) {
  const options = { ...given, idleTimeoutMs: given.idleTimeoutMs ?? timeoutMs };
  const schema = options.schema && (await compileSchema(options.schema)).jsonSchema;
  const secrets = new Secrets(process.env);
  await conversation.warm({ options, schema, signal, secrets }).catch((error: unknown) => {
    throw hideInError(asAnyAgentError(error), secrets);
  });
}
