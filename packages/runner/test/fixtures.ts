import { Agent } from "@anyagent/runner";
import { tool } from "@anyagent/tools";
import { z } from "zod";

export const assistant = (config) =>
  new Agent({ name: "Assistant", instructions: "Be brief.", ...config });

/** A tool with a side effect, which shows in `charges`. */
export function till() {
  const charges = [];
  const charge = tool({
    description: "Charges the card",
    input: z.object({ cents: z.number() }),
    execute: ({ cents }) => `receipt-${charges.push(cents)}`,
  });
  return { charges, tools: { charge } };
}

export const charging = (cents, more = {}) => ({
  tool: { name: "charge", input: { cents }, ...more },
});

export const roles = (messages) => messages.map(({ role }) => role).join();
