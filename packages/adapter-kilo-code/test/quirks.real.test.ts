import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { testSharedQuirks } from "../../adapter-opencode/test/quirks.js";
import { wiring } from "../src/testing.js";

testSharedQuirks(wiring, ".kilo");

test.each([
  ["a run", (agent) => agent.run("Look.", { readOnly: true })],
  ["authStatus", (agent) => agent.authStatus()],
])("%s, as the first start in a home, adds no permission", async (_what, start) => {
  const { agent, model } = await testBed(wiring, [{ say: "Done." }]);
  const path = join(model.home, ".config/kilo/kilo.json");
  const settings = () => JSON.parse(readFileSync(path, "utf8"));
  writeFileSync(path, JSON.stringify({ ...settings(), permission: { "*": "ask" } }));
  await start(agent);
  expect(settings().permission).toEqual({ "*": "ask" });
});
