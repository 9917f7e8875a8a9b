import { createHash } from "node:crypto";
import type { Agent, Middleware, ModelCall } from "../agent.js";
import type { ModelReply } from "../backend.js";
import { count, optional, validate } from "../validate.js";

/** Options for {@link cache}. */
export interface CacheOptions {
  /** How long an answer is kept. Default: 300,000. */
  ttlMs?: number;
  /** For each Agent. The oldest goes first. Default: 100. */
  maxEntries?: number;
}

type Kept = { content: string; expires: number };

function keyOf({ model, instructions, messages, tools }: ModelCall): string {
  const request = JSON.stringify([model, instructions, messages, tools]);
  return createHash("sha256").update(request).digest("base64");
}

/** Replaying a tool call would repeat its effects; replaying the answer after it would fake them. */
async function isReusable(call: ModelCall, { content, toolCalls = [] }: ModelReply) {
  if (toolCalls.length > 0 || call.hasActed()) return false;
  return !call.output || (await call.output.find(content)).ok;
}

/** Answers from memory when the same Agent is sent the same conversation, if no tool was called. */
export function cache(options: CacheOptions = {}): Middleware {
  validate("cache()", options, { ttlMs: optional(count), maxEntries: optional(count) });
  const { ttlMs = 300_000, maxEntries = 100 } = options;
  const byAgent = new WeakMap<Agent, Map<string, Kept>>();

  return async (call, next) => {
    const answers = byAgent.get(call.agent) ?? new Map<string, Kept>();
    byAgent.set(call.agent, answers);
    const key = keyOf(call);
    const kept = answers.get(key);
    if (kept && kept.expires > Date.now()) return { content: kept.content };

    answers.delete(key);
    const reply = await next();
    if (await isReusable(call, reply)) {
      answers.set(key, { content: reply.content, expires: Date.now() + ttlMs });
      const [oldest = key] = answers.keys();
      if (answers.size > maxEntries) answers.delete(oldest);
    }
    return reply;
  };
}
