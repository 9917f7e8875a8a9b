import { expect, test } from "vitest";
import { usageStatusFrom } from "../../../test/usage-windows.js";
import { claudeCode } from "../src/index.js";

const resetsAt = new Date("2027-03-04T05:00:00Z");

test("usageStatus has a subscription's windows", async () => {
  const replies = {
    get_usage: {
      rate_limits: {
        five_hour: { utilization: 85, resets_at: resetsAt.toISOString() },
        seven_day: { utilization: null, resets_at: null },
        seven_day_opus: { utilization: 100, resets_at: null },
      },
    },
  };
  expect(await usageStatusFrom(claudeCode(), replies)).toEqual({
    state: "near-limit",
    windows: [{ label: "5 hours", usedPercent: 85, resetsAt }],
  });
});
