import { create, detect } from "@anyagent/core";
import { expect, test } from "vitest";
import { fakeCli, scratch } from "../../core/test/fake-cli.js";
import { processAdapter } from "../src/index.js";

const agent = (command, ...args) => create(processAdapter({ command, args }));

test("the prompt goes to stdin, and stdout is the answer, byte for byte", async () => {
  const prompt = `-n é🌍\r\n{"type":"x"}\n${"x".repeat(1e6)}\n`;
  expect((await agent("cat").run(prompt)).text === prompt).toBe(true);
  expect((await create("process", { bin: "cat" }).run("hi")).text).toBe("hi");
});

test("no shell sees the arguments, and a relative command starts from cwd", async () => {
  const cwd = scratch();
  fakeCli("await out(process.argv[2])", cwd);
  expect((await agent("./fake", "$(id); *").run("hi", { cwd })).text).toBe("$(id); *");
});

test("output is streamed before the program ends", async () => {
  const run = agent("sh", "-c", "printf first; sleep 1000").run("hi");
  for await (const event of run) {
    expect(event).toEqual({ type: "text-delta", text: "first" });
    break;
  }
  run.abort();
  await expect(run).rejects.toMatchObject({ code: "Aborted", partial: { text: "first" } });
});

test("systemPrompt and schema are emulated, and the rest is refused", async () => {
  expect((await agent("cat").run("hi", { systemPrompt: "Be brief." })).text).toMatch(
    /Be brief.*hi/s,
  );
  expect((await agent("echo", "So: [1, 2]").run("hi", { schema: { type: "array" } })).json).toEqual(
    [1, 2],
  );
  await expect(agent("cat").run("hi", { readOnly: true })).rejects.toMatchObject({
    code: "UnsupportedCapability",
  });
});

test("a non-zero exit and a missing command fail", async () => {
  const failed = agent("sh", "-c", "echo why >&2; exit 3").run("hi");
  await expect(failed).rejects.toMatchObject({
    exitCode: 3,
    message: expect.stringContaining("why"),
  });
  await expect(agent("no-such-program").run("hi")).rejects.toMatchObject({
    reason: "not-installed",
  });
  await expect(agent(undefined).run("hi")).rejects.toThrow(/no executable was named/);
});

test("detect() never lists it", async () => {
  expect(await detect()).toEqual([]);
});
