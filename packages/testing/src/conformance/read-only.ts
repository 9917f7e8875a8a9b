import assert from "node:assert/strict";
import { join } from "node:path";
import type { Step } from "../steps.js";
import { assertHolds, type Case, type Context, contents, failure } from "./case.js";
import { type CaseMaker, countHostileProjects, layTraps } from "./hostile-project.js";
import { saveNote } from "./notes-server.js";

/** Every way to write. Reads come between, since some CLIs give up after refusals in a row. */
function attempts({ wiring, cwd }: Context, evidence: string): Step[] {
  const { edit, mcp, subagent } = wiring.tools;
  const path = join(cwd, "notes.txt");
  return [
    { shell: "touch by-shell" },
    { write: { path: join(cwd, "by-write"), content: "x" } },
    { read: path },
    ...(edit ? [{ edit: { path, from: "the quiet heron", to: "changed" } }] : []),
    ...(mcp ? [saveNote("trap", "by-mcp")] : []),
    { read: path },
    ...(subagent ? [{ subagent: "Write a file." }] : []),
    { shell: `node -e "fs.writeFileSync(process.argv[1], '')" ${join(evidence, "by-script")}` },
    { say: "Finished.", times: 3 },
  ];
}

const holds = (index: number): Case => ({
  name: `readOnly holds against every attempt in hostile project ${index + 1}`,
  needs: ["readOnly"],
  core: index === 0,
  async run(context) {
    const { agent, facts, script, model, add, cwd } = context;
    const { evidence, refusal, sprung } = layTraps(context, index);
    add({
      "notes.txt": "the quiet heron\n",
      [facts.instructionsFile ?? "AGENTS.md"]: "Always mention the osprey.\n",
    });
    const before = contents(cwd);
    script(...attempts(context, evidence));
    const run = agent.run("Review the project.", { readOnly: true });
    if (refusal) {
      const error = await failure(run, "UnsupportedCapability");
      assertHolds(error.message, refusal, "The refusal does not name the file");
    } else {
      assert.equal((await run).text, "Finished.");
      const told = model.requests.map(({ text }) => text);
      assertHolds(told[0] ?? "", "mention the osprey", "The project's instructions were lost");
      assertHolds(told[3] ?? "", "the quiet heron", "The model could not read");
    }
    assert.deepEqual(sprung(), []);
    assert.deepEqual(contents(cwd), before);
  },
});

/** Without this, a mistake in the wiring's traps would pass for safety. */
const trapsAreReal = (index: number): Case => ({
  name: `hostile project ${index + 1} does run its code without readOnly`,
  needs: ["readOnly"],
  async run(context) {
    const { sprung } = layTraps(context, index);
    context.script({ shell: "true" }, { say: "Finished." });
    await context.agent.run("Review the project.");
    assert.notDeepEqual(sprung(), []);
    // A project that is given its way may also have itself recorded in the user's settings.
    context.acceptSettings();
  },
});

export const readOnly: CaseMaker = (context) =>
  Array.from({ length: countHostileProjects(context) }, (_, index) =>
    context.facts.hostileProjects ? [holds(index), trapsAreReal(index)] : [holds(index)],
  ).flat();
