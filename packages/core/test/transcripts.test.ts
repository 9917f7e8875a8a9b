import { appendFileSync, mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mockAgent } from "@anyagent/testing";
import { describe, expect, test } from "vitest";
import { jsonLines, sessionsInFiles } from "../src/adapter.js";
import { limits } from "../src/index.js";
import { errorOf, inProcess, scratch } from "./fake-cli.js";

/** An agent that keeps its one session in a file of events. */
function agentWithFile() {
  const cwd = scratch();
  const path = join(cwd, "one.jsonl");
  const seen = [];
  function describeFile(text) {
    seen.push(text.length);
    const rows = [...jsonLines(text)];
    const first = rows.find(({ type }) => type === "prompt");
    return first && { id: "one", cwd, title: rows.at(-1).title ?? first.text };
  }
  const { agent } = inProcess([], {
    capabilities: { sessions: "emulated", history: "emulated" },
    sessions: async (host, limit) => sessionsInFiles(host, [path], limit, describeFile),
    history: (host) => host.readRows(path),
  });
  return { path, seen, list: () => agent.sessions({ cwd }), read: () => agent.history("one") };
}

const line = (row) => `${JSON.stringify(row)}\n`;
const turn = (text, reply = "é".repeat(50_000)) =>
  [{ type: "prompt", text }, { type: "text-delta", text: reply }, { type: "done" }]
    .map(line)
    .join("");

describe("a transcript", () => {
  test("is read whole across pieces, with a BOM, CRLF and a torn last line", async () => {
    const { path, read } = agentWithFile();
    writeFileSync(path, `\ufeff${turn("Go.").repeat(30).replaceAll("\n", "\r\n")}{"type":"pro`);
    const answers = (await read()).map(({ events }) => events.at(-1).result.text);
    expect(answers).toEqual(Array(30).fill("é".repeat(50_000)));
  });

  test("is listed from its ends, under its first prompt however long, or its latest title", async () => {
    const { path, seen, list } = agentWithFile();
    writeFileSync(
      path,
      turn(`First ${"x".repeat(100_000)}`) + turn("Later.", "Yes.").repeat(100_000),
    );
    expect((await list())[0].title).toMatch(/^First x/);
    appendFileSync(path, line({ title: "Named" }));
    expect((await list())[0].title).toBe("Named");
    expect(Math.max(...seen)).toBeLessThan(400_000);
  });

  test.each([
    ["a folder", (path) => mkdirSync(path)],
    ["no JSON", (path) => writeFileSync(path, "\0\0\0 not JSON\n")],
  ])("that is %s is an error that names it", async (_kind, make) => {
    const { path, list, read } = agentWithFile();
    make(path);
    for (const ask of [list, read]) expect((await errorOf(ask())).message).toContain(path);
  });

  test("over the limit is refused", async () => {
    const { path, read } = agentWithFile();
    writeFileSync(path, turn("Go."));
    truncateSync(path, limits.transcriptBytes + 1);
    expect((await errorOf(read())).message).toMatch(/one\.jsonl: it is over the limit/);
  });
});

test("a call has no result in history while it runs, and an error once its turn is aborted", async () => {
  const agent = mockAgent([{ shell: "echo begun; sleep 100" }], { cwd: scratch(), shell: "run" });
  const run = agent.run("Wait.");
  const events = [];
  for await (const event of run) if (events.push(event) && event.type === "tool-output") break;
  const results = async () =>
    (await agent.history(events[0].sessionId))[0].events.filter(
      ({ type }) => type === "tool-result",
    );
  expect(await results()).toEqual([]);
  run.abort();
  await errorOf(run);
  expect(await results()).toMatchObject([
    { isError: true, output: "begun\nThe call was ended before it had finished." },
  ]);
});
