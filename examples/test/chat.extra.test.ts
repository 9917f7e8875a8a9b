// `npm run test:browser`. It needs Chromium on PATH, or in CHROMIUM.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { wiring as codex } from "@anyagent/adapter-codex/testing";
import { openTestBed } from "@anyagent/testing";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { environmentWith, runProgram } from "../../test/program.js";
import { realCli } from "../../test/real-cli.js";

const patience = { timeout: 60_000 };

async function startServer(options, port = 0) {
  const server = runProgram("examples/chat/main.ts", [String(port)], options);
  await expect.poll(() => server.seen.stdout, patience).toContain("Open ");
  return {
    url: new URL(server.seen.stdout.slice("Open ".length)),
    stop: () => server.child.kill() && server.then(() => {}),
  };
}

/** The server on a real CLI, and a tab that has opened its link. */
async function openChat(
  steps,
  { wiring = claude, chunkDelayMs, prepare, viewport = { width: 980, height: 680 } } = {},
) {
  const bed = await openTestBed(wiring, steps, { bin: realCli(wiring) }, { chunkDelayMs });
  onTestFinished(() => bed.close());
  await prepare?.(bed);
  const options = { cwd: bed.cwd, env: environmentWith(bed, claude, codex) };
  let server = await startServer(options);
  const { url } = server;
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const window = await browser.newContext({ viewport, locale: "en-GB", timezoneId: "Asia/Tokyo" });
  window.setDefaultTimeout(patience.timeout);

  async function openTab(href) {
    const page = await window.newPage();
    await page.goto(href);
    const box = page.getByLabel("Message");
    const click = (name) => page.getByRole("button", { name, exact: true }).click();
    const see = (text) => page.getByRole("log").getByText(text).waitFor();
    async function say(text) {
      await box.fill(text);
      await click("Send");
      await expect.poll(() => box.inputValue(), patience).toBe("");
    }
    const idle = () => page.getByRole("button", { name: "Stop" }).waitFor({ state: "hidden" });
    return { page, box, click, see, say, idle };
  }

  const tab = await openTab(url.href);
  await tab.page.getByLabel("Agent").selectOption(wiring.adapter().meta.name);
  return {
    ...tab,
    bed,
    url,
    openTab,
    stopServer: () => server.stop(),
    async startAgain() {
      server = await startServer(options, url.port);
    },
  };
}

const shoot = (page, name) =>
  process.env.SCREENSHOTS &&
  page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
const waitingCommand = "echo > started; until [ -e go ]; do sleep 0.1; done; echo > finished";

test("it shows Markdown, the plan, diffs and the context, and an agent's HTML stays text", async () => {
  const markup = '<img src=x onerror="document.title=1"><b>bold</b>';
  const todos = [
    { text: "Find the total", status: "completed" },
    { text: "Count each item's quantity", status: "in_progress" },
  ];
  const { page, bed, click, see, say } = await openChat([
    { say: "I will look at **`cart.js`** first.", read: "cart.js" },
    { todos },
    {
      say: "The total ignores the quantity.",
      edit: { path: "cart.js", from: "item.price", to: "item.price * item.quantity" },
      usage: { inputTokens: 60_000, outputTokens: 10 },
    },
    { shell: "rm cart.js" },
    { say: `Done. ${markup} [link](javascript:alert(1)) ![](http://127.0.0.1:1/a.png)` },
  ]);
  bed.add({
    "cart.js":
      "export const total = (items) =>\n  items.reduce((sum, item) => sum + item.price, 0);\n",
  });
  await say("Fix the cart's total.");
  await page.locator(".ask .added", { hasText: "item.quantity" }).waitFor();
  expect(await page.locator(".agent strong code").textContent()).toBe("cart.js");
  expect(await page.getByLabel("Plan").locator("li").allTextContents()).toEqual(
    todos.map(({ text }) => text),
  );
  expect(await page.getByRole("meter").getAttribute("value")).toMatch(/^600\d\d$/);
  await shoot(page, "chat");
  await click("Allow");
  await page.locator(".ask", { hasText: "rm cart.js" }).waitFor();
  await click("Deny");
  await see(markup);
  expect(bed.read("cart.js")).toContain("item.quantity");
  expect(await page.locator('.agent :is(img, b, [href^="javascript"])').count()).toBe(0);
  const states = await page
    .locator(".tool")
    .evaluateAll((all) => all.map(({ dataset }) => dataset.state));
  expect(states).toEqual(["ok", "ok", "ok", "failed"]);
});

