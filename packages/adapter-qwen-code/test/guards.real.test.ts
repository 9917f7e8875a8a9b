import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";

function save({ home }, settings) {
  const path = join(home, ".qwen/settings.json");
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...settings }));
}

test("the user's deny rule keeps a file from a readOnly run", async () => {
  const { agent, model, add, cwd } = await testBed(wiring, []);
  model.script([{ read: join(cwd, "id.key") }, { read: join(cwd, "notes.txt") }, { say: "Done." }]);
  add({ "id.key": "the private flamingo", "notes.txt": "the quiet heron" });
  save(model, { permissions: { deny: ["Read(./*.{pem,key})"] } });
  const { denied } = await agent.run("Read them.", { readOnly: true });
  expect(model.requests.at(-1).text).not.toContain("the private flamingo");
  expect(model.requests.at(-1).text).toContain("the quiet heron");
  expect(denied).toMatchObject([{ name: "read" }]);
});

test("a server that the user's settings exclude is refused", async () => {
  const { agent, model } = await testBed(wiring, [{ say: "Done." }]);
  save(model, { mcp: { excluded: ["no*"] } });
  const run = agent.run("Save.", { onlyMcpTools: true, mcp: { notes: { command: "node" } } });
  await expect(run).rejects.toThrow("mcp.excluded");
});
