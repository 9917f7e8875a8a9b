import { expect, test } from "vitest";
import { usageStatusFrom } from "../../../test/usage-windows.js";
import { copilot } from "../src/index.js";

const resetsAt = new Date("2027-03-04T05:00:00Z");

test("usageStatus has a subscription's windows", async () => {
  const replies = {
    "account.getQuota": {
      quotaSnapshots: {
        chat: { isUnlimitedEntitlement: true, entitlementRequests: -1, remainingPercentage: 0 },
        premium_interactions: {
          entitlementRequests: 300,
          remainingPercentage: 75,
          resetDate: resetsAt.toISOString(),
        },
      },
    },
  };
  expect(await usageStatusFrom(copilot(), replies)).toEqual({
    state: "ok",
    windows: [{ label: "premium interactions", usedPercent: 25, resetsAt }],
  });
});

test.each([
  [true, "near-limit"],
  [false, "exhausted"],
])("a spent quota with further use allowed: %s is %s", async (isAllowed, state) => {
  const chat = {
    entitlementRequests: 50,
    remainingPercentage: 0,
    usageAllowedWithExhaustedQuota: isAllowed,
  };
  const replies = { "account.getQuota": { quotaSnapshots: { chat } } };
  expect((await usageStatusFrom(copilot(), replies)).state).toBe(state);
});
