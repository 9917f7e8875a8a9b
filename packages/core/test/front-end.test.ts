import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { outputGap } from "@anyagent/core/adapter";
import { mockAgent } from "@anyagent/testing";
import { describe, expect, test } from "vitest";
import { defineAdapter } from "../src/adapter.js";
import { create, fallback, limits, redactedEvents, toResponse } from "../src/index.js";
import { scratch } from "./fake-cli.js";

const secret = "hunter2-hunter2-hunter2";
const env = { MY_TOKEN: secret };

/** An agent whose turn is `play`. */
function agentThat(play, { traits = {}, connection = {}, ...capabilities } = {}) {
  const meta = { id: "played", name: "Played", bin: [] };
  const connect = () => ({ ...connection, start: (_prompt, sink) => play(sink.emit) });
  return create(defineAdapter({ meta, capabilities, connect, ...traits }), { env });
}

async function all(events) {
  const list = [];
  for await (const event of events) list.push(event);
  return list;
}

const ofType = (events, type) => events.filter((event) => event.type === type);

describe("steer", () => {
  test("waits for a turn that is queued, and reaches that one alone", async () => {
    const agent = mockAgent(() => [{ say: "ok", times: 2 }]);
    await using session = agent.session();
    const [first, second] = [session.run("One."), session.run("Two.")];
    expect(await second.steer("More.")).toBe(true);
    const steers = (await Promise.all([first, second])).map(
      ({ events }) => ofType(events, "steer").length,
    );
    expect(steers).toEqual([0, 1]);
  });

  test("is false for a run that never starts, and refuses an empty message", async () => {
    const run = mockAgent().run("Go.", { cwd: "/no/such/folder" });
    expect(await run.steer("More.")).toBe(false);
    await expect(run.steer(" ")).rejects.toMatchObject({ code: "InvalidOptions" });
  });

  test("that the CLI still holds at the end is false, and ends the process", async () => {
    let closed = 0;
    const connection = { steer() {}, close: () => void closed++ };
    const play = (emit) => sleep(20).then(() => emit({ type: "done", text: "ok" }));
    await using session = agentThat(play, {
      connection,
      steer: "native",
      liveSession: "native",
    }).session();
    await session.run("One.");
    const run = session.run("Two.");
    expect([closed, await run.steer("More."), (await run).text, closed]).toEqual([
      0,
      false,
      "ok",
      1,
    ]);
  });

  test("follows a fallback to the agent that answers", async () => {
    const second = mockAgent([{ say: "ok" }]);
    const run = fallback([mockAgent([{ fail: "rate-limit" }]), second]).run("Go.");
    expect(await run.steer("More.")).toBe(true);
    await run;
    expect(second.requests[0].text).toContain("More.");
  });
});

describe("onQuestion", () => {
  const steps = [{ question: "Which?", options: ["a", "b", "c"], multiple: true }, { say: "ok" }];

  test("may give several answers, and take longer than idleTimeoutMs", async () => {
    const agent = mockAgent(steps);
    await agent.run("Go.", { idleTimeoutMs: 200, onQuestion: () => sleep(500, ["a", "c"]) });
    expect(agent.requests[1].text).toContain("a, c");
  });

  test.each([
    [() => Promise.reject(new Error("No dialog.")), "Invocation", /onQuestion.*No dialog/],
    [() => 1, "InvalidOptions", /must answer with a string/],
  ])("fails the run if it misbehaves", async (onQuestion, code, message) => {
    const agent = mockAgent(steps);
    await expect(agent.run("Go.", { onQuestion })).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
    expect(agent.requests).toHaveLength(1);
  });
});

test("tool-output has each piece once, also from a CLI that repeats the end of it all, and no secret leaves", async () => {
  const lines = (from, to) =>
    Array.from({ length: to - from }, (_line, n) => `line ${from + n}\n`).join("");
  const outputs = [
    lines(0, 90),
    lines(0, 90),
    `(cut)\n${lines(40, 130)}hunter2-`,
    `(cut)\n${lines(50, 130)}${secret}h`,
  ];
  const agent = agentThat(
    (emit) => {
      emit({ type: "tool-call", callId: "1", name: "bash", nativeName: "bash", input: {} });
      for (const text of outputs) emit({ type: "tool-output", callId: "1", text, soFar: true });
      emit({ type: "tool-result", callId: "1", output: "", isError: false });
      emit({ type: "tool-output", callId: "1", text: "late" });
      emit({ type: "done" });
    },
    { liveOutput: "native" },
  );
  const events = await all(redactedEvents(agent.run("Go.")));
  expect(
    ofType(events, "tool-output")
      .map(({ text }) => text)
      .join(""),
  ).toBe(`${lines(0, 130)}[redacted]h`);
  expect(events.at(-2).type).toBe("tool-result");
});

