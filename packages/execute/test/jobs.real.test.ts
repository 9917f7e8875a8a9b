import { randomUUID } from "node:crypto";
import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { wiring as codex } from "@anyagent/adapter-codex/testing";
import { describe, expect, test } from "vitest";
import { realCli, testBed } from "../../../test/real-cli.js";
import { getAdapter } from "../src/index.js";

describe.each([
  ["claude", claude],
  ["codex", codex],
])("a job on %s", (type, wiring) => {
  async function setUp(steps) {
    const bed = await testBed(wiring, steps);
    const execute = (config, more = {}) =>
      getAdapter(type).execute({
        prompt: "Work.",
        cwd: bed.cwd,
        config: { ...bed.model.options, command: realCli(wiring), ...config },
        ...more,
      });
    return { ...bed, execute };
  }

  test("works, reports, resumes from stored JSON, and says when the session is lost", async () => {
    const { execute, read, model } = await setUp([
      { say: "Starting.", shell: "touch made" },
      { say: "Noted: ibis." },
      { say: "Again." },
    ]);
    const events = [];
    const first = await execute(
      { skipPermissions: true, maxTurns: 5, timeoutSec: 120 },
      { onEvent: (event) => events.push(event) },
    );
    expect(first).toMatchObject({
      exitCode: 0,
      summary: "Noted: ibis.",
      model: expect.any(String),
    });
    expect([read("made"), first.costUsd > 0]).toEqual(["", type === "claude"]);
    expect(events.map((event) => event.type)).toEqual([
      "system",
      "assistant",
      "tool_call",
      "tool_result",
      "assistant",
      "result",
    ]);

    const sessionParams = JSON.parse(JSON.stringify(first.sessionParams));
    expect(await execute({}, { sessionParams })).toMatchObject({
      summary: "Again.",
      sessionParams,
    });
    expect(model.requests.at(-1).text).toContain("Noted: ibis.");
    const lost = await execute(
      {},
      { sessionParams: { ...sessionParams, sessionId: randomUUID() } },
    );
    expect(lost).toMatchObject({ clearSession: true, sessionParams: null });
  });

  test.each([[[]], [type === "claude" ? ["--verbose"] : ["--json"]]])(
    "without skipPermissions approves nothing, with extraArgs %j",
    async (extraArgs) => {
      const { execute, read } = await setUp([{ shell: "touch made" }, { say: "Could not." }]);
      expect([(await execute({ extraArgs })).summary, read("made")]).toEqual([
        "Could not.",
        undefined,
      ]);
    },
  );

  test("that times out leaves no process, and keeps its session", async () => {
    const { execute, processes } = await setUp([{ shell: "sleep 200", times: 9 }]);
    const result = await execute({ skipPermissions: true, timeoutSec: 8 });
    expect(result).toMatchObject({
      errorMessage: "timed out after 8 s",
      sessionParams: { sessionId: expect.any(String) },
    });
    expect(processes()).toEqual([]);
  });
});