test("a run outlives a reload and a second tab, shows its output, and is steered by typing", async () => {
  const { page, bed, click, see, say, openTab } = await openChat(
    [
      { shell: `sleep 0.5; echo "$((6 * 7)) so far"; ${waitingCommand}` },
      { say: "Counted the herons.", when: ({ text }) => text.includes("herons") },
    ],
    { wiring: codex },
  );
  await say("Count the cranes.");
  await page.locator(".ask").waitFor();
  const second = await openTab(page.url());
  await second.page.locator(".ask").waitFor();
  await second.page.close();
  await click("Allow");
  await expect.poll(() => bed.read("started"), patience).toBeDefined();
  await page.reload();
  await page.getByText("Working…").waitFor();
  await see("42 so far");
  await say("Also the herons.");
  await see("Waiting for the agent");
  bed.add({ go: "" });
  await see("Counted the herons.");
  expect(bed.read("finished")).toBeDefined();
  expect(await page.locator(".user").count()).toBe(2);
  expect(bed.model.requests).toHaveLength(2);
});

test("a restart, a stop and a session that the CLI has lost each lose nothing", async () => {
  const chat = await openChat([
    { say: "Listing.", shell: "echo one-log" },
    { fail: 400, message: "The model is unwell." },
  ]);
  const later = [
    { say: "Waiting.", shell: "touch started; sleep 200" },
    { say: "Still waiting.", shell: "touch again; sleep 200" },
    { say: "I remember." },
    { say: "A fresh start." },
  ];
  const { page, bed, box, click, see, say, idle } = chat;
  await say("List the logs.");
  await click("Allow");
  await see("The model is unwell.");
  bed.model.script(later);
  await say("Wait.");
  await click("Allow");
  await expect.poll(() => bed.read("started"), patience).toBe("");
  await say("Never mind the storks.");
  await click("Stop");
  await see("Not sent");
  expect(bed.processes().filter(({ command }) => command.includes("sleep 200"))).toEqual([]);
  await say("Wait again.");
  await click("Allow");
  await expect.poll(() => bed.read("again"), patience).toBe("");

  await chat.stopServer();
  await box.fill("Go on.");
  await click("Send");
  await page.getByRole("alert").getByText("cannot be reached").waitFor();
  await chat.startAgain();
  await see("The server stopped during this turn.");
  await page.reload();
  for (const text of [
    "echo one-log",
    "The model is unwell.",
    "Stopped.",
    "Still waiting.",
    "storks",
  ])
    await see(text);
  expect(await box.inputValue()).toBe("Go on.");
  await click("Send");
  await see("I remember.");
  await idle();
  expect(bed.model.requests.at(-1).text).toContain("List the logs.");
  expect(bed.model.requests.at(-1).text).not.toContain("storks");

  await chat.stopServer();
  rmSync(join(bed.model.home, ".claude/projects"), { recursive: true });
  await chat.startAgain();
  await say("Are you there?");
  await see("A fresh start.");
  await page.reload();
  for (const text of ["List the logs.", "no longer has this conversation", "A fresh start."])
    await see(text);
});

test("it opens a chat of the first format, and one that was had in the CLI, and goes on with each", async () => {
  let oldFile = "";
  const { page, bed, click, see, say } = await openChat(
    [
      { say: "Noted: ibis." },
      { say: "Looking.", shell: "echo" },
      { say: "Noted: stork." },
      { say: "Going on.", times: 2 },
    ],
    {
      async prepare({ agent, cwd, model }) {
        const { sessionId } = await agent.run("Remember the egret.");
        const folder = join(
          model.home,
          ".anyagent-chat",
          createHash("sha256").update(cwd).digest("hex").slice(0, 16),
        );
        mkdirSync(folder, { recursive: true });
        oldFile = join(folder, "claude-code.json");
        const messages = [
          { role: "user", text: "Remember the egret." },
          { role: "agent", text: "Noted: ibis." },
        ];
        writeFileSync(oldFile, JSON.stringify({ sessionId, messages }));
        await agent.run("Remember the crane.");
      },
    },
  );
  const saved = readFileSync(oldFile, "utf8");
  const chats = page.getByRole("navigation").getByRole("button");
  for (const [title, answer] of [
    ["Remember the crane.", "Noted: stork."],
    ["Remember the egret.", "Noted: ibis."],
  ]) {
    await chats.getByText(title).click();
    await see(answer);
    await say("Go on.");
    await see("Going on.");
    expect(bed.model.requests.at(-1).text).toContain(answer);
  }
  await click("New chat");
  await page.getByText("open a past chat").waitFor();
  expect([await chats.count(), readFileSync(oldFile, "utf8")]).toEqual([2, saved]);
});

