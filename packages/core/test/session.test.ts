import { describe, expect, test } from "vitest";
import {
  answer,
  errorOf,
  fakeAgent,
  inProcess,
  isAlive,
  notedPids,
  scratch,
  twoWay,
} from "./fake-cli.js";

const capabilities = { resume: "native", forkSession: "native", mcp: "native", readOnly: "native" };

describe("a session", () => {
  test("queues turns, threads the id, forks once and remembers its cwd", async () => {
    const { agent, calls } = inProcess([answer("a", "new"), answer("b", "new")], { capabilities });
    await using session = agent.session({ resume: "old", fork: true });
    const cwd = scratch();
    await Promise.all([session.run("1", { cwd }), session.run("2")]);
    expect(calls.map(({ settings }) => settings)).toMatchObject([
      { resume: "old", forkSession: true, cwd },
      { resume: "new", forkSession: false, cwd },
    ]);
    expect(session.id).toBe("new");
  });

  test("throws at once on bad options, and a turn fails on its own", async () => {
    const { agent } = inProcess([answer("a")], { capabilities });
    expect(() => agent.session({ fork: true })).toThrow(/needs "resume"/);
    expect(() => agent.session({ model: "m" })).toThrow(/does not support model/);
    expect(() => inProcess([]).agent.session()).toThrow(/does not support sessions/);
    const session = agent.session();
    expect((await errorOf(session.run("hi", { resume: "x" }))).code).toBe("InvalidOptions");
    await session.close();
    expect((await errorOf(session.run("hi"))).message).toContain("closed");
  });

  test("a CLI that starts a blank conversation is stopped", async () => {
    const { agent } = inProcess([answer("a", "other")], { capabilities });
    const error = await errorOf(agent.run("hi", { resume: "lost" }));
    expect(error.reason).toBe("session-not-found");
    expect(error.sessionId).toBeUndefined();
  });

  test("a queued turn can be aborted without waiting, and close aborts the running one", async () => {
    const { agent, calls } = inProcess([[]], { capabilities });
    const session = agent.session();
    const [running, queued] = [session.run("1"), session.run("2")];
    await expect.poll(() => calls).toHaveLength(1);
    queued.abort();
    expect((await errorOf(queued)).code).toBe("Aborted");
    await session.close();
    expect((await errorOf(running)).code).toBe("Aborted");
    expect(calls).toHaveLength(1);
  });

  test("a read-only turn goes without the session's servers", async () => {
    const { agent, calls } = inProcess([answer("a")], { capabilities });
    await agent.session({ mcp: { a: { command: "a" } } }).run("hi", { readOnly: true });
    expect(calls[0].settings.mcp).toEqual({});
  });
});

describe("a live session", () => {
  const body = `note(process.pid);
    for await (const _ of lines()) { await emit({ type: "session", sessionId: "s" }); await done({ text: process.argv[2] ?? "fresh" }); }`;

  test("keeps its process until the options change, then resumes", async () => {
    const { agent, cwd } = fakeAgent(body, twoWay);
    const session = agent.session();
    await session.warm();
    const texts = [
      await session.run("1"),
      await session.run("2"),
      await session.run("3", { model: "m" }),
    ];
    expect(texts.map(({ text }) => text)).toEqual(["fresh", "fresh", "s"]);
    expect(notedPids(cwd).map(isAlive)).toEqual([false, true]);
    await session.close();
    expect(notedPids(cwd).map(isAlive)).toEqual([false, false]);
  });

  test("resumes when its process has died and the host has not heard yet", async () => {
    const { agent, cwd } = fakeAgent(body, twoWay);
    await using session = agent.session();
    await session.run("1");
    const [pid] = notedPids(cwd);
    process.kill(pid, "SIGKILL");
    // Without a turn of the event loop, in which the exit would arrive.
    while (isAlive(pid));
    expect((await session.run("2")).text).toBe("s");
  });

  test.each([
    ["has been idle too long", 50, () => {}],
    ["has died", 60_000, (pid) => process.kill(pid, "SIGKILL")],
  ])("resumes by id when its process %s", async (_name, keepAliveMs, act) => {
    const { agent, cwd } = fakeAgent(body, twoWay);
    await using session = agent.session({ keepAliveMs });
    await session.run("1");
    const [pid] = notedPids(cwd);
    act(pid);
    await expect.poll(() => isAlive(pid), { timeout: 10_000 }).toBe(false);
    expect((await session.run("2")).text).toBe("s");
  });
});

test("warm() heeds the session's signal", async () => {
  const { agent, cwd } = fakeAgent("note(process.pid); hang();", twoWay);
  await using session = agent.session({ signal: AbortSignal.abort("enough") });
  expect(await errorOf(session.warm())).toMatchObject({ code: "Aborted", cause: "enough" });
  expect(notedPids(cwd)).toEqual([]);
});

test("a cwd that the agent refuses is not remembered", async () => {
  const [home, elsewhere] = [scratch(), scratch()];
  const refuse = (_prompt, { cwd }) => (cwd === elsewhere ? "It cannot move." : undefined);
  const { agent, calls } = inProcess([answer("a")], { capabilities, refuse });
  await using session = agent.session({ cwd: home });
  const [moved, queued] = [session.run("1", { cwd: elsewhere }), session.run("2")];
  expect((await errorOf(moved)).code).toBe("UnsupportedCapability");
  await queued;
  await session.run("3");
  expect(calls.map(({ settings }) => settings.cwd)).toEqual([home, home]);
});
