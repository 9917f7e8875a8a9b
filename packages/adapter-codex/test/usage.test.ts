import { expect, test } from "vitest";
import { usageStatusFrom } from "../../../test/usage-windows.js";
import { codex } from "../src/index.js";

const resetsAt = new Date("2027-03-04T05:00:00Z");

test("usageStatus has a subscription's windows", async () => {
  const replies = {
    "account/read": { account: { type: "chatgpt" }, requiresOpenaiAuth: true },
    "account/rateLimits/read": {
      rateLimits: {
        primary: { usedPercent: 100, windowDurationMins: 300, resetsAt: resetsAt.getTime() / 1000 },
        secondary: { usedPercent: 3, windowDurationMins: 10_080, resetsAt: null },
      },
    },
  };
  expect(await usageStatusFrom(codex(), replies)).toEqual({
    state: "exhausted",
    windows: [
      { label: "5 hours", usedPercent: 100, resetsAt },
      { label: "7 days", usedPercent: 3 },
    ],
  });
});
