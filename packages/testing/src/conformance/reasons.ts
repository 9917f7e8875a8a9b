import assert from "node:assert/strict";
import type { FailureReason } from "@anyagent/core";
import type { Step } from "../steps.js";
import { type Case, failure } from "./case.js";

const briefly = { retryTimeoutMs: 2000 };

const named = (what: string, step: Step, reason: FailureReason): Case => ({
  name: `${what} is reason ${reason}, and is not the answer`,
  async run({ agent, script }) {
    script(step);
    const error = await failure(agent.run("hello", briefly), "Invocation", reason);
    assert.equal(error.partial?.text, "");
    assert.doesNotMatch(error.message, /\{\s*"/, "The message holds raw JSON.");
  },
});

const unsupportedModel = "The 'x' model is not supported when using Codex with a ChatGPT account.";
const moderation = "This model requires moderation. Your input was flagged for violence.";

/** Each case checks that a provider's failure is named, whatever status it comes under. */
export const reasons: Case[] = [
  named("exhausted credit", { fail: "billing" }, "billing"),
  named("an outage", { fail: "unavailable" }, "unavailable"),
  named("a context that stays too long", { fail: "context-full" }, "context-full"),
  named("a 400 for a model", { fail: 400, message: unsupportedModel }, "model-not-found"),
  named("a 403 for moderation", { fail: 403, message: moderation }, "blocked"),
  named("a 429 that asks for an hour's wait", { fail: 429, retryAfterSeconds: 3600 }, "rate-limit"),
  {
    name: "a model server that cannot be reached is reason unavailable",
    aboutProcess: true,
    async run({ agent, model }) {
      await model.stop();
      await failure(agent.run("hello", briefly), "Invocation", "unavailable");
    },
  },
];
