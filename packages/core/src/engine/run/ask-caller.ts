import { resolve } from "node:path";
import { plainDenial } from "../../adapter/kit/tools.js";
import type { Verdict } from "../../adapter/transport.js";
import type { Question, ToolCall } from "../../protocol/events.js";
import { canAsk, type RunOptions } from "../../protocol/options.js";
import { isRecord } from "../../protocol/values.js";
import { refusal, stopped } from "../connection/managed.js";
import type { OpenRequests } from "./requests.js";

export interface AskContext {
  options: RunOptions;
  cwd: string;
  requests: OpenRequests;
}

function verdictOf(decision: unknown): Verdict | undefined {
  if (decision === "allow") return { allow: true };
  const reason = decision === "deny" ? "" : isRecord(decision) ? decision.deny : undefined;
  return typeof reason === "string" ? refusal(reason || plainDenial) : undefined;
}

async function decideOne(call: ToolCall, { options, requests }: AskContext): Promise<Verdict> {
  if (options.readOnly) return refusal("This run is read-only.");
  if (!canAsk(options)) return { allow: true };
  const { onPermission } = options;
  const verdict = await requests.ask({
    event: { type: "approval-request", call },
    read: verdictOf,
    expected: '"allow", "deny" or { deny: "why" }',
    option: "onPermission",
    callback: onPermission && ((request) => onPermission(call, request)),
  });
  return verdict ?? stopped;
}

/**
 * Decides a call that the CLI asks about, path by path, and gives the part that settled it. One
 * refusal refuses the whole call. Rejects if the caller's callback misbehaves.
 */
export async function decide(
  whole: ToolCall,
  paths: string[],
  context: AskContext,
  isStopped = () => false,
): Promise<{ verdict: Verdict; refused?: ToolCall }> {
  const parts = [...new Set(paths)].map((path) => {
    const changes = whole.changes?.filter((change) => change.path === resolve(context.cwd, path));
    return { ...whole, input: { ...whole.input, path }, ...(changes && { changes }) };
  });
  for (const call of parts.length > 0 ? parts : [whole]) {
    const verdict = isStopped() ? stopped : await decideOne(call, context);
    if (!verdict.allow) return { verdict, refused: call };
  }
  return { verdict: { allow: true } };
}

function answersIn(answer: unknown): string[] | undefined {
  const answers: unknown[] = [answer].flat();
  return answers.every((each) => typeof each === "string") ? answers : undefined;
}

/** Gives the caller's answers, if there is anyone to ask. Rejects if the callback misbehaves. */
export async function answersTo(question: Question, { options, requests }: AskContext) {
  const { questions, onQuestion } = options;
  if (!questions && !onQuestion) return undefined;
  return requests.ask({
    event: { type: "question", ...question },
    read: answersIn,
    expected: "with a string, or an array of strings",
    option: "onQuestion",
    callback: onQuestion && ((request) => onQuestion(question, request)),
  });
}
