import { join } from "node:path";
import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { wiring as codex } from "@anyagent/adapter-codex/testing";
import { describe, expect, test } from "vitest";
import { inRepository } from "../../../test/program.js";
import { lacksSandbox } from "../../../test/real-cli.js";
import { addFiles } from "../../testing/src/files.js";
import { patience, setUp } from "./command.js";

describe("run", () => {
  test.each([
    ["Claude Code", claude],
    ["Codex", codex],
  ])(
    "%s: progress on stderr, the answer alone on stdout, and no control code",
    async (name, wiring) => {
      const { anyagent, model, cwd } = await setUp([], wiring);
      model.script([
        { say: "Now\x1b]0;title\x07 writing.", write: { path: join(cwd, "a.txt"), content: "a" } },
        { say: "\x1b[2J# All\u009b \b**done**.\r" },
      ]);
      const { stdout, stderr, exitCode } = await anyagent(["run"], {
        input: Buffer.from("\uFEFFFrom stdin.\r\n", wiring === claude ? "utf16le" : "utf8"),
      });
      expect([stdout, exitCode]).toEqual(["# All **done**.\n", 0]);
      expect(stderr).toMatch(
        new RegExp(
          `${name} runs this, billed.*Now writing.*added a.txt.*\\d s · 1 file changed`,
          "s",
        ),
      );
      expect(stderr).not.toMatch(/[^\P{Cc}\n]/u);
      expect(model.requests[0].text).toContain("From stdin.");
    },
  );

  test("a pipe is added to the prompt, a silent one is left out, and a flood is refused", async () => {
    const { anyagent, model } = await setUp([{ say: "Done.", times: 2 }]);
    await anyagent(["run", "Review this:"], { input: "\uFEFF-old\n+new\n" });
    expect(model.requests[0].text).toContain("Review this:\n\n-old\n+new");

    const silent = await anyagent(["run", "Go on."], { input: null });
    expect(silent).toMatchObject({ stdout: "Done.\n", exitCode: 0 });
    expect(silent.stderr).toContain("Nothing came on stdin for 3 s");

    const flood = await anyagent(["run", "Read:"], { input: "x".repeat(17 * 2 ** 20) });
    expect([flood.exitCode, model.requests.length]).toEqual([2, 2]);
    expect(flood.stderr).toContain("limit of 16,777,216 characters");

    const latin = await anyagent(["run"], { input: Buffer.from("café", "latin1") });
    expect([latin.exitCode, model.requests.length]).toEqual([2, 2]);
    expect(latin.stderr).toContain("stdin is not UTF-8");
  });

  test("withdrawn text is not printed, and a new reason has its exit code and advice", async () => {
    const { anyagent } = await setUp([
      { say: "A dead fragment", stop: "drop" },
      { say: "Looking.", shell: "true" },
      { say: "Whole." },
      { fail: "billing" },
    ]);
    const { stdout, stderr } = await anyagent(["run", "hi"]);
    expect(stdout).toBe("Whole.\n");
    expect(stderr).toMatch(/^Looking\.$/m);
    const broke = await anyagent(["run", "hi"]);
    expect(broke).toMatchObject({ exitCode: 13, stderr: expect.stringContaining("Add credit") });
  });

  test("--json gives one event a line, and ends with the result or the error", async () => {
    const { anyagent } = await setUp([{ say: "a\u009bb" }, { fail: 401 }]);
    const last = ({ stdout }) =>
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
        .at(-1);
    const good = await anyagent(["run", "--json", "hi"]);
    expect(last(good)).toMatchObject({ type: "done", result: { text: "a\u009bb" } });
    expect(good.stdout).not.toContain("\u009b");
    const bad = await anyagent(["run", "--json", "hi"]);
    expect([last(bad).error.reason, bad.exitCode]).toEqual(["auth", 6]);
  });

  test("flags reach the run, and files saved on Windows work", async () => {
    const steps = [
      { tool: { server: "notes", name: "save", input: { note: "x" } } },
      { shell: "echo $PAIR > env" },
      { json: { n: 1 } },
      { say: "Done." },
    ];
    const { anyagent, model, add, read, cwd } = await setUp(steps);
    const onWindows = (value) => `\uFEFF${JSON.stringify(value, null, 2).replaceAll("\n", "\r\n")}`;
    const args = [inRepository("packages/testing/assets/mcp-server.mjs"), cwd];
    add({
      "schema.json": onWindows({ type: "object", required: ["n"] }),
      "mcp.json": onWindows({
        mcpServers: { notes: { type: "stdio", command: `\${RUNTIME:-node}`, args } },
      }),
      "notes.txt": "the attached tern",
    });
    const flags =
      "--schema schema.json --mcp mcp.json --attach notes.txt -m claude-haiku-4-5 --env PAIR=a=b --system-prompt Terse.";
    const { stdout } = await anyagent(["run", ...flags.split(" "), "Count", "-"], {
      input: "piped text",
    });
    expect(JSON.parse(stdout)).toEqual({ n: 1 });
    expect([read("note-x"), read("env"), model.requests[0].model]).toEqual([
      "",
      "a=b\n",
      "claude-haiku-4-5",
    ]);
    for (const text of ["the attached tern", "Terse.", "Count\n\npiped text"])
      expect(model.requests[0].text).toContain(text);
  });

  test.each([
    [["--nope", "hi"], 2, "unknown option"],
    [[], 2, "prompt is empty"],
    [["--agent", "nobody", "hi"], 2, "Known agents:"],
    [["--schema", "missing.json", "hi"], 2, "missing.json cannot be read"],
    [["--mcp", "broken.json", "hi"], 2, "not valid JSON"],
    [["--ask", "hi"], 2, "needs a terminal"],
    [["--effort", "boundless", "hi"], 3, 'accept --effort "boundless" (accepts: low'],
    [["--max-cost-usd", "0", "hi"], 2, "✗ --max-cost-usd must be a number above 0"],
    [["--timeout", "soon", "hi"], 2, "such as 90s"],
    [["--continue", "--resume", "a", "hi"], 2, "cannot be used with option '--resume"],
    [["--continue", "hi"], 8, "Leave out --continue"],
    [["--agent", "claude,codex", "--continue", "hi"], 3, "give --agent one id"],
    [["--agent", "codex", "hi"], 5, "npm install -g @openai/codex"],
    [["--resume", "00000000-0000-4000-8000-000000000000", "hi"], 8, "Check the id"],
  ])("%j exits %i", async (args, code, message) => {
    const { anyagent, add } = await setUp([]);
    add({ "broken.json": '{"token": hush}' });
    const { stdout, stderr, exitCode } = await anyagent(["run", ...args]);
    expect({ stdout, stderr, exitCode }).toEqual({
      stdout: "",
      stderr: expect.stringContaining(message),
      exitCode: code,
    });
    expect(stderr).not.toContain("hush");
  });

  test.each([
    ["Claude Code", claude],
    ["Codex", codex],
  ])("%s: --continue takes up the session that `sessions` lists first", async (_name, wiring) => {
    const { anyagent, model, folder } = await setUp([{ say: "Noted.", times: 3 }], wiring);
    await anyagent(["run", "The tern."]);
    await anyagent(["run", "The **ibis**."]);
    const { stdout } = await anyagent(["sessions"]);
    expect(stdout).toMatch(/^Id +Updated +Title\n.*ibis.*\n.*tern\.\n$/);
    const { stderr } = await anyagent(["run", "--continue", "Which bird?"]);
    expect(stdout.split("\n")[1]).toContain(/session (\S+)/.exec(stderr)[1]);
    expect(model.requests[2].text).toContain("ibis");
    expect(model.requests[2].text).not.toContain("The tern.");
    const elsewhere = await anyagent(["sessions", "--json", "--cwd", folder("other")]);
    expect(JSON.parse(elsewhere.stdout)).toEqual([]);
  });

  test("--timeout stops the agent, as a limit", async () => {
    const { anyagent, processes } = await setUp([{ hang: true }]);
    const { stdout, stderr, exitCode } = await anyagent(["run", "--timeout", "1.5", "Wait."]);
    expect([stdout, exitCode, processes()]).toEqual(["", 10, []]);
    expect(stderr).toContain("did not finish within --timeout (1.5 s)");
  });

  test("--verbose shows the process and its messages, without the key that is sent", async () => {
    const { anyagent } = await setUp([{ say: "Done." }], codex);
    const env = { CODEX_API_KEY: "plover-9f8e7d6c" };
    const { stdout, stderr } = await anyagent(["run", "--verbose", "Go."], { env });
    expect(stdout).toBe("Done.\n");
    expect(stderr).toMatch(
      /\] spawn \S+ app-server .*\] sent .*"apiKey":"\[redacted\]".*\] exit /s,
    );
    expect(stderr).not.toContain("plover");
  });

  test("--ask shows a diff and asks a question, and a terminal gets rendered Markdown", async () => {
    const { onTerminal, model, read, cwd } = await setUp([]);
    model.script([
      { question: "Which bird?", options: ["Crane", "Heron"] },
      { write: { path: join(cwd, "a.txt"), content: "one\x1b[2J\n" } },
      { say: "It is **done**." },
    ]);
    const run = onTerminal(["run", "--ask", "Work."]);
    for (const [shown, keys] of [
      ["Something else", "\x1b[A\r"],
      ["Your answer:", "A pelican\r"],
      ["Allow this write call?", "y"],
    ]) {
      await expect.poll(() => run.seen.stdout, patience).toContain(shown);
      run.child.stdin.write(keys);
    }
    const { stdout } = await run;
    expect(stdout).toContain("\x1b[32m+one\\u001b[2J\x1b[39m");
    expect(stdout).toContain("It is \x1b[1mdone\x1b[22m.");
    expect([model.requests[1].text, read("a.txt")]).toEqual([
      expect.stringContaining("A pelican"),
      "one\x1b[2J\n",
    ]);
  });

  test("Ctrl+C aborts, and leaves no process", async () => {
    const { onTerminal, read, processes } = await setUp([{ shell: "touch started; sleep 200" }]);
    const run = onTerminal(["run", "Wait."]);
    await expect.poll(() => read("started"), patience).toBe("");
    run.child.stdin.write("\x03");
    expect((await run).exitCode).toBe(130);
    expect(processes()).toEqual([]);
  });

  test("with several agents it lists them, or asks on a terminal", async () => {
    const { anyagent, onTerminal } = await setUp([{ say: "From Codex." }], codex, claude);
    const listed = await anyagent(["run", "hi"]);
    expect([listed.exitCode, listed.stderr]).toEqual([
      2,
      expect.stringMatching(/--agent claude-code.*--agent codex/s),
    ]);
    const run = onTerminal(["run", "hi"]);
    await expect.poll(() => run.seen.stdout, patience).toContain("Which agent");
    run.child.stdin.write("\x1b[B\r");
    expect((await run).stdout).toContain("From Codex.");
  });

  test("--agent a,b falls back, to that agent's own model", async () => {
    const { anyagent, model } = await setUp([{ say: "From Codex." }], codex, claude);
    const { stdout, stderr } = await anyagent(
      ["run", "--agent", "claude:opus,codex:team/gpt:8b", "hi"],
      {
        env: {
          ANTHROPIC_BASE_URL: model.url,
          CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        },
      },
    );
    expect([stdout, stderr]).toEqual([
      "From Codex.\n",
      expect.stringContaining("Trying Codex instead"),
    ]);
    expect(model.requests.at(-1).model).toBe("team/gpt:8b");
  });

  test("--ask lets a person allow one call and deny another", async () => {
    const { onTerminal, read } = await setUp([
      { shell: "touch allowed" },
      { shell: "touch denied" },
      { say: "Done." },
    ]);
    const run = onTerminal(["run", "--ask", "Work."]);
    for (const [file, key] of [
      ["allowed", "y"],
      ["denied", "n"],
    ]) {
      await expect
        .poll(() => run.seen.stdout, patience)
        .toMatch(new RegExp(`\\[1mtouch ${file}.*Allow this bash`, "s"));
      run.child.stdin.write(key);
    }
    expect((await run).stdout).toContain("1 denied");
    expect([read("allowed"), read("denied")]).toEqual(["", undefined]);
  });
});

