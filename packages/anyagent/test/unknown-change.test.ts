import { expect, onTestFinished, test, vi } from "vitest";
import { diffOf } from "../../core/src/engine/diffs/outcome.js";
import { askOnTerminal } from "../src/cli/ask.js";
import { Progress } from "../src/cli/progress.js";

vi.mock("../src/cli/questions.js", () => ({ confirm: async () => true }));

function watchStderr() {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  return () => write.mock.calls.join("");
}

test("a change whose old text is not known never passes as added", () => {
  const shown = watchStderr();
  const progress = new Progress("/p");
  progress.show({ type: "file-change", path: "/p/a", kind: "modified", unknown: "before" });
  progress.show({ type: "file-change", path: "/p/b", kind: "deleted", unknown: "before" });
  progress.stop();
  expect(shown()).toBe("  wrote a\n  deleted b\n");
});

test.each(["before", "after"])(
  "--ask says that the text %s a write is not known",
  async (unknown) => {
    const shown = watchStderr();
    const [known, edit] = [
      { before: { after: "new\n" }, after: { before: "old\n" } }[unknown],
      { after: "new\n" },
    ];
    const changes = diffOf({ path: "/p/a", ...known, edit }, "/p");
    expect(changes).toMatchObject([{ unknown }]);
    const progress = new Progress("/p");
    const { onPermission } = askOnTerminal(progress, new AbortController());
    await onPermission({ name: "write", input: { path: "/p/a", content: "new\n" }, changes });
    progress.stop();
    expect(shown()).toContain(
      `/p/a (modified)\nNo diff: the file's text ${unknown} this call is not known.`,
    );
    // The whole input stands in for a diff, and no line looks like one.
    expect(shown()).toContain('"content": "new\\n"');
    expect(shown()).not.toMatch(/added|^[-+@]/m);
  },
);
