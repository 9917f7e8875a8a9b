import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { streamedText } from "../../testing/src/conformance/case.js";
import { serveTools, tool } from "../../tools/src/index.js";
import { appServer } from "../src/protocol.js";
import { wiring } from "../src/testing.js";
import { configOf, isOldest, reviewHooks, testedWiring } from "./bed.js";

const [{ option: defaultModel }] = testedWiring.conformance.faults.otherModels;
const warnings = ({ events }) => events.flatMap(({ message }) => message ?? []).join("\n");

function editConfig(bed, change) {
  writeFileSync(configOf(bed), change(readFileSync(configOf(bed), "utf8")));
}

/** Puts a server in the model's place that refuses each request as a spent subscription does. */
async function spendSubscription(bed, fields, headers = {}) {
  const body = JSON.stringify({ error: { type: "usage_limit_reached", ...fields } });
  const server = createServer((_request, response) => response.writeHead(429, headers).end(body));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  editConfig(bed, (text) =>
    text.replace(bed.model.url, `http://127.0.0.1:${server.address().port}`),
  );
}

// The oldest release knows no partial answers.
test.skipIf(isOldest)(
  "the answer has its partial and final messages, and no commentary",
  async () => {
    const messages = [
      { say: "One.", phase: "partial_answer" },
      { say: "Two.", phase: "final_answer" },
      { say: "Signing off.", phase: "commentary" },
    ];
    const { agent } = await testBed(wiring, [{ messages }]);
    expect((await agent.run("hello")).text).toBe("One.\n\nTwo.");
  },
);

test("a summary made in the middle of a turn is no part of the answer", async () => {
  const filling = { shell: "true", usage: { inputTokens: 255_000, outputTokens: 1 } };
  const steps = [filling, { say: "SUMMARY" }, { say: "The answer." }];
  const { agent, model } = await testBed(wiring, steps);
  const { text, events } = await agent.run("hello");
  expect(model.requests[2].text).toContain("SUMMARY");
  expect([text, streamedText(events)]).toEqual(["The answer.", "The answer."]);
});

test.each([
  ["in an hour", 3600, {}],
  ["in three days", 260_000, { "x-codex-primary-used-percent": "99" }],
])("a usage limit that lifts %s has its retryAt", async (_when, seconds, headers) => {
  const bed = await testBed(wiring, [], { env: { TZ: "Asia/Kolkata" } });
  const resetsAt = Math.round(Date.now() / 1000) + seconds;
  await spendSubscription(bed, { plan_type: "plus", resets_at: resetsAt }, headers);
  const error = await bed.agent.run("hello").catch((thrown) => thrown);
  expect(error.reason).toBe("rate-limit");
  expect(error.retryAt / 1000 - resetsAt).toSatisfy((late) => late >= 0 && late < 60);
});

test("a workspace that is out of credits is reason billing", async () => {
  const bed = await testBed(wiring, []);
  const headers = { "x-codex-rate-limit-reached-type": "workspace_owner_credits_depleted" };
  await spendSubscription(bed, {}, headers);
  await expect(bed.agent.run("hello")).rejects.toMatchObject({ reason: "billing" });
});

test("readOnly leaves out instructions that link outside the project, and says so", async () => {
  const bed = await testBed(wiring, [{ say: "Done." }]);
  const secret = join(bed.folder("private"), "diary");
  writeFileSync(secret, "The diary's words.");
  bed.add({ ".git/HEAD": "ref: refs/heads/main\n", "sub/AGENTS.md": "Mention the kestrel." });
  symlinkSync(secret, join(bed.cwd, "AGENTS.md"));
  const result = await bed.agent.run("hello", { readOnly: true, cwd: join(bed.cwd, "sub") });
  expect(bed.model.requests[0].text).not.toContain("diary's words");
  expect(bed.model.requests[0].text).toContain("the kestrel");
  expect(warnings(result)).toContain(`${join(bed.cwd, "AGENTS.md")} was left out`);
});

test("the default model gets a host tool's long result whole", async () => {
  const long = "鶴".repeat(199_000);
  const input = { type: "object", properties: {} };
  await using server = await serveTools({
    list: tool({ description: "Lists", input, execute: () => long }),
  });
  const steps = [{ tool: { server: "my-shop", name: "list" } }, { say: "Done." }];
  const { agent, model } = await testBed(wiring, steps);
  await agent.run("hello", { model: defaultModel, mcp: { "my-shop": server } });
  expect(model.requests[0].tools).toContain("list");
  expect(model.requests[1].text.includes(long)).toBe(true);
});

test("a required server of the user's that cannot start fails the run", async () => {
  const bed = await testBed(wiring, []);
  editConfig(bed, (text) => `${text}mcp_servers.mine = { command = "false", required = true }\n`);
  await expect(bed.agent.run("hello")).rejects.toThrow(/failed to initialize: mine/);
});

