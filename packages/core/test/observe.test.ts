import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { logProcesses, runToEnd } from "@anyagent/core/internal";
import { mockAgent } from "@anyagent/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { fakeAgent, fakeCli, oneWay, twoWay } from "./fake-cli.js";

const secret = "plover-9f8e7d6c5b4a";
const env = { MY_TOKEN: secret };

const echoing = `
  for await (const text of lines()) {
    await emit({ type: "session", sessionId: "s1", pid: process.pid });
    await done({ text: JSON.parse(text).text });
    setTimeout(() => emit({ type: "idle" }), 20);
  }`;

function logged() {
  const lines = [];
  onTestFinished(logProcesses((line) => lines.push(line)));
  return lines;
}

describe("onMessage", () => {
  test("gets the prompt and each message, also one that is no event, as redacted copies", async () => {
    const body = `await emit({ type: "vendor", seen: stdin() }); await done({ text: "Hi." });`;
    const seen = [];
    const onMessage = (each) => {
      seen.push(structuredClone(each));
      if (each.message.text) each.message.text = "Changed.";
    };
    const { text } = await fakeAgent(body).agent.run(`Use ${secret}.`, { env, onMessage });
    expect(text).toBe("Hi.");
    expect(seen).toEqual([
      { direction: "sent", message: "Use [redacted]." },
      { direction: "received", message: { type: "vendor", seen: "Use [redacted]." } },
      { direction: "received", message: { type: "done", text: "Hi." } },
    ]);
  });

  test("each turn of a warm process has its own, which hears nothing after its turn", async () => {
    const lines = logged();
    const seen = { session: [], own: [] };
    const into = (list) => (each) => list.push(each.message);
    await using session = fakeAgent(echoing, twoWay).agent.session({
      onMessage: into(seen.session),
    });
    await session.run("One.", { onMessage: into(seen.own) });
    await expect.poll(() => lines.join()).toContain("idle");
    await session.run("Two.");
    expect(seen.own).toMatchObject([{ text: "One." }, { type: "session" }, { type: "done" }]);
    expect(seen.session).toMatchObject([{ text: "Two." }, { pid: seen.own[1].pid }, {}]);
  });

  test.each([
    ["throws", () => JSON.parse("{")],
    ["rejects", async () => JSON.parse("{")],
  ])("one that %s gives one warning, and the run goes on", async (_how, fault) => {
    const onMessage = vi.fn(fault);
    const { agent } = fakeAgent(`await say("Hi."); await done();`);
    const { text, events } = await agent.run("Go.", { onMessage });
    expect([text, onMessage.mock.calls.length]).toEqual(["Hi.", 3]);
    expect(events.filter(({ type }) => type === "warning")).toMatchObject([
      { message: expect.stringContaining('"onMessage" threw') },
    ]);
  });

  test("a fault after the run has ended is the process's warning", async () => {
    const warning = new Promise((resolve) => process.once("warning", resolve));
    const run = mockAgent([{ say: "Hi." }]).run("Go.", {
      onMessage: () => Promise.resolve().then(() => run.then(() => JSON.parse("{"))),
    });
    expect((await warning).message).toContain('"onMessage" threw');
    expect((await run).events.at(-1).type).toBe("done");
  });

  test("an agent with no process shows its prompt and its events", async () => {
    const seen = [];
    await mockAgent([{ say: "Hi." }]).run("Go.", { onMessage: (each) => seen.push(each) });
    expect([seen[0], seen.at(-1)]).toMatchObject([
      { direction: "sent", message: { text: "Go." } },
      { direction: "received", message: { type: "done" } },
    ]);
  });
});

describe("the log", () => {
  test("has each spawn, message, line and exit, with no secret and no control code", async () => {
    const lines = logged();
    const body = `
      console.error("\\x1b[2Jkey " + process.env.MY_TOKEN);
      await out("starting\\u009b\\n");
      await done({ text: "x".repeat(1990) + process.env.MY_TOKEN + "y".repeat(5000) });`;
    const { agent } = fakeAgent(body, oneWay, { env, extraArgs: ["--key", secret] });
    await agent.run("Two\nlines.");
    const bare = lines.map((line) => line.replace(/^\[\d+\] /, ""));
    expect(bare[0]).toMatch(/^spawn \S+fake --key "\[redacted\]" in "/);
    expect(bare.slice(1, -1).sort()).toEqual([
      expect.stringMatching(/^received .*x\[redacted\]… \(5000 more characters\)/),
      'sent "Two\\nlines."',
      'stderr "\\u001b[2Jkey [redacted]"',
      'stdout "starting\\u009b"',
    ]);
    expect(bare.at(-1)).toMatch(/^exit code 0 after \d+ ms$/);
  });

  test.each([1, 3, 12])("hides a secret that streams %i characters at a time", async (size) => {
    const lines = logged();
    const pieces = [...secret.match(new RegExp(`.{1,${size}}`, "g")), " is it."];
    const body = `for (const piece of ${JSON.stringify(pieces)}) await say(piece); await done();`;
    await fakeAgent(body).agent.run("Go.", { env });
    const shown = [...lines.join().matchAll(/"text":"(.*?)"/g)].map(([, text]) => text).join("");
    expect(shown.replaceAll("[redacted]", "")).toMatch(/^(p|plo)? is it\.$/);
  });

  test("hides the secrets in a CLI's own settings, as onMessage does, by their fields", async () => {
    const lines = logged();
    const server = { bearer_token: secret, env: { DB: secret }, http_headers: { "X-Id": secret } };
    const settings = { model: "a-long-name", max_tokens: 5, servers: [server] };
    const { agent } = fakeAgent(`await emit(${JSON.stringify({ settings })}); await done();`);
    await agent.run("Go.", { onMessage: (each) => lines.push(JSON.stringify(each)) });
    const shown = JSON.stringify(settings).replaceAll(secret, "[redacted]");
    expect(lines.filter((line) => line.includes(shown))).toHaveLength(2);
  });

  test("shows other programs too, and how one was ended", async () => {
    const lines = logged();
    await runToEnd("sh", ["-c", "kill -KILL $$"]);
    expect(lines.join("\n")).toMatch(/spawn \S+sh -c "kill -KILL \$\$".*\n.*exit SIGKILL/);
  });

  test("NODE_DEBUG turns it on, once for two copies of core", async () => {
    const core = new URL("../dist/body.cjs", import.meta.url);
    const program = `
      const require = (await import("node:module")).createRequire("${core}");
      for (let copy = 0; copy < 2; copy++) {
        delete require.cache[require.resolve("./body.cjs")];
        await require("./body.cjs").load().runToEnd(${JSON.stringify(fakeCli(""))}, []);
      }`;
    const stderrWith = async (NODE_DEBUG) => {
      const options = { env: { PATH: process.env.PATH, NODE_DEBUG } };
      const args = ["--input-type=module", "-e", program];
      return (await promisify(execFile)(process.execPath, args, options)).stderr;
    };
    expect((await stderrWith("other,anyagent")).match(/^ANYAGENT \d+: \[\d+\] \w+/gm)).toHaveLength(
      4,
    );
    expect(await stderrWith("other")).toBe("");
  });
});
