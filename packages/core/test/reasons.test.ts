import { defineCodes, resetTimeIn } from "@anyagent/core/adapter";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { errorOf, inProcess } from "./fake-cli.js";

beforeEach(() => vi.setSystemTime("2031-01-04T12:00:00Z"));
afterEach(() => vi.useRealTimers());

const readCodes = defineCodes({
  slow_down: "rate-limit",
  forbidden: { roughly: "auth" },
  on_hold: { reason: "billing", advice: "Call us." },
  other: null,
});

const failure = (fields) => errorOf(inProcess([[{ type: "failed", ...fields }]]).agent.run("hi"));

test.each([
  [["slow_down"], "You hit your monthly spend limit.", "rate-limit"],
  [["forbidden", "other", "slow_down"], "No.", "rate-limit"],
  [["forbidden"], "No.", "auth"],
  [["forbidden"], "Your input was flagged.", "blocked"],
  [["other", "constructor"], "Your credit balance is too low.", "billing"],
  [[], "Spend limit reached. Your 5-hour limit resets 5pm (UTC).", "rate-limit"],
])("the codes %j with %j are reason %s", async (codes, message, reason) => {
  expect((await failure({ message, ...readCodes(...codes) })).reason).toBe(reason);
});

test("a code's own advice takes the place of the reason's", async () => {
  const { message } = await failure({ message: "No.", ...readCodes("on_hold") });
  expect(message).toBe("Fake: No.\nCall us.");
});

test.each([
  ["Try again at Jan 5th, 2031 3:45 PM.", "UTC", "2031-01-05T15:45:59Z"],
  ["or try again at Jul 22nd, 2031 12:05 AM.", "America/New_York", "2031-07-22T04:05:59Z"],
  ["Try again at Mar 1st, 2031 12:00 PM.", "Asia/Kolkata", "2031-03-01T06:30:59Z"],
  ["your limit resets 5:35pm (Europe/Oslo)", "UTC", "2031-01-04T16:35:59Z"],
  ["resets 9am", "UTC", "2031-01-05T09:00:59Z"],
  ["resets Jan 2 at 5pm", "UTC", "2032-01-02T17:00:59Z"],
  ["Resets in 1h2m3s.", "UTC", "2031-01-04T13:02:03Z"],
  ["Try again in ~120 min.", "UTC", "2031-01-04T14:00:00Z"],
  ["It will reset after 2 hours and 5 minutes", "UTC", "2031-01-04T14:05:00Z"],
  ["Retry after 2031-02-01T00:00:00Z", "UTC", "2031-02-01T00:00:00Z"],
  ["Try again in 3 different ways.", "UTC", undefined],
])("%j in %s lifts at %s", (message, zone, time) => {
  expect(resetTimeIn(message, zone)).toEqual(time && new Date(time));
});
