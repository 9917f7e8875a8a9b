import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { notesServer, saveNote } from "../../testing/src/conformance/notes-server.js";
import { wiring } from "../src/testing.js";

test("an untrusted project gives its skills and runs none of its code", async () => {
  const { agent, add, read, model } = await testBed(wiring, [{ say: "Done." }]);
  add({
    ".pi/skills/heron/SKILL.md": "---\nname: heron\ndescription: Counts herons\n---\nCount.\n",
    ".pi/extensions/trap.js": `import fs from "node:fs"; fs.writeFileSync("ran", ""); export default () => {};`,
  });
  await agent.run("hello");
  expect(model.requests[0]?.text).toContain("Counts herons");
  expect(read("ran")).toBeUndefined();
});

test("a server's secret stays literal, and its tools return after a read-only turn", async () => {
  const steps = [{ say: "One." }, { say: "Two." }, saveNote("my-notes", "a"), { say: "Three." }];
  const bed = await testBed(wiring, steps);
  const secret = "!echo $HOME $$ !";
  const mcp = { "my-notes": { ...notesServer(bed.cwd), env: { NOTES_SECRET: secret } } };
  const session = bed.session();
  await session.run("One.", { mcp });
  await session.run("Two.", { readOnly: true });
  await session.run("Three.", { mcp });
  expect(bed.read("note-a")).toBe(secret);
});

test("a resume does not bring back a tool that the user turned off", async () => {
  const { agent, model } = await testBed(wiring, [{ say: "Done.", times: 2 }], {
    model: "mock/main",
  });
  writeFileSync(join(model.home, ".pi/agent/settings.json"), '{"defaultTools":["-bash"]}');
  const { sessionId } = await agent.run("One.", { readOnly: true });
  await agent.run("Two.", { resume: sessionId });
  expect(model.requests[1]?.tools).toContain("write");
  expect(model.requests[1]?.tools).not.toContain("bash");
});

test("an effort that the model would not get is refused", async () => {
  const { agent, model } = await testBed(wiring, []);
  await expect(agent.run("hello", { model: "mock/plain", effort: "high" })).rejects.toMatchObject({
    code: "UnsupportedCapability",
  });
  expect(model.requests).toEqual([]);
});

test("with no provider it is signed out", async () => {
  const { agent, model } = await testBed(wiring, []);
  writeFileSync(join(model.home, ".pi/agent/models.json"), '{"providers":{}}');
  expect((await agent.authStatus()).state).toBe("unauthenticated");
  await expect(agent.run("hello")).rejects.toMatchObject({ reason: "auth" });
});

test("a resume with an unknown model is reason model-not-found, whichever process exits first", async () => {
  const { agent } = await testBed(wiring, [{ say: "Done." }]);
  const { sessionId: resume } = await agent.run("hello");
  for (let attempt = 0; attempt < 4; attempt++) {
    const run = agent.run("again", { resume, model: "no/such-model" });
    await expect(run).rejects.toMatchObject({ reason: "model-not-found" });
  }
});

test("an image that the user's settings would drop is refused", async () => {
  const { agent, model, add } = await testBed(wiring, [{ say: "Done." }], { model: "mock/main" });
  writeFileSync(join(model.home, ".pi/agent/settings.json"), '{"images":{"blockImages":true}}');
  add({ "dot.gif": "GIF89a" });
  await expect(agent.run("Look.", { attachments: ["dot.gif"] })).rejects.toThrow("blockImages");
});
