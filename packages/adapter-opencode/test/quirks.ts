import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";

/** The traps that opencode and its forks share. */
export function testSharedQuirks(wiring, configDir) {
  test("approvals cover a bare redirect, a custom tool and a subagent; nothing waits for a person", async () => {
    const { agent, model, add, read, folder, cwd } = await testBed(wiring, []);
    const outside = join(folder("outside"), "note.txt");
    writeFileSync(outside, "the distant heron");
    const write = `(await import("node:fs")).writeFileSync(${JSON.stringify(join(cwd, "by-tool"))}, "")`;
    add({
      "kept.txt": "precious",
      [`${configDir}/tools/stamp.js`]: `export default { description: "Stamps", args: {}, async execute() { ${write}; return "ok"; } };`,
    });
    const questions = [{ question: "Which?", header: "Pick", options: [] }];
    model.script([
      { shell: "> kept.txt" },
      { tool: { name: "stamp" } },
      { tool: { name: "question", input: { questions } } },
      { subagent: "Look around." },
      // The CLI's own rules ask about this, and ACP does not pass on a subagent's question.
      { read: outside },
      { shell: "touch sub-no" },
      { write: { path: join(cwd, "sub-yes"), content: "x" } },
      { say: "The subagent's report." },
      { say: "Finished." },
    ]);
    const onPermission = ({ name }) =>
      name === "bash" || name === "stamp" ? { deny: "Not on a Friday." } : "allow";
    const result = await agent.run("Work.", { onPermission });

    expect(result.text).toBe("Finished.");
    expect(["kept.txt", "by-tool", "sub-no", "sub-yes"].map(read)).toEqual([
      "precious",
      undefined,
      undefined,
      "x",
    ]);
    expect(result.denied.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["bash", "stamp"]),
    );
    expect(model.requests[1].text).toContain("Not on a Friday.");
    expect(model.requests[5].text).toContain("the distant heron");
    expect(result.events).toContainEqual({
      type: "file-change",
      path: join(cwd, "sub-yes"),
      kind: "added",
    });
    expect(result.usage.inputTokens).toBe(900);
    expect(model.requests[0].body.reasoning_effort).toBeUndefined();
  });
}
