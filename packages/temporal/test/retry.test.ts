import { AnyAgentError } from "@anyagent/core";
import { expect, test } from "vitest";
import { retryPlan } from "../src/worker/retry.js";

test("a job is tried again only after a failure that can pass", () => {
  const reasons = ["blocked", "billing", "unavailable", "context-full", "no-answer", "limit"];
  const isRetried = (reason) =>
    retryPlan(new AnyAgentError("Invocation", "No.", { reason }), {
      counted: 1,
      excused: 0,
      allowed: 3,
    });
  expect(reasons.filter(isRetried)).toEqual(["unavailable", "no-answer"]);
});
