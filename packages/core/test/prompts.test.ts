import { mockAgent } from "@anyagent/testing";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  escapeCommand,
  escapeMentions,
  markedText,
  typedIn,
  unescapeCommand,
  withInstructions,
} from "../src/adapter/kit/prompt.js";
import { answer, errorOf, inProcess, scratch } from "./fake-cli.js";

test("what the user typed comes back whole, whatever it says and whatever is added to it", async () => {
  const pieces = [
    "a",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "/",
    "@",
    "\\",
    "<instructions>",
    "</instructions>",
  ];
  const own = [escapeMentions(""), "\n\n<!-- anyagent 1-1 -->", "\n\n<!-- anyagent -->"];
  const text = fc.string({ unit: fc.constantFrom(...pieces, ...own), maxLength: 8 });
  const parts = fc.array(fc.oneof(text, fc.record({ typed: text })), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(parts, text, fc.boolean(), (given, instructions, escapes) => {
    const whole = withInstructions(markedText(given), instructions);
    const saved = escapeCommand(escapes ? escapeMentions(whole) : whole);
    expect(typedIn(unescapeCommand(saved))).toEqual(given.flatMap((part) => part.typed ?? []));
  });
  await fc.assert(property, { seed: 1, numRuns: 5000 });
});

describe("a session whose CLI saves nothing of a failed turn", () => {
  const failing = (reason) => [{ type: "failed", message: "No.", reason }];
  const capabilities = { resume: "native", attachments: "emulated" };

  /** How often the last prompt that was sent holds each word. */
  async function sent(endings, prompts, words) {
    const { agent, calls } = inProcess([...endings, answer("Done.", "id")], { capabilities });
    await using session = agent.session();
    for (const prompt of prompts) await session.run(...[prompt].flat()).catch(() => {});
    return words.map((word) => calls.at(-1).prompt.text.split(word).length - 1);
  }

  test.each([
    ["auth", 1],
    ["rate-limit", 1],
    ["blocked", 0],
    ["context-full", 0],
  ])("after %s, sends the prompt again %i time(s)", async (reason, times) => {
    expect(await sent([failing(reason)], ["egret", "crane"], ["egret", "crane"])).toEqual([
      times,
      1,
    ]);
  });

  test("carries each prompt once, with its files, until a turn succeeds", async () => {
    const attachments = [{ name: "a.txt", data: new TextEncoder().encode("heron") }];
    const prompts = [["egret", { attachments }], "crane", "egret"];
    const failures = [failing("auth"), failing("auth")];
    expect(await sent(failures, prompts, ["egret", "heron", "crane"])).toEqual([1, 1, 1]);
    expect(await sent(failures, [...prompts, "ibis"], ["egret", "crane"])).toEqual([0, 0]);
  });

  test("does not carry a prompt that was refused", async () => {
    expect(await sent([], [["egret", { model: "m" }], "crane"], ["egret"])).toEqual([0]);
  });

  test("lets go of a carried prompt that keeps the next ones from being answered", async () => {
    const failures = [failing("auth"), failing("blocked"), failing("blocked")];
    expect(await sent(failures, ["egret", "a", "b", "c"], ["egret"])).toEqual([0]);
  });
});

test("a retry of a prompt that the CLI has saved reaches the model once, and is one turn", async () => {
  const agent = mockAgent([{ fail: 429, times: 2 }, { say: "Done." }], { cwd: scratch() });
  await using session = agent.session();
  await errorOf(session.run("egret"));
  await errorOf(session.run("egret"));
  await session.run("egret");
  expect(agent.requests.at(-1).text.match(/egret/g)).toHaveLength(1);
  expect(agent.calls.map(({ prompt }) => prompt)).toEqual(["egret", "egret", "egret"]);
  const turns = await agent.history(session.id);
  expect(turns.map(({ prompt, events }) => [prompt, events.at(-1).type])).toEqual([
    ["egret", "done"],
  ]);
});