test("at phone size, the keyboard alone sends, answers a question and approves", async () => {
  const { page, bed, box, see } = await openChat(
    [
      { question: "Which birds?", options: ["Crane", "Heron", "Stork"], multiple: true },
      { write: { path: "birds.txt", content: `${"wide".repeat(60)}\n` } },
      { say: "| a | b |\n| - | - |\n| Written | down |" },
    ],
    { viewport: { width: 360, height: 640 } },
  );
  async function tabBackTo(target) {
    await target.waitFor();
    await box.focus();
    for (
      let left = 10;
      !(await target.evaluate((node) => node === document.activeElement));
      left--
    ) {
      expect(left).toBeGreaterThan(0);
      await page.keyboard.press("Shift+Tab");
    }
  }
  const isTooWide = () =>
    page
      .locator("html, .scroller")
      .evaluateAll((all) => all.some((node) => node.scrollWidth > node.clientWidth));
  await box.focus();
  await page.keyboard.type("List birds.\n");
  await tabBackTo(page.getByLabel("Heron"));
  await shoot(page, "phone-question");
  for (const key of ["Space", "Tab", "Tab"]) await page.keyboard.press(key);
  await page.keyboard.type("Pelican\n");
  await tabBackTo(page.getByRole("button", { name: "Allow" }));
  await shoot(page, "phone-approval");
  expect(await isTooWide()).toBe(false);
  await page.keyboard.press("Enter");
  await see("Written");
  expect(bed.model.requests[1].text).toContain("Heron, Pelican");
  await page.getByRole("button", { name: "Chats" }).press("Enter");
  await page.getByRole("navigation").getByText("List birds.").waitFor();
  await shoot(page, "phone-list");
});

test("a double click sends once, with a pasted image, and a long answer leaves the reader where they scrolled", async () => {
  const answer = `${Array.from({ length: 700 }, (_line, n) => `Paragraph **${n}** ${"word ".repeat(5)}`).join("\n\n")}\n\nThe end.`;
  const { page, bed, box, see } = await openChat([{ say: answer }], { chunkDelayMs: 40 });
  await box.evaluate(async (field) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
    const clipboardData = new DataTransfer();
    clipboardData.items.add(
      new File([await new Promise((done) => canvas.toBlob(done))], "a.png", { type: "image/png" }),
    );
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await page.getByAltText("Remove this attachment").waitFor();
  await box.fill("Describe it.");
  await page.getByRole("button", { name: "Send" }).dblclick();
  const log = page.getByRole("log");
  const position = () => log.evaluate((node) => node.scrollTop);
  await expect.poll(position, { ...patience, interval: 20 }).toBeGreaterThan(500);
  const length = await log.evaluate(
    (node) => Object.assign(node, { scrollTop: 0 }).textContent.length,
  );
  await see("The end.");
  expect([await position(), length < answer.length / 1.2]).toEqual([0, true]);
  expect([bed.model.requests.length, await page.locator(".user img").count()]).toEqual([1, 1]);
  expect(bed.model.requests[0].text).toContain("iVBORw0KGgo");
});

test("the link works in a tab that lacked the token, and times are the reader's own", async () => {
  const { url, openTab } = await openChat([
    { fail: 400, message: "Back at 2027-03-04T05:06:07.000Z." },
  ]);
  const { page, say } = await openTab(url.origin);
  await page.getByText("Open the link").waitFor();
  await page.goto(url.href);
  await page.getByRole("option", { name: "Claude Code" }).waitFor({ state: "attached" });
  await say("Hello.");
  expect(await page.locator(".scroller .error").textContent()).toContain("4 Mar 2027, 14:06");
});

test("nothing but its own page can drive it", async () => {
  const { url } = await openChat([]);
  const authorization = `Bearer ${url.hash.slice(1)}`;
  const post = async (headers, body = '{"agent":"claude-code"}') => {
    const sent = request(`${url.origin}/api/chats`, { method: "POST", headers });
    const [response] = await once(sent.end(body), "response");
    await once(response.resume(), "end");
    return response.statusCode;
  };
  expect(await post({})).toBe(401);
  expect(await post({ authorization, origin: "https://example.com" })).toBe(403);
  expect(await post({ authorization, host: "example.com" })).toBe(403);
  expect(await post({ authorization }, '{"agent":"../x"}')).toBe(400);
  expect(await post({ authorization, origin: url.origin })).toBe(200);
});
