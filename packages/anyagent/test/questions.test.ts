import { expect, onTestFinished, test, vi } from "vitest";
import { askOnTerminal } from "../src/cli/ask.js";
import { describeCall } from "../src/cli/event-lines.js";
import { Progress } from "../src/cli/progress.js";

vi.mock("@clack/prompts", () => ({ confirm: async () => true, isCancel: () => false }));

test.each([["restart"], [["restart", "now"]]])(
  "an MCP call with a field named command is shown whole: %j",
  async (command) => {
    const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => write.mockRestore());
    const input = { command, target: "production" };
    const call = { callId: "1", name: "mcp__ops__run", nativeName: "mcp__ops__run", input };
    const progress = new Progress(".");
    onTestFinished(() => progress.stop());
    expect(await askOnTerminal(progress, new AbortController()).onPermission(call)).toBe("allow");
    expect(write.mock.calls.join()).toContain("production");
    expect(describeCall(call, ".")).toContain("production");
  },
);
