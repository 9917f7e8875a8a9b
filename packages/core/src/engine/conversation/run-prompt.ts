import { throwIfAborted } from "../../async/abort.js";
import { AnyAgentError } from "../../protocol/error.js";
import type { RunOptions } from "../../protocol/options.js";
import type { AgentChoice } from "../connection/request.js";
import { changedNothing } from "../run/changed-nothing.js";
import { Progress } from "../run/progress.js";
import type { RunControl, Summary } from "../run/run.js";
import { withinTime } from "../run/time-limit.js";
import type { Answer } from "../run/turn.js";
import { type CompiledSchema, compileSchema } from "../schema/compile.js";
import { askForCorrection } from "../schema/prompts.js";
import { Conversation, type TurnInput } from "./conversation.js";

const check = (schema: CompiledSchema, { json, text }: Answer) =>
  json === undefined ? schema.find(text) : schema.check(json);

const replyOf = ({ json, text }: Answer) => (json === undefined ? text : JSON.stringify(json));

/** Asks for the same answer in the right form, without the task being done again. */
function correct(conversation: Conversation, input: TurnInput, miss: Answer, errors: string[]) {
  const options = { ...input.options, attachments: [] };
  const remembers = conversation.id !== undefined;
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

async function answerTo(conversation: Conversation, input: TurnInput): Promise<Answer> {
  if (!input.options.schema) return { ...(await conversation.turn(input)), json: undefined };
  const schema = await compileSchema(input.options.schema);
  const withSchema = { ...input, schema: schema.jsonSchema };
  let answer = await conversation.turn(withSchema);
  let checked = await check(schema, answer);
  if (!checked.ok) {
    throwIfAborted(input.signal);
    input.progress.emit({ type: "schema-retry", errors: checked.errors });
    answer = await correct(conversation, withSchema, answer, checked.errors);
    checked = await check(schema, answer);
  }
  if (checked.ok) return { ...answer, json: checked.value };
  const message = `The answer did not match the schema, twice: ${checked.errors.join("; ")}`;
  throw new AnyAgentError("Parse", message, { raw: replyOf(answer) });
}

/** Takes one checked prompt to its result, or to an error that says how far it got. */
export async function runPrompt(
  conversation: Conversation,
  text: string,
  options: RunOptions,
  { emit, ...control }: RunControl,
): Promise<Summary> {
  const startedAt = performance.now();
  const progress = new Progress(emit);
  const { meta } = conversation.agent;
  try {
    const answer = await withinTime(options.timeoutMs, meta, control.signal, (signal) =>
      answerTo(conversation, { text, options, progress, ...control, signal }),
    );
    const durationMs = Math.round(performance.now() - startedAt);
    const summary = { ...progress.summary(answer, meta.id, durationMs), raw: answer.raw };
    return options.ephemeral ? { ...summary, sessionId: undefined } : summary;
  } catch (error) {
    if (error instanceof AnyAgentError) {
      const isSaved = progress.sessionIsSaved !== false;
      const sessionId = (isSaved ? progress.sessionId : undefined) ?? conversation.id;
      if (sessionId && !options.ephemeral && error.reason !== "session-not-found")
        error.sessionId = sessionId;
      error.partial = { text: progress.text, ...(progress.usage && { usage: progress.usage }) };
      error.changedNothing = changedNothing(error, progress, options, conversation.agent.adapter);
    }
    throw error;
  }
}

const correctionWaitMs = 60_000;

/** Runs a prompt that belongs to no session of the caller's. */
export function runAlone(
  agent: AgentChoice,
  text: string,
  options: RunOptions,
  control: RunControl,
): Promise<Summary> {
  // With nothing saved, only the same process knows the task when a schema needs a second try.
  if (!(options.ephemeral && options.schema && agent.adapter.capabilities.liveSession))
    return runPrompt(new Conversation(agent, options), text, options, control);
  const conversation = new Conversation(agent, options, correctionWaitMs);
  return runPrompt(conversation, text, options, control).finally(() => conversation.close());
}
