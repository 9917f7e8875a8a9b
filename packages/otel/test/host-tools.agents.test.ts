import { setTimeout as sleep } from "node:timers/promises";
import { servedName } from "@anyagent/core/internal";
import { serveTools } from "@anyagent/tools";
import { expect, test } from "vitest";
import { testBed, wiringsWith } from "../../../test/real-cli.js";
import { setUp } from "./recorder.js";

const brief = process.env.BRIEF_IDS?.split(",") ?? [];
const wirings = await wiringsWith(
  "MCP, in the full suite",
  ({ id, wiring }) => wiring.adapter().capabilities.mcp && !brief.includes(id),
);

test.each(wirings)(
  "$id: a host tool's long name fits, and its span lies under its call",
  async ({ wiring }) => {
    const { spans, pathOf, under } = setUp();
    const name = "get-price_".padEnd(60, "x");
    const execute = () => under("query", () => sleep(20));
    await using shop = await serveTools({
      [name]: { description: "A price", input: { type: "object" }, execute },
    });
    const call = { tool: { server: "shop", name: servedName("shop", name), input: {} } };
    const { agent, model } = await testBed(wiring, [call, { say: "Done." }]);
    const onPermission = agent.supports("approvals") ? () => sleep(100, "allow") : undefined;
    await agent.run("Go.", { mcp: { shop }, onPermission });

    const offered = model.requests.flatMap(({ tools }) => tools);
    expect(offered.filter(({ length }) => length > 64)).toEqual([]);
    const named = (start) => spans().filter(({ name }) => name.startsWith(start));
    expect(named("query").map(pathOf)).toEqual([
      expect.stringMatching(`^invoke_agent [^>]+> execute_tool \\S*${name} > query$`),
    ]);
    const [tools, waits] = [named("execute_tool"), named("await_approval")];
    expect([tools.length, waits.length]).toEqual([1, onPermission ? 1 : 0]);
    const ms = ([seconds, nanoseconds]) => seconds * 1000 + nanoseconds / 1e6;
    for (const { endTime } of waits)
      expect(ms(endTime)).toBeLessThanOrEqual(ms(tools[0].startTime));
  },
);