test.each([
  ["run --json --timeout 2minutes hi", 2, "such as 90s"],
  ["run --timeout 2minutes --json hi", 2, "such as 90s"],
  ["rnu --json", 2, "unknown command"],
  ["list --nope --json", 2, "unknown option"],
  ["kept clear --json", 2, "Name the ids"],
  ["sessions --json --limit 1 --limit 2", 2, "only once"],
  ["models --json -a codex:gpt", 5, "npm install"],
  ["doctor --json -a codex:", 2, "needs a model"],
  ["compare --json hi", 2, "required option"],
  ["compare --json -a claude --model opus -a claude -m sonnet hi", 2, "only once"],
  ["compare --json -a claude,codex --model sonnet hi", 2, "--agent claude-code:sonnet"],
  ["run --json -a claude,codex --model sonnet hi", 2, "--agent claude-code:sonnet"],
  ["run --json -a claude:opus --model sonnet hi", 2, "which agent --model is for"],
  ["run --json -a claude -a codex hi", 2, "only once"],
  ["kept clear --all --all --json", 2, "only once"],
  ["run --json -a claude: hi", 2, "needs a model"],
])("%s exits %i, with an error line", async (args, code, message) => {
  const { anyagent } = await setUp([]);
  const { stdout, exitCode } = await anyagent(args.split(" "));
  expect([stdout.split("\n").length, exitCode]).toEqual([2, code]);
  expect(JSON.parse(stdout)).toMatchObject({
    type: "error",
    error: { message: expect.stringContaining(message) },
  });
});

