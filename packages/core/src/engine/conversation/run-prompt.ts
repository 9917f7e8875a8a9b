import { AnyAgentError } from "../../protocol/error.js";
import type { RunOptions } from "../../protocol/options.js";
import type { AgentChoice } from "../connection/request.js";
import { changedNothing } from "../run/changed-nothing.js";
import { Progress } from "../run/progress.js";
import type { RunControl, Summary } from "../run/run.js";
import { withinTime } from "../run/time-limit.js";
import type { Answer } from "../run/turn.js";
import { compileSchema } from "../schema/compile.js";
import { checkTimeoutMs } from "../until/check.js";
import { workUntil } from "../until/until.js";
import { answerTo } from "./answer-to.js";
import { Conversation, type TurnInput } from "./conversation.js";

/** The turn that goes on with a task. An agent that has no memory of it gets the task again. */
function followUp(conversation: Conversation, task: TurnInput, request: string): TurnInput {
  // A check's output may hold what looks like an `@file`.
  const options = { ...task.options, attachments: [], slashCommands: false };
  const next = { ...task, text: request, isOurs: true, options };
  if (conversation.remembers(next)) return next;
  const { attachments } = task.options;
  return { ...task, text: `${task.text}\n\n${request}`, options: { ...options, attachments } };
}

async function finish(conversation: Conversation, given: TurnInput): Promise<Answer> {
  const { options } = given;
  const schema = options.schema && (await compileSchema(options.schema));
  const task = { ...given, schema: schema?.jsonSchema };
  const attempt = (request?: string) =>
    answerTo(conversation, request ? followUp(conversation, task, request) : task, schema);
  if (!options.until) return attempt();
  const worker = {
    meta: conversation.agent.meta,
    attempt,
    endLeftovers: () => conversation.endLeftovers(given),
    tell: (notice: string) => void conversation.notices.add(notice),
  };
  const control = { ...given, emit: given.progress.emit };
  return workUntil(options.until, options, worker, control);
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
      finish(conversation, { text, options, progress, ...control, signal }),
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
      if (progress.modelReplies > 0) error.modelReplies = progress.modelReplies;
      error.changedNothing = changedNothing(error, progress, options, conversation.agent.adapter);
    }
    throw error;
  }
}

const longestWaitMs = checkTimeoutMs + 60_000;

/** Runs a prompt that belongs to no session of the caller's. */
export function runAlone(
  agent: AgentChoice,
  text: string,
  options: RunOptions,
  control: RunControl,
): Promise<Summary> {
  // With nothing saved, only the same process knows the task when a schema needs a second try.
  const staysWarm = options.until || (options.ephemeral && options.schema);
  if (!(staysWarm && agent.adapter.capabilities.liveSession))
    return runPrompt(new Conversation(agent, options), text, options, control);
  const conversation = new Conversation(agent, options, longestWaitMs);
  return runPrompt(conversation, text, options, control).finally(() => conversation.close());
}