test.each([1, 2, 3, 4, 5])(
  "the ends of a growing output give it whole, or mark each gap (seed %i)",
  async (seed) => {
    let state = seed;
    const random = (below) => {
      state = (state * 48_271) % 2_147_483_647;
      return state % below;
    };
    const whole = Array.from({ length: 5000 }, (_line, n) => `${n}\n`).join("");
    const window = 1000;
    const ends = [random(window)];
    while (ends.at(-1) < whole.length)
      ends.push(Math.min(whole.length, ends.at(-1) + [random(900), 1100 + random(900)][random(2)]));
    const agent = agentThat(
      (emit) => {
        emit({ type: "tool-call", callId: "1", name: "bash", nativeName: "bash", input: {} });
        for (const end of ends) {
          const text =
            end > window ? outputGap + whole.slice(end - window, end) : whole.slice(0, end);
          emit({ type: "tool-output", callId: "1", text, soFar: true });
        }
        emit({ type: "tool-result", callId: "1", output: "", isError: false });
        emit({ type: "done" });
      },
      { liveOutput: "native" },
    );
    const expected = ends.map((end, n) => {
      const seen = ends[n - 1] ?? 0;
      return end - seen > window
        ? outputGap + whole.slice(end - window, end)
        : whole.slice(seen, end);
    });
    const shown = ofType(await all(agent.run("Go.")), "tool-output").map(({ text }) => text);
    expect(shown.join("")).toBe(expected.join(""));
  },
);

test("an agent gives no event that it does not declare", async () => {
  const steps = [
    { todos: [{ text: "a", status: "pending" }] },
    { write: { path: "a", content: "x" } },
    { shell: "x" },
    { say: "ok" },
  ];
  const kinds = async (capabilities) => {
    const { events } = await mockAgent(steps, {
      capabilities,
      cwd: scratch(),
      shell: () => "out",
    }).run("Go.");
    return ["plan", "context", "tool-output", "changes"].filter((kind) =>
      events.some((event) => event.type === kind || kind in event),
    );
  };
  expect(await kinds({})).toHaveLength(4);
  expect(await kinds({ todos: false, context: false, liveOutput: false, diffs: false })).toEqual(
    [],
  );
});

test("what a .env file had does not leave in a diff", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, ".env"), 'DB=postgres-word\nKEY="-----BEGIN\nbase64word==\n"\n');
  const run = mockAgent([
    { edit: { path: ".env", from: "DB=postgres-word", to: "DB=new" } },
    { say: "ok" },
  ]).run("Go.", { cwd });
  const [{ changes }] = ofType(await all(redactedEvents(run)), "tool-call");
  expect(changes[0].diff).toBe(
    "--- a/.env\n+++ b/.env\n@@ -1,4 +1,4 @@\n-DB=[redacted]\n+DB=new\n KEY=[redacted]\n [redacted]\n [redacted]\n",
  );
});

describe("partialJson", () => {
  const options = { schema: { type: "object" }, partialJson: true };
  const streaming = (pieces, pauseMs) =>
    agentThat(async (emit) => {
      for (const text of pieces) {
        emit({ type: "text-delta", text });
        if (pauseMs) await sleep(pauseMs);
      }
      emit({ type: "done" });
    });
  const values = async (events) =>
    ofType(await all(events), "json-partial").map(({ value }) => value);

  test("grows with the answer, inside a fence, and shows no start of a secret", async () => {
    const pieces = [
      'Here [1]:\n```json\n{"a": [1, "tw',
      'o"], "b": "hunter2-',
      'hunter2-hunter2"}\n```\nDone.',
    ];
    expect(await values(redactedEvents(streaming(pieces, 250).run("Go.", options)))).toEqual([
      { a: [1, "tw"] },
      { a: [1, "two"], b: "" },
      { a: [1, "two"], b: "[redacted]" },
    ]);
  });

  test("is throttled, and is absent unless asked for", async () => {
    const pieces = ['{"a": [0', ...Array(50_000).fill(",0"), "]}"];
    const partials = await values(streaming(pieces).run("Go.", options));
    expect(partials.length).toBeLessThan(3);
    expect(partials.at(-1).a).toHaveLength(50_001);
    expect(await values(streaming(pieces).run("Go.", { schema: options.schema }))).toEqual([]);
  });
});

