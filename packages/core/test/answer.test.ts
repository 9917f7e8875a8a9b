import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { errorOf, inProcess } from "./fake-cli.js";

const say = (text) => ({ type: "text-delta", text });
const end = (stopReason, phase) => ({ type: "message-end", stopReason, phase });
const call = (callId = "c", more = {}) => [
  { type: "tool-call", callId, name: "bash", nativeName: "sh", input: {}, ...more },
  { type: "tool-result", callId, output: "", isError: false },
];
const discard = { type: "message-discard" };
const retry = { type: "retry", message: "The connection broke." };
const done = { type: "done" };
const run = (events, options) => inProcess([events.flat()]).agent.run("hi", options);

function leftWithReader(events) {
  return events.reduce((shown, { type, text }) => {
    if (type === "text-delta") return shown + text;
    if (type !== "text-discard") return shown;
    expect(shown.endsWith(text)).toBe(true);
    return shown.slice(0, -text.length);
  }, "");
}

describe("the answer", () => {
  test.each([
    [
      "continued parts are joined",
      [say("A, "), end("max_tokens"), say("b."), end("stop")],
      "A, b.",
    ],
    ["messages stay apart", [say("One."), end(), say("Two.")], "One.\n\nTwo."],
    ["narration is left out", [say("Wait."), call(), say("Done.")], "Done."],
    [
      "so is narration after a call",
      [call(), say("Wait."), end("tool_use"), say("Done.")],
      "Done.",
    ],
    ["a summary is left out", [call(), say("Summary"), discard, say("Done.")], "Done."],
    ["a retry starts over", [say("Dead"), retry, say("Whole.")], "Whole."],
    ["a filtered try is replaced", [say("Bad"), end("refusal"), say("Good.")], "Good."],
    [
      "commentary is left out",
      [say("Yes."), end(), say("Bye."), end("stop", "commentary")],
      "Yes.",
    ],
    ["commentary alone will do", [say("Bye."), end("stop", "commentary")], "Bye."],
    ["a partial answer stays", [say("A."), end("stop", "partial"), call(), say("B.")], "A.\n\nB."],
    [
      "a subagent's call is no narration",
      [say("A."), end(), call("s", { bySubagent: true })],
      "A.",
    ],
    ["another turn's words go", [say("X."), end(), { ...discard, all: true }, say("A.")], "A."],
    ["calls may be all there is", [call(), end("stop")], ""],
    ["a program may be silent", [], ""],
  ])("%s", async (_name, events, answer) => {
    const { text, events: seen } = await run([...events, done]);
    expect(text).toBe(answer);
    expect(leftWithReader(seen).endsWith(answer)).toBe(true);
  });

  test("after any sequence of events, the stream ends with it and holds nothing abandoned", async () => {
    const word = fc.constantFrom("a", "b ", "\n", "🦊", "cd");
    const part = fc.oneof(
      word.map((text) => [say(text)]),
      fc.constantFrom("stop", "length", "tool_use", undefined).map((reason) => [end(reason)]),
      fc.constantFrom("commentary", "partial").map((phase) => [end("stop", phase)]),
      fc.constant(call()),
      fc.constantFrom(discard, retry).map((event) => [end(), say("DEAD"), event]),
    );
    const property = fc.asyncProperty(
      fc.array(part),
      fc.option(fc.constantFrom("z", "az", "Other.")),
      async (parts, given) => {
        const ending = { type: "done", text: given ?? undefined };
        const { text, events } = await run([...parts, say("z"), end("stop"), ending]);
        expect(given ? text === given : text.endsWith("z")).toBe(true);
        expect(leftWithReader(events).endsWith(text)).toBe(true);
        expect(leftWithReader(events)).not.toContain("DEAD");
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("an ending", () => {
  test.each([
    ["length", "limit"],
    ["MAX_TOKENS", "limit"],
    ["content-filter", "blocked"],
    ["refusal", "blocked"],
    ["model_context_window_exceeded", "context-full"],
    ["some_new_word", undefined],
  ])("%s is a failure, with what had come", async (stopReason, reason) => {
    const error = await errorOf(
      run([say("Half"), end(stopReason), { ...done, stopReason: "stop" }]),
    );
    expect([error.code, error.reason, error.partial.text]).toEqual(["Invocation", reason, "Half"]);
  });

  test("with only reasoning is no-answer", async () => {
    const error = await errorOf(run([{ type: "reasoning-delta", text: "Hm." }, say("\n"), done]));
    expect(error.reason).toBe("no-answer");
  });

  test.each([
    [400, "Your credit balance is too low to access the API.", "billing"],
    [429, "You exceeded your current quota, please check your plan.", "billing"],
    [429, "You exceeded your current quota. Please retry in 20s.", "rate-limit"],
    [402, "This request requires more credits.", "billing"],
    [429, "You hit your usage limit. Purchase more credits or try again later.", "rate-limit"],
    [400, "prompt is too long: 9 tokens > 8 maximum", "context-full"],
    [403, "Your input was flagged for violence.", "blocked"],
    [403, "Forbidden", "auth"],
    [529, "Overloaded", "unavailable"],
    [undefined, "connect ECONNREFUSED 127.0.0.1:1", "unavailable"],
    [400, "Something else", undefined],
  ])("with status %s and %j is reason %s, with advice", async (status, message, reason) => {
    const error = await errorOf(run([{ type: "failed", status, message }]));
    expect(error.reason).toBe(reason);
    expect(error.message.split("\n")).toHaveLength(reason ? 2 : 1);
  });

  test.each([
    ['{"detail":"No such plan."}', "No such plan."],
    ['400: {"error":{"message":"Say \\"please\\".","code":7}} (id 3)', '400: Say "please". (id 3)'],
    ['{"error":{"message":"{\\"error\\":\\"Nested.\\"}"}}', "Nested."],
    ['Unknown {"code":7}', 'Unknown {"code":7}'],
  ])("%s is told as %s", async (message, words) => {
    const error = await errorOf(run([{ type: "failed", message }]));
    expect(error.message.replace(/^.*?: /, "")).toBe(words);
  });

  test("does not wait out the retries when credit is gone", async () => {
    const error = await errorOf(run([{ type: "retry", message: "insufficient_quota" }]));
    expect(error.reason).toBe("billing");
  });
});
