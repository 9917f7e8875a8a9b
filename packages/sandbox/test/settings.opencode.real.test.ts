import { readdirSync } from "node:fs";
import { join } from "node:path";
import { wiring } from "@anyagent/adapter-opencode/testing";
import "@anyagent/sandbox";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";

test("opencode starts in a read-only project that has a folder of its settings", async () => {
  const { agent, add, cwd } = await testBed(wiring, [{ say: "Fine." }]);
  add({ ".opencode/notes.md": "" });
  expect((await agent.run("Review.", { sandbox: { write: [] } })).text).toBe("Fine.");
  expect(readdirSync(join(cwd, ".opencode"))).toEqual(["notes.md"]);
});
