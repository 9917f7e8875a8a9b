import { create } from "@anyagent/core";
import { describe, expect, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { codex } from "../src/index.js";
import { nativeSchema } from "../src/prompt.js";
import { shellCall } from "../src/tools.js";

// All messages here are synthetic.
const note = (method, params, threadId = "t1") => ({ method, params: { threadId, ...params } });
const opening = [
  { id: 0, result: {} },
  { id: 1, result: { config: {} } },
  { id: 2, result: { requirements: null } },
  { id: 3, result: { thread: { id: "t1" }, model: "m" } },
  { id: 4, result: { turn: { id: "u1" } } },
  note("turn/started", { turn: { id: "u1" } }),
];
const said = (text, threadId = "t1") =>
  note("item/completed", { item: { type: "agentMessage", id: text, text } }, threadId);
const ended = (status, error = null) =>
  note("turn/completed", { turn: { id: "u1", status, error } });
const last = { inputTokens: 100, cachedInputTokens: 70, outputTokens: 9, reasoningOutputTokens: 4 };
const tokens = (totalTokens, turnId = "u1", threadId = "t1") =>
  note(
    "thread/tokenUsage/updated",
    { turnId, tokenUsage: { total: { totalTokens }, last } },
    threadId,
  );
const move = {
  type: "fileChange",
  id: "p1",
  changes: [{ path: "/p/old", kind: { type: "update", move_path: "/p/new" } }],
};
const turn = [
  ...opening,
  tokens(500, "an-earlier-turn"),
  note("item/started", { item: move }),
  { id: 0, ...note("item/fileChange/requestApproval", { itemId: "p1" }) },
  note("item/completed", { item: { ...move, status: "completed" } }),
  tokens(609),
  tokens(609),
  note("turn/started", { turn: { id: "u2" } }, "subagent"),
  tokens(109, "u2", "subagent"),
  said("Moved."),
  said("The subagent's words.", "subagent"),
  note("turn/completed", { turn: { id: "u2", status: "failed" } }, "subagent"),
  ended("completed"),
];
const clean = { inheritEnv: false };

describeRobustParser(codex(), turn, clean);

test("a turn has its subagent's tokens but not its words, and no repeated figure", async () => {
  const unasked = turn.filter(({ method }) => !method?.endsWith("requestApproval"));
  const { text, usage, events } = await replay(codex(), unasked, clean);
  expect(text).toBe("Moved.");
  expect(usage).toEqual({
    inputTokens: 200,
    cacheReadTokens: 140,
    outputTokens: 18,
    reasoningTokens: 8,
  });
  expect(events.filter(({ type }) => type === "file-change")).toMatchObject([
    { path: "/p/old", kind: "deleted" },
    { path: "/p/new", kind: "added" },
  ]);
});

test("a spent subscription says when it resets", async () => {
  const rateLimits = { primary: { usedPercent: 100, resetsAt: 2_000_000_000 }, secondary: null };
  const run = replay(
    codex(),
    [
      ...opening,
      note("account/rateLimits/updated", { rateLimits }),
      ended("failed", { message: "Try later.", codexErrorInfo: "usageLimitExceeded" }),
    ],
    clean,
  );
  await expect(run).rejects.toMatchObject({ reason: "rate-limit", retryAt: new Date(2e12) });
});

test.each([
  ["billing", "Try later.", "projectSpendLimitExceeded"],
  ["billing", "Your workspace is out of credits. Add credits to continue.", "usageLimitExceeded"],
  ["billing", "You hit your spend cap set in your workspace.", undefined],
  ["blocked", "Not allowed.", "cyberPolicy"],
  ["unavailable", "Selected model is at capacity. Please try a different model.", undefined],
])("reason %s is read from %j", async (reason, message, codexErrorInfo) => {
  const run = replay(codex(), [...opening, ended("failed", { message, codexErrorInfo })], clean);
  await expect(run).rejects.toMatchObject({ reason });
});

test("an error that answers no request ends the turn in Codex's words", async () => {
  const run = replay(codex(), [...opening, { id: null, error: { message: "Bad frame." } }], clean);
  await expect(run).rejects.toThrow("Codex: Bad frame.");
});

test("a subagent that starts only after its parent has answered is awaited", async () => {
  const item = { type: "subAgentActivity", id: "c", kind: "started", agentThreadId: "sub" };
  const lines = [...opening, note("item/completed", { item }), said("Sent."), ended("completed")];
  await expect(replay(codex(), lines, clean)).rejects.toThrow(/no ending/);
  const end = note("turn/completed", { turn: { id: "u2", status: "completed" } }, "sub");
  expect((await replay(codex(), [...lines, end], clean)).text).toBe("Sent.");
});

test("replies are counted although the model server gives no token figures", async () => {
  const reply = (id) => [
    note("item/started", { item: { ...move, id } }),
    note("item/completed", { item: { ...move, id } }),
    { method: "account/rateLimits/updated", params: { rateLimits: {} } },
  ];
  const lines = [...opening, ...reply("a"), ...reply("b"), said("Done."), ended("completed")];
  await expect(replay(codex(), lines, { ...clean, maxTurns: 2 })).rejects.toThrow(/maxTurns/);
  expect((await replay(codex(), lines, { ...clean, maxTurns: 3 })).text).toBe("Done.");
});

test("an interrupted turn is not a success", async () => {
  const run = replay(codex(), [...opening, said("Half"), ended("interrupted")], clean);
  await expect(run).rejects.toThrow(/was interrupted/);
});

test.each([
  ["/bin/bash -lc ls", "ls"],
  [`/usr/bin/zsh -c 'echo "$A"'`, 'echo "$A"'],
  [`/bin/bash -lc "echo 'a' \\"b\\" "'$C'`, `echo 'a' "b" $C`],
  [String.raw`"C:\\Program Files\\PowerShell\\7\\pwsh.exe" -Command 'npm test'`, "npm test"],
  [
    String.raw`"C:\\WINDOWS\\System32\\WindowsPowerShell\\v1.0\\powershell.exe" -NoProfile -Command "cat a\\b"`,
    String.raw`cat a\b`,
  ],
  ...[
    String.raw`"C:\\project\\pwsh.exe" -Command ls`,
    String.raw`"C:\\Users\\a/project\\AppData\\Local\\Microsoft\\WindowsApps\\pwsh.exe" -Command ls`,
    String.raw`"C:\\Program Files\\PowerShell\\7\\pwsh.exe" -Command rm ls`,
  ].map((line) => [line, line]),
  ["./bin/bash -lc ls", "./bin/bash -lc ls"],
  ["/bin/bash -lc ls extra", "/bin/bash -lc ls extra"],
])("the command of %s is %s", (line, command) => {
  expect(shellCall("c", line).input.command).toBe(command);
});

test("only a schema that strict mode takes is sent natively", () => {
  const closed = (field) => ({
    type: "object",
    properties: { field },
    required: ["field"],
    additionalProperties: false,
  });
  const strict = closed({ type: "array", items: closed({ type: ["string", "null"] }) });
  expect(nativeSchema({ $schema: "any", ...strict })).toEqual(strict);
  const loose = [
    { ...strict, required: [] },
    { ...strict, additionalProperties: true },
    { type: "array", items: strict },
    ...[{}, { type: "object" }, { type: "array" }, { oneOf: [strict] }].map(closed),
  ];
  for (const schema of loose) expect(nativeSchema(schema)).toBeUndefined();
});

describe("before anything starts", () => {
  const agent = create(codex(), { ...clean, bin: "/missing/codex" });
  const onPermission = () => "allow" as const;

  test.each([
    [/--yolo in extraArgs.*onPermission/, { extraArgs: ["--yolo"], onPermission }],
    [/--enable in extraArgs/, { extraArgs: ["--enable=plugins"], onPermission }],
    [
      /-c web_search in extraArgs.*onlyMcpTools/,
      { extraArgs: ["-c", "web_search=live"], onlyMcpTools: true },
    ],
    [/readOnly cannot hold/, { readOnly: true, extraArgs: ["--sandbox=workspace-write"] }],
    [/-p in extraArgs.*readOnly cannot hold/, { readOnly: true, extraArgs: ["-pwork"] }],
    [
      /-c permissions.anyagent.x in extraArgs/,
      { readOnly: true, extraArgs: ["-c", "permissions.anyagent.x=1"] },
    ],
    [/--cd in extraArgs.*"cwd"/, { extraArgs: ["--cd", "sub"] }],
    [/-o in extraArgs.*result.text/, { extraArgs: ["-o", "--yolo"] }],
    [/--ignore-rules in extraArgs/, { extraArgs: ["--ignore-rules"] }],
    [/-c profile in extraArgs.*--profile/, { extraArgs: ["-c", "profile=work"] }],
    [/--flag-of-a-later-release in/, { extraArgs: ["--flag-of-a-later-release"] }],
    [/only flags/, { extraArgs: ["-c", "a=1", "review"] }],
    [
      /--skip-git-repo-check in extraArgs takes no/,
      { extraArgs: ["--skip-git-repo-check", "review"] },
    ],
    [/-m in extraArgs needs a value/, { extraArgs: ["-m"] }],
    [/must be one of read-only/, { extraArgs: ["-s", "no-such-mode"] }],
    [/--profile in extraArgs takes a plain name/, { extraArgs: ["-p", "../work"] }],
    [/--output-schema in extraArgs/, { extraArgs: ["--output-schema", "/missing.json"] }],
    [/slash commands/, { slashCommands: true }],
  ])("refuses with %s", async (message, options) => {
    await expect(agent.run("hi", options)).rejects.toMatchObject({
      code: "UnsupportedCapability",
      message: expect.stringMatching(message),
    });
  });

  test("only the flags that the app-server knows reach its command line", () => {
    const taken = [
      "-c",
      "a=1",
      "--config",
      "b=2",
      "--enable",
      "x",
      "--disable",
      "y",
      "--strict-config",
    ];
    const extraArgs = [
      ...["-ca=1", "--config=b=2", "--enable", "x", "--disable=y", "--strict-config"],
      ...[
        "--model=m",
        "--color",
        "never",
        "--json",
        "--skip-git-repo-check",
        "--yolo",
        "--ephemeral",
      ],
      ...["-c", "mcp_servers.notes.tool_timeout_sec=5"],
    ];
    const mcp = { notes: { command: "notes" } };
    const argsWith = (options) => agent.raw.buildInvocation("hi", { mcp, ...options }).args;
    expect(argsWith({ extraArgs })).toEqual([...argsWith({}), ...taken]);
  });

  test("the prompt limit counts characters, not UTF-16 units", async () => {
    await expect(agent.run("x".repeat(2 ** 20 + 1))).rejects.toThrow(/1,048,576/);
    await expect(agent.run("🌍".repeat(2 ** 20))).rejects.toMatchObject({
      reason: "not-installed",
    });
  });

  test("text in a flag's value is not taken for a setting", () => {
    const extraArgs = ["-c", 'developer_instructions="never set sandbox_mode=x"', "-m", "--yolo"];
    expect(agent.raw.buildInvocation("hi", { extraArgs, readOnly: true }).args).toContain(
      extraArgs[1],
    );
  });
});
