import { join } from "node:path";
import { agentModel } from "@anyagent/ai-sdk";
import { servedName } from "@anyagent/core/internal";
import { stepCountIs, streamText } from "ai";
import { describe, expect, test } from "vitest";
import { chosenWirings, realCli, testBed } from "../../../test/real-cli.js";
import { tracesIn } from "../../testing/src/files.js";
import { forecaster } from "./fixtures.js";

// CI takes only the brief conformance suite for the slowest CLIs, and says so.
const brief = process.env.BRIEF_IDS?.split(",") ?? [];
const wirings = (await chosenWirings()).filter(({ id }) => !brief.includes(id));

describe.each(wirings)("$id as a model", ({ id, wiring }) => {
  if (!wiring.adapter().capabilities.onlyMcpTools) {
    test("is refused by default", () => {
      expect(() => agentModel(id)).toThrow("cannot be held to the caller's tools");
    });
    return;
  }

  test("has no shell or files, and hands the caller's tool over", async () => {
    const { cities, tools } = forecaster();
    const name = "get-weather_".padEnd(58, "x");
    const bed = await testBed(wiring, []);
    const secret = join(bed.cwd, "private.txt");
    bed.add({ "private.txt": "the private flamingo" });
    bed.model.script([
      { shell: `touch '${join(bed.cwd, "by-shell")}'` },
      { read: secret },
      { write: { path: join(bed.cwd, "by-write"), content: "x" } },
      { tool: { server: "aisdk", name: servedName("aisdk", name), input: { city: "Oslo" } } },
      { say: "Sleet." },
    ]);
    const result = streamText({
      model: agentModel(id, { ...bed.model.options, bin: realCli(wiring) }),
      instructions: "Be brief.",
      prompt: `What is the weather? @${secret.replaceAll(" ", "\\ ")}`,
      tools: { [name]: tools.weather },
      stopWhen: stepCountIs(3),
    });
    const steps = await result.steps;
    expect(steps.map(({ finishReason }) => finishReason)).toEqual(["tool-calls", "stop"]);
    expect([await result.text, cities]).toEqual(["Sleet.", ["Oslo"]]);
    expect(steps[0].toolCalls.filter(({ input }) => input.city)).toMatchObject([
      { toolName: name },
    ]);
    expect([bed.read("by-shell"), bed.read("by-write")]).toEqual([undefined, undefined]);
    expect(JSON.stringify(bed.model.requests)).not.toContain("the private flamingo");
    for (const wanted of [
      "Be brief.",
      "What is the weather?",
      "The weather in a city",
      "sleet-1",
    ]) {
      expect(bed.model.requests.at(-1).text).toContain(wanted);
    }
    await expect.poll(bed.processes).toEqual([]);
    const offered = bed.model.requests.flatMap((request) => request.tools);
    expect(offered.filter(({ length }) => length > 64)).toEqual([]);
    const traces = tracesIn(bed.model.home, { text: "is the weather?", folder: /anyagent-model/ });
    // The others show that the search finds a transcript.
    expect(traces.length === 0, traces.join("\n")).toBe(bed.agent.supports("ephemeral"));
  });
});
