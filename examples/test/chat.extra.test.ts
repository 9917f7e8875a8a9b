// `npm run test:browser`. It needs Chromium on PATH, or in CHROMIUM.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { wiring as codex } from "@anyagent/adapter-codex/testing";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { environmentWith, runProgram } from "../../test/program.js";
import { testBed } from "../../test/real-cli.js";

const patience = { timeout: 60_000 };

async function startServer(options, port = 0) {
  const server = runProgram("examples/chat/main.ts", [String(port)], options);
  await expect.poll(() => server.seen.stdout, patience).toContain("Open ");
  return {
    url: new URL(server.seen.stdout.slice("Open ".length)),
    stop: () => server.child.kill() && server.then(() => {}),
  };
}

async function openPage() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 760, height: 560 } });
  page.setDefaultTimeout(patience.timeout);
  const click = (name) => page.getByRole("button", { name }).click();
  const say = async (text) => {
    await page.getByLabel("Message").fill(text);
    await click("Send");
  };
  return { page, click, say };
}

test("a chat streams, asks, stops, keeps text as text, and resumes after a restart", async () => {
  const markup = '<img src=x onerror="document.title=1"><b>bold</b>';
  const bed = await testBed(claude, [
    { say: "I will see which logs there are.", shell: "ls logs | tee old-logs.txt" },
    { say: "Two are from last year, so I can delete them.", shell: "rm logs/2025-*.log" },
    { say: `Kept them. ${markup}` },
    { say: "Waiting.", shell: "touch started; sleep 200" },
    { say: "I remember." },
  ]);
  bed.add({ "logs/2025-11.log": "a", "logs/2025-12.log": "b" });
  const options = { cwd: bed.cwd, env: environmentWith(bed, claude, codex) };
  const server = await startServer(options);
  const { page, click, say } = await openPage();
  await page.goto(server.url.href);
  await page.getByLabel("Agent").selectOption("Codex");
  await page.getByLabel("Agent").selectOption("Claude Code");

  await say("Clean up the old logs.");
  await click("Allow");
  await page.locator(".question", { hasText: "rm logs" }).waitFor();
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  await click("Deny");
  await page.getByText(markup).waitFor();
  expect([bed.read("old-logs.txt"), bed.read("logs/2025-11.log")]).toEqual([
    "2025-11.log\n2025-12.log\n",
    "a",
  ]);
  expect(await page.locator("#log img, #log b").count()).toBe(0);
  expect(
    await page.locator(".tool").evaluateAll((all) => all.map(({ dataset }) => dataset.state)),
  ).toEqual(["ok", "failed"]);

  await say("Wait.");
  await click("Allow");
  await expect.poll(() => bed.read("started"), patience).toBe("");
  await page.getByText("Waiting.").waitFor();
  await click("Stop");
  await page.getByText("Stopped.").waitFor();
  expect(bed.processes().filter(({ command }) => command.includes("sleep 200"))).toEqual([]);

  await server.stop();
  await startServer(options, server.url.port);
  await page.reload();
  await page.getByText(markup).waitFor();
  await say("Go on.");
  await page.getByText("I remember.").waitFor();
  expect(bed.model.requests.at(-1).text).toContain("Clean up the old logs.");
});

test("nothing but its own page can drive it", async () => {
  const bed = await testBed(claude, [{ say: "Hello." }]);
  const { url } = await startServer({ cwd: bed.cwd, env: environmentWith(bed, claude) });
  const authorization = `Bearer ${url.hash.slice(1)}`;
  const post = async (headers) => {
    const sent = request(`${url.origin}/api/agents/claude-code/messages`, {
      method: "POST",
      headers,
    });
    const [response] = await once(sent.end('{"text":"hi"}'), "response");
    await once(response.resume(), "end");
    return response.statusCode;
  };
  expect(await post({})).toBe(401);
  expect(await post({ authorization, origin: "https://example.com" })).toBe(403);
  expect(await post({ authorization, host: "example.com" })).toBe(403);
  expect(bed.model.requests).toEqual([]);
  expect([await post({ authorization, origin: url.origin }), bed.model.requests.length]).toEqual([
    200, 1,
  ]);
});
