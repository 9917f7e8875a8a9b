import { throwIfAborted } from "../../async/abort.js";
import { AnyAgentError } from "../../protocol/error.js";
import type { RunOptions } from "../../protocol/options.js";
import type { Answer } from "../run/turn.js";
import type { CompiledSchema } from "../schema/compile.js";
import { askForCorrection } from "../schema/prompts.js";
import type { Conversation, TurnInput } from "./conversation.js";

const check = (schema: CompiledSchema, { json, text }: Answer) =>
  json === undefined ? schema.find(text) : schema.check(json);

const replyOf = ({ json, text }: Answer) => (json === undefined ? text : JSON.stringify(json));

/** Asks for the same answer in the right form, without the task being done again. */
function correct(conversation: Conversation, input: TurnInput, miss: Answer, errors: string[]) {
  const options = { ...input.options, attachments: [] };
  const remembers = conversation.remembers({ ...input, options });
  const text = askForCorrection(errors, remembers ? undefined : replyOf(miss));
  const ask = (more?: RunOptions) =>
    conversation.turn({ ...input, text, isOurs: true, options: { ...options, ...more } });
  const { readOnly } = conversation.agent.adapter.capabilities;
  if (remembers || !readOnly || options.onlyMcpTools) return ask();
  return ask({ readOnly: true, mcp: {}, slashCommands: false }).catch((error: AnyAgentError) => {
    // This project rules out a read-only run, which the caller never asked for.
    if (error.code === "UnsupportedCapability") return ask();
    throw error;
  });
}

/** One turn's answer. If that misses the schema, the agent gets one more. */
export async function answerTo(
  conversation: Conversation,
  input: TurnInput,
  schema?: CompiledSchema,
): Promise<Answer> {
  let answer = await conversation.turn(input);
  if (!schema) return { ...answer, json: undefined };
  let checked = await check(schema, answer);
  if (!checked.ok) {
    throwIfAborted(input.signal);
    input.progress.emit({ type: "schema-retry", errors: checked.errors });
    answer = await correct(conversation, input, answer, checked.errors);
    checked = await check(schema, answer);
  }
  if (checked.ok) return { ...answer, json: checked.value };
  const message = `The answer did not match the schema, twice: ${checked.errors.join("; ")}`;
  throw new AnyAgentError("Parse", message, { raw: replyOf(answer) });
}
