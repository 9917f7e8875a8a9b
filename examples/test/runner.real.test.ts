import { wiring } from "@anyagent/adapter-claude-code/testing";
import { expect, test } from "vitest";
import { environmentWith, runProgram } from "../../test/program.js";
import { testBed } from "../../test/real-cli.js";

// Claude Code's variables also lead the `anthropic` provider to the scripted model.
test.each([
  { args: ["claude-code"], server: "runner" },
  { args: ["anthropic", "some-model"], server: undefined },
])("the shop assistant checks the stock and remembers, on $args", async ({ args, server }) => {
  const check = { tool: { server, name: "stock", input: { item: "kettle" } } };
  const bed = await testBed(wiring, [check, { say: "We have three." }, { say: "Goodbye." }]);
  const { stdout, stderr } = await runProgram("examples/runner/main.ts", args, {
    cwd: bed.cwd,
    env: environmentWith(bed, wiring),
    input: "Any kettles?\nThanks.\n",
  });
  expect(stderr).toBe('[stock {"item":"kettle"}]\n');
  expect(stdout).toBe("We have three.\nGoodbye.\n");
  expect(bed.model.requests[2].text).toMatch(/Any kettles.*3 in stock.*Thanks/s);
});
