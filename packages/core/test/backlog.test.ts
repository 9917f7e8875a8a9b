import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fallback, limits, toResponse } from "@anyagent/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { errorOf, fakeAgent, inProcess } from "./fake-cli.js";

const megabytes = 60;
const flood = `
  for (let sent = 0; sent < ${megabytes}; sent++) {
    fs.writeFileSync("sent", String(sent));
    await emit({ type: "tool-result", callId: "c", output: "x".repeat(2 ** 20), isError: false });
  }
  await done({ text: "All." });`;

/** How much the CLI has written by the time that it writes no more. */
async function sentWhenStuck(cwd) {
  const sent = () => Number(readFileSync(join(cwd, "sent"), "utf8"));
  await vi.waitFor(() => expect(sent()).toBeGreaterThan(2), { timeout: 30_000 });
  let before = 0;
  do {
    before = sent();
    await sleep(400);
  } while (sent() !== before);
  return before;
}

test.each([
  ["an agent", (agent) => agent],
  ["a fallback", (agent) => fallback([agent])],
])("a client that stalls slows the CLI of %s, and then gets everything", async (_name, wrap) => {
  const { agent, cwd } = fakeAgent(flood);
  const response = toResponse(wrap(agent).run("hi", { keepEvents: false }));
  expect(await sentWhenStuck(cwd)).toBeLessThan(16);
  const frames = (await response.text()).trim().split("\n\n");
  expect(frames.filter((frame) => frame.includes('"tool-result"'))).toHaveLength(megabytes);
  expect(frames.at(-1)).toContain('"text":"All."');
});

test("a run that waits for its reader can be aborted, and goes on when the reader leaves", async () => {
  for (const ending of ["abort", "leave"]) {
    const { agent, cwd } = fakeAgent(flood);
    const run = agent.run("hi", { keepEvents: false });
    const events = run[Symbol.asyncIterator]();
    await sentWhenStuck(cwd);
    if (ending === "abort") run.abort();
    else await events.return();
    const outcome = await run.catch((error) => error);
    expect(outcome.code ?? outcome.text).toBe(ending === "abort" ? "Aborted" : "All.");
  }
});

test("a reader that takes nothing for ten minutes is cut off, and the run ends", async () => {
  const big = { type: "text-delta", text: "x".repeat(limits.unreadLength) };
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { promise: finish, resolve } = Promise.withResolvers();
  const slow = inProcess([
    async (sink) => {
      sink.emit(big);
      await finish;
      return [{ type: "done" }];
    },
  ]).agent;
  const run = fallback([slow]).run("hi", { keepEvents: false });
  const events = run[Symbol.asyncIterator]();
  await vi.advanceTimersByTimeAsync(limits.unreadWaitMs);
  resolve();
  expect((await run).text).toHaveLength(limits.unreadLength);
  expect((await errorOf(events.next())).reason).toBe("stalled");
});
