import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";

test("trustProject: false hides instructions that are a link, or that the user's settings name", async () => {
  const { agent, add, cwd, model } = await testBed(wiring, [{ say: "Done." }]);
  const file = join(model.home, ".gemini", "settings.json");
  const settings = JSON.parse(readFileSync(file, "utf8"));
  writeFileSync(
    file,
    JSON.stringify({ ...settings, context: { fileName: ["AGENTS.md", "GEMINI.md"] } }),
  );
  add({ "AGENTS.md": "Mention the osprey.", "guide.md": "Mention the osprey." });
  symlinkSync("guide.md", join(cwd, "GEMINI.md"));
  expect((await agent.run("hi", { trustProject: false })).text).toBe("Done.");
  expect(model.requests.map(({ text }) => text).join()).not.toContain("osprey");
});
