import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { register } from "@anyagent/core";
import { mockAgent } from "@anyagent/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../core/test/fake-cli.js";
import { isolateMachine } from "../../workspace/test/repository.js";
import { getAdapter, registerAdapter } from "../src/index.js";

const write = (path, content) => ({ write: { path, content } });

async function job(steps, config, capabilities = {}) {
  isolateMachine();
  const cwd = scratch();
  writeFileSync(join(cwd, "check.sh"), "echo no fix; test -f fix");
  const { adapter } = mockAgent(steps, { capabilities });
  register(() => adapter);
  const events = [];
  const result = await getAdapter("mock").execute({
    ...{ prompt: "Fix it.", cwd, config: { skipPermissions: true, ...config } },
    onEvent: (event) => /^(tool_|system)/.test(event.type) || events.push(event),
  });
  return { result, events };
}

const until = { check: ["sh", "check.sh"], protect: ["check.sh"] };

test("a job with until reports each attempt's text, restored files and check in order", async () => {
  const steps = [
    write("check.sh", ""),
    { say: "Easy." },
    { say: "Oh.", ...write("fix", "") },
    { say: "Fixed." },
  ];
  const { result, events } = await job(steps, { until });
  expect(result).toMatchObject({ exitCode: 0, summary: "Fixed." });
  expect(events).toMatchObject([
    { type: "assistant", text: "Easy." },
    { type: "files_restored", paths: ["check.sh"], keptAt: expect.any(String) },
    { type: "check", attempt: 1, passed: false, exitCode: 1, output: "no fix\n" },
    { type: "assistant", text: "Oh." },
    { type: "assistant", text: "Fixed." },
    { type: "check", attempt: 2, passed: true },
    { type: "result" },
  ]);
});

test("an agent that could only work read-only is told to need skipPermissions for a check", async () => {
  const { result } = await job([], { until, skipPermissions: false }, { approvals: false });
  expect(result.errorMessage).toContain("only with skipPermissions: true");
});

const busy = [{ ...write("a", ""), times: 3 }, { hang: true }];

test.each([
  [{ until: { ...until, attempts: 1 } }, [{ say: "No." }], "no fix"],
  [{ timeoutMs: 1000 }, busy, "timeoutMs"],
  [{ maxTokens: 150 }, busy, "maxTokens"],
  [{ model: "m", prices: { m: { input: 1e6, output: 0 } }, maxCostUsd: 150 }, busy, "maxCostUsd"],
])("a job with %j fails with its cost and its session", async (config, steps, words) => {
  const { result } = await job(steps, config);
  expect(result).toMatchObject({
    exitCode: 1,
    errorMessage: expect.stringContaining(words),
    costUsd: expect.any(Number),
    sessionParams: { version: 1 },
  });
});

test("timeoutMs also ends a custom adapter that ignores it", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  registerAdapter({ type: "hung", execute: () => new Promise(() => {}) });
  const ended = vi.fn();
  void getAdapter("hung")
    .execute({ prompt: "Go.", config: { timeoutMs: 500 } })
    .then(ended);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(ended.mock.calls).toMatchObject([[{ errorMessage: "timed out after 0.5 s (timeoutMs)" }]]);
});
