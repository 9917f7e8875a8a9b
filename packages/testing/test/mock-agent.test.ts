import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codex } from "@anyagent/adapter-codex";
import { fallback } from "@anyagent/core";
import { mockAgent } from "@anyagent/testing";
import { expect, onTestFinished, test } from "vitest";

function project() {
  const cwd = mkdtempSync(join(tmpdir(), "mock-agent-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  return cwd;
}
const toolResults = ({ events }) => events.filter(({ type }) => type === "tool-result");

test("a shell step is asked about but not run, unless the test says so", async () => {
  const cwd = project();
  const steps = [{ shell: "touch ran" }, { say: "Done." }];
  const asked = [];
  const onPermission = ({ input }) => asked.push(input.command) && "allow";
  await mockAgent(steps, { cwd }).run("Go.", { onPermission });
  const faked = await mockAgent(steps, { cwd, shell: (command) => `(${command})` }).run("Go.");
  expect(asked).toEqual(["touch ran"]);
  expect(toolResults(faked)).toMatchObject([{ output: "(touch ran)", isError: false }]);
  expect(readdirSync(cwd)).toEqual([]);
  await mockAgent(steps, { cwd, shell: "run" }).run("Go.");
  expect(readdirSync(cwd)).toEqual(["ran"]);
});

test("files land in cwd, and an edit that does not apply is a tool error", async () => {
  const cwd = project();
  const result = await mockAgent([
    { write: { path: "src/a.txt", content: "one" } },
    { edit: { path: "src/a.txt", from: "one", to: "$& two" } },
    { edit: { path: "src/a.txt", from: "absent", to: "three" } },
    { say: "Done." },
  ]).run("Go.", { cwd });
  expect(readFileSync(join(cwd, "src/a.txt"), "utf8")).toBe("$& two");
  expect(toolResults(result).map(({ isError }) => isError)).toEqual([false, false, true]);
});

test.each(["not-installed", "auth", "rate-limit", "model-not-found", "limit", "stalled"])(
  "fails with reason %s",
  async (reason) => {
    const run = mockAgent([{ fail: reason, retryAfterSeconds: 5 }]).run("Go.");
    await expect(run).rejects.toMatchObject({ reason, retryAt: expect.any(Date) });
  },
);

test("a script that has run out fails the run", async () => {
  await expect(mockAgent().run("Go.")).rejects.toThrow("no step left");
});

test("a hang lasts until the run is stopped", async () => {
  const run = mockAgent([{ hang: true }]).run("Go.", { idleTimeoutMs: 20 });
  await expect(run).rejects.toMatchObject({ reason: "stalled" });
});

test("posing as an agent, it refuses what that agent refuses", async () => {
  const agent = mockAgent([{ say: "Done." }], { as: codex() });
  expect(agent.capabilities).toEqual(codex().capabilities);
  await expect(agent.run("Go.", { maxCostUsd: 1 })).rejects.toThrow("codex does not support");
  const result = await fallback([mockAgent([{ fail: "auth" }]), agent]).run("Go.", { model: "m" });
  expect(result.agent).toBe("codex");
  expect(agent.calls).toMatchObject([{ prompt: "Go.", model: "m", sessionId: result.sessionId }]);
});

test("a function gives each of several runs at once its own steps", async () => {
  const agent = mockAgent(({ prompt }) => [{ shell: "work" }, { say: prompt.toUpperCase() }]);
  const results = await Promise.all(["a", "b", "c"].map((prompt) => agent.run(prompt)));
  expect(results.map(({ text }) => text)).toEqual(["A", "B", "C"]);
});