test("a --json that is a value or a part of the prompt asks for no error line", async () => {
  const { anyagent } = await setUp([]);
  const failed = await anyagent("run -a nobody --extra-arg --json -- --json".split(" "));
  expect(failed).toMatchObject({ stdout: "", exitCode: 2 });
});

test("list, models and doctor", async () => {
  const { anyagent, model } = await setUp([]);
  expect((await anyagent(["list"])).stdout).toMatch(/^claude-code +Claude Code +\/.*claude\n$/);
  expect((await anyagent(["models"])).stdout).toMatch(/^haiku /m);
  const healthy = await anyagent(["doctor"]);
  expect(healthy.stdout).toMatch(
    /version +2\.1\..*signed in.*who pays +your API key.*To install Codex, run `npm install -g @openai\/codex`\./s,
  );
  expect(healthy.stdout).toContain(
    lacksSandbox ? "✗ The sandbox cannot start" : "✓ The sandbox can start.",
  );
  const signedOut = await anyagent(["doctor"], { env: { ANTHROPIC_API_KEY: undefined } });
  expect(signedOut.stdout).toMatch(/fix +To sign in, run `claude auth login`\.\n/);
  expect([healthy.exitCode, signedOut.exitCode, model.requests.length]).toEqual([0, 6, 0]);

  addFiles(model.home, { ".claude/settings.json": "{ oops" });
  const broken = await anyagent(["doctor"], { env: { ANTHROPIC_API_KEY: undefined } });
  expect(broken.stdout).toMatch(/problem +Cannot read .*settings\.json: it is not valid JSON/);
  expect((await anyagent(["list"])).exitCode).toBe(0);
});