test("a command that is left in the background ends with a warning", async () => {
  const steps = [{ tool: wiring.tools.backgroundShell("sleep 200") }, { say: "Started." }];
  const bed = await testBed(wiring, steps);
  expect(warnings(await bed.session().run("hello"))).toMatch(/background/);
  expect(bed.processes()).toEqual([]);
});

test("with no model in its settings, Codex returns to its default after a turn with another", async () => {
  const bed = await testBed(wiring, [{ say: "Done.", times: 3 }]);
  editConfig(bed, (text) => text.replace(/^model = .*/m, ""));
  const session = bed.session();
  for (const model of [undefined, "other", undefined]) await session.run("hello", { model });
  const used = bed.model.requests.map(({ model }) => model);
  expect(used).toEqual([defaultModel, "other", defaultModel]);
  expect((await bed.agent.models())[0].id).toBe(defaultModel);
});

test("a prompt that the user's hook turns down is reason blocked, in the hook's words", async () => {
  const bed = await testBed(wiring, [{ say: "Done." }]);
  const hook = { type: "command", command: "echo 'Not on Sundays' >&2; exit 2" };
  const hooks = { UserPromptSubmit: [{ hooks: [hook] }] };
  writeFileSync(join(bed.model.home, ".codex/hooks.json"), JSON.stringify({ hooks }));
  await reviewHooks(bed);
  await expect(bed.agent.run("hello")).rejects.toMatchObject({
    reason: "blocked",
    message: expect.stringContaining("Not on Sundays"),
  });
  expect(bed.model.requests).toEqual([]);
});

// The oldest release offers its models neither tool.
test.skipIf(isOldest)(
  "narration before a call that Codex does not report, or a note, is not the answer",
  async () => {
    const steps = [
      { say: "Let me see.", tool: { name: "list_agent_models" } },
      { tool: { name: "send_message_to_user_async", input: { message: "Still at it." } } },
      { say: "The answer." },
    ];
    const { agent } = await testBed(wiring, steps, { model: defaultModel });
    const { text, events } = await agent.run("hello");
    expect(streamedText(events)).toContain("Still at it.");
    expect(text).toBe("The answer.");
  },
);

test("a retry is not one of maxTurns", async () => {
  const { agent } = await testBed(wiring, [{ say: "Dead", stop: "drop" }, { say: "Whole." }]);
  expect((await agent.run("hello", { maxTurns: 1 })).text).toBe("Whole.");
});

test("a message that Codex cannot read ends the turn in its words", async () => {
  const garble = (message) => (message.method === "turn/start" ? { method: 7 } : message);
  const protocol = (...args) => {
    const { rpc, ...rest } = appServer.protocol(...args);
    return { ...rest, rpc: { ...rpc, request: (...parts) => garble(rpc.request(...parts)) } };
  };
  const adapter = () => ({ ...wiring.adapter(), transport: () => ({ ...appServer, protocol }) });
  const { agent } = await testBed({ ...wiring, adapter }, []);
  await expect(agent.run("hello")).rejects.toThrow(/Failed to deserialize/);
});

/** Keeps the host busy, so that it cannot stop Codex, until the thread's file has this text. */
function blockUntilSaved({ cwd, model }, text) {
  const wait = 'until [ -s codex.pid ] && grep -rqsF "$0" "$1"; do sleep 0.05; done';
  const sessions = join(model.home, ".codex/sessions");
  execFileSync("sh", ["-c", wait, text, sessions], { cwd, timeout: 30_000 });
}

// On a busy machine, each of these happens by chance as Codex exits.
test.each([
  [
    "has an exit code",
    (bed) => {
      bed.add({ go: "" });
      blockUntilSaved(bed, '"exit_code":137');
    },
  ],
  [
    "Codex did not see end",
    (bed) => {
      blockUntilSaved(bed, '"type":"task_complete"');
      process.kill(Number(bed.read("codex.pid")), "SIGKILL");
    },
  ],
])("history has a command as ended if it outlived its turn, and %s", async (_, afterTurn) => {
  const command = "echo $PPID > codex.pid; until [ -e go ]; do sleep 0.05; done; exit 137";
  const bed = await testBed(wiring, [
    { tool: wiring.tools.backgroundShell(command) },
    { say: "Started." },
  ]);
  const chat = bed.session();
  const onMessage = ({ message }) => message.method === "turn/completed" && afterTurn(bed);
  await Promise.allSettled([chat.run("Start it.", { onMessage })]);
  const [{ events }] = await bed.agent.history(chat.id);
  expect(events.filter(({ type }) => type === "tool-result")).toMatchObject([
    { output: "The call was ended before it had finished." },
  ]);
});
