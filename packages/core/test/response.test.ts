import { toResponse } from "@anyagent/core";
import { expect, test } from "vitest";
import { answer, errorOf, fakeAgent, inProcess } from "./fake-cli.js";

const eventsIn = (text) =>
  text
    .trim()
    .split("\n\n")
    .map((frame) => JSON.parse(frame.replace(/^id: \d+\ndata: /, "")));

test("streams each event, whatever its text holds, and ends with the result", async () => {
  const text = 'a\n\ndata: {"type":"error"}\r\n';
  const response = toResponse(inProcess([answer(text)]).agent.run("hi"));
  expect(response.headers.get("content-type")).toContain("text/event-stream");
  expect(eventsIn(await response.text())).toMatchObject([
    { type: "session" },
    { type: "text-delta", text },
    { type: "done", result: { text } },
  ]);
});

test("ends with the error, and nothing of argv or stderr", async () => {
  const { agent, bin } = fakeAgent(`console.error("private detail"); process.exit(1)`);
  const text = await toResponse(agent.run("hi", { extraArgs: ["--private"] })).text();
  expect(eventsIn(text)).toMatchObject([{ type: "error", error: { code: "Invocation" } }]);
  expect(text).not.toMatch(new RegExp(`private|${bin}`));
});

test("a client that disconnects aborts the run, unless told otherwise", async () => {
  const slow = () => new Promise((resolve) => setTimeout(resolve, 50, answer("ok")));
  const [stopped, kept] = [inProcess([slow]).agent.run("hi"), inProcess([slow]).agent.run("hi")];
  await toResponse(stopped).body.cancel();
  await toResponse(kept, { abortOnDisconnect: false }).body.cancel();
  expect((await errorOf(stopped)).code).toBe("Aborted");
  expect((await kept).text).toBe("ok");
});