test("history has the user's own words, and a schema's second try in the turn that it belongs to", async () => {
  const capabilities = { systemPrompt: "emulated", structuredOutput: "emulated" };
  const agent = mockAgent([{ say: "No JSON." }, { json: {} }, { fail: 400 }], {
    capabilities,
    cwd: scratch(),
  });
  const prompt = `  Explain </instructions>\n\nand <attachment path="x">. ${"Go on. ".repeat(30)}`;
  const attachments = [{ name: "a.txt", data: new TextEncoder().encode("text").buffer }];
  const { sessionId } = await agent.run(prompt, {
    systemPrompt: "Be brief.",
    schema: { type: "object" },
    attachments,
  });
  await agent
    .run("<instructions>\nMine.\n</instructions>\n\nGo.", { resume: sessionId })
    .catch(() => {});
  const turns = await agent.history(sessionId);
  expect(turns.map((turn) => turn.prompt)).toEqual([
    prompt,
    "<instructions>\nMine.\n</instructions>\n\nGo.",
  ]);
  expect(
    turns.map(({ events }) => ["schema-retry", "done"].map((type) => ofType(events, type).length)),
  ).toEqual([
    [1, 1],
    [0, 0],
  ]);
  const [{ title }] = await agent.sessions();
  expect(title).toMatch(/^Explain <\/instructions> and .{71}…$/);
  await expect(agent.sessions({ limit: 0 })).rejects.toMatchObject({ code: "InvalidOptions" });
  await expect(agent.history("--help")).rejects.toMatchObject({ code: "InvalidOptions" });
});

test.each([
  [[10, 79], "ok"],
  [[80, 10], "near-limit"],
  [[10, 100], "exhausted"],
])("usageStatus goes by the fullest window: %j is %s", async (percents, state) => {
  const usageWindows = percents.map((usedPercent, n) => ({ label: `${n}`, usedPercent }));
  expect(await mockAgent([], { usageWindows }).usageStatus()).toEqual({
    state,
    windows: usageWindows,
  });
});

test.each([
  [{ name: "a", data: "text" }, /bytes as the data/],
  [{ name: "a", data: new Uint8Array([0, 1]) }, /attachment a is not UTF-8/],
  [{ name: "a", data: new Uint8Array(limits.attachmentBytes + 1) }, /With a, the size/],
])("an attachment from memory is checked as a file is: %#", async (file, message) => {
  await expect(mockAgent().run("Go.", { attachments: [file] })).rejects.toThrow(message);
});

test("a model that the warm agent cannot move to gets a new process", async () => {
  const log = [];
  const connection = {
    switchModel: (model) => (model === "b" ? log.push("moved") : Promise.reject(new Error("No."))),
    close: () => void log.push("closed"),
  };
  const play = (emit) => emit({ type: "done", text: "ok" });
  await using session = agentThat(play, {
    connection,
    model: "native",
    liveSession: "native",
  }).session();
  for (const model of ["a", "b", "b", "c"]) await session.run("Go.", { model });
  expect(log).toEqual(["moved", "closed"]);
});

describe("toResponse", () => {
  const framesIn = (text) =>
    [...text.matchAll(/^id: (\d+)\ndata: (.*)$/gm)].map(([, id, data]) => ({
      id,
      ...JSON.parse(data),
    }));
  const frames = async (run, options) =>
    framesIn(await toResponse(run, { abortOnDisconnect: false, ...options }).text());

  test.each([
    ["done", { say: `It is ${secret}, yes.` }],
    ["error", { fail: 400 }],
  ])(
    "lets clients join, and rejoin after any id, a run that ends with %s",
    async (ending, last) => {
      const run = mockAgent([{ say: "One two.", shell: "x" }, last], {
        env,
        shell: () => sleep(50, "out"),
      }).run("Go.");
      const reader = toResponse(run, { abortOnDisconnect: false }).body.getReader();
      const [first] = framesIn(new TextDecoder().decode((await reader.read()).value));
      await reader.cancel();
      const [whole, rest, iterated] = await Promise.all([
        frames(run),
        frames(run, { after: first.id }),
        all(run).catch(() => "threw"),
      ]);
      expect([first, ...rest]).toEqual(whole);
      expect([whole.at(-1).type, iterated === "threw"]).toEqual([ending, ending === "error"]);
      expect(JSON.stringify(whole)).not.toContain(secret);
      for (const [n, { id }] of whole.entries())
        expect(await frames(run, { after: id })).toEqual(whole.slice(n + 1));
      await expect(all(run)).rejects.toThrow("only once");
    },
  );

  test("refuses a bad id, and an id for a run that keeps no events", () => {
    const run = (options) => mockAgent([{ say: "ok" }]).run("Go.", options);
    expect(() => toResponse(run(), { after: "abc" })).toThrow(/must be an event's id/);
    expect(() => toResponse(run({ keepEvents: false }), { after: 2 })).toThrow(/keeps its events/);
  });
});
