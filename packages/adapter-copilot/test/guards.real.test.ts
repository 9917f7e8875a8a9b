import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { addFiles } from "../../testing/src/files.js";
import { wiring } from "../src/testing.js";

const save = (model, settings) =>
  addFiles(model.home, { ".copilot/settings.json": JSON.stringify(settings) });

test("a command cannot reach an address in the user's deniedUrls", async () => {
  const visits = [];
  const server = createServer((request, reply) => reply.end(String(visits.push(request.url))));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  const { agent, model } = await testBed(wiring, [
    { shell: `curl ${url}/secret` },
    { say: "Done." },
  ]);
  save(model, { deniedUrls: [url] });
  const { denied } = await agent.run("Fetch it.");
  expect(visits).toEqual([]);
  expect(denied).toMatchObject([{ name: "bash" }]);
});

test("the user's sandbox stays on", async () => {
  const { agent, model, folder } = await testBed(wiring, [
    { shell: 'touch "$GUARDED/file"' },
    { say: "Done." },
  ]);
  const GUARDED = folder("guarded");
  save(model, {
    sandbox: { enabled: true, userPolicy: { filesystem: { deniedPaths: [GUARDED] } } },
  });
  const { events } = await agent.run("Write it.", { env: { GUARDED } });
  expect(readdirSync(GUARDED)).toEqual([]);
  expect(events).toContainEqual(expect.objectContaining({ type: "tool-result", isError: true }));
});
