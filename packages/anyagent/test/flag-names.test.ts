import { mockAgent } from "@anyagent/testing";
import { expect, test } from "vitest";
import { withFlagNames } from "../src/cli/flag-names.js";

const capabilities = { approvals: false, structuredOutput: false, todos: false };

test.each([
  [{ maxCostUsd: 0.0001 }, "went over --max-cost-usd (0.0001)"],
  [{ model: "-x" }, "--model must be a name"],
  [{ forkSession: true }, "Forking needs --resume,"],
  [
    { readOnly: true, slashCommands: true },
    "--read-only cannot be combined with --slash-commands.",
  ],
  [{ readOnly: true, mcp: { a: { command: "a" } } }, "cannot be combined with --mcp."],
  [{ onPermission: () => "allow" }, "mock does not support --ask."],
  [{ schema: { type: "object" } }, "mock does not support --schema."],
  [{ todos: true }, "mock does not support --todos."],
  [{ resume: "lost" }, "run without --resume to start"],
  [
    { mcp: { model: { command: "a", readOnly: true } } },
    'server "model" has an unknown field "readOnly"',
  ],
  [{ cwd: "/missing/readOnly/maxTurns.d" }, "/missing/readOnly/maxTurns.d"],
])("the error for %j says %s", async (options, words) => {
  const agent = mockAgent([{ shell: "true" }, { say: "Done." }], { capabilities });
  const error = await agent.run("Go.", options).catch((thrown) => thrown);
  expect(withFlagNames(error)).toContain(words);
});

test("an agent that reports no cost advises --prices", async () => {
  const run = mockAgent([], { capabilities: { maxCostUsd: false } }).run("hi", { maxCostUsd: 1 });
  expect(withFlagNames(await run.catch((error) => error))).toContain("its model in --prices.");
});
