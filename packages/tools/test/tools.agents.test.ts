import { expect, test } from "vitest";
import { z } from "zod";
import { chosenWirings, testBed } from "../../../test/real-cli.js";
import { serveTools, tool } from "../src/index.js";

/** Just under the limit, in many lines, since CLIs cut by either. */
const resultWithin = (limit) =>
  Array.from({ length: limit / 40 - 10 }, (_, n) => `item ${n} `.padEnd(39, "x")).join("\n");

test.each(await chosenWirings())(
  "$id calls the host's tools and sees their long results and errors, or refuses mcp",
  async ({ wiring }) => {
    const limit = wiring.adapter().longestToolResult ?? 200_000;
    const longResult = resultWithin(limit);
    const ask = (sku) => ({ tool: { server: "shop", name: "price", input: { sku } } });
    const steps = [ask("A-1"), ask("B-2"), ask("list"), ask("everything"), { say: "Done." }];
    const { agent, model, processes } = await testBed(wiring, steps, wiring.conformance.options);
    const commandLines = [];
    const execute = ({ sku }) => {
      commandLines.push(...processes().map(({ command }) => command));
      if (sku === "list") return longResult;
      if (sku === "everything") return longResult + longResult;
      if (sku !== "A-1") throw new Error("That item is sold out.");
      return { cents: 4217 };
    };
    await using shop = await serveTools({
      price: tool({
        description: "Price of an item",
        input: z.object({ sku: z.string() }),
        execute,
      }),
    });

    const run = agent.run("What does A-1 cost?", { mcp: { shop } });
    if (!agent.supports("mcp"))
      return expect(run).rejects.toMatchObject({ code: "UnsupportedCapability" });
    await run;
    expect(model.requests[1].text.includes("4217")).toBe(true);
    expect(model.requests[2].text.includes("That item is sold out.")).toBe(true);
    // A CLI may pass it on as JSON.
    const told = model.requests[3].text.replaceAll("\\n", "\n");
    expect(told.includes(longResult), "The long result is whole.").toBe(true);
    expect(
      model.requests[4].text.includes(`over the limit of ${limit.toLocaleString("en-US")}`),
    ).toBe(true);
    expect(commandLines).not.toEqual([]);
    expect(commandLines.join()).not.toContain(shop.headers.Authorization.slice(-20));
  },
);
