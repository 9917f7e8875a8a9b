import { register } from "@anyagent/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { inProcess } from "../../core/test/fake-cli.js";
import { repository } from "../../workspace/test/repository.js";
import { compareCommand } from "../src/cli/compare.js";

test("compare shows the whole of an entry's error", async () => {
  const { cwd } = repository({ a: "a" });
  register(() => inProcess([]).agent.adapter);
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => {
    vi.restoreAllMocks();
  });
  const setup = "seq 50; echo the lockfile is stale | tr a-z A-Z; exit 1";
  const args = ["--agent", "fake", "--cwd", cwd, "--setup", setup, "Go."];
  await expect(compareCommand().parseAsync(args, { from: "user" })).rejects.toThrow("No agent");
  expect(stderr.mock.calls.join()).toContain("THE LOCKFILE IS STALE");
});
