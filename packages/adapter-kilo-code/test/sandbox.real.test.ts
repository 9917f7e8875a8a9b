import "@anyagent/sandbox";
import { expect, test } from "vitest";
import { lacksSandbox, testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";

test.skipIf(lacksSandbox)(
  "a first start with its own services left on gives no warning in a sandbox",
  async () => {
    const switches = Object.keys(wiring.setup({ url: "", home: "", key: "" }).env);
    const env = Object.fromEntries(switches.map((name) => [name, undefined]));
    const { agent } = await testBed(wiring, [{ shell: "sleep 1" }, { say: "Fine." }], { env });
    const { events } = await agent.run("Go.", { sandbox: true });
    expect(events.filter(({ type }) => type === "warning")).toEqual([]);
  },
);
