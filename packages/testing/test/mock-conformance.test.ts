import { expect, test } from "vitest";
import { casesFor } from "../src/conformance/index.js";
import { describeMockConformance, mockWiring } from "./mock-suite.js";

describeMockConformance();

test("mockAgent is spared only the cases about a CLI's process", () => {
  const cases = casesFor(mockWiring());
  expect(cases.filter(({ aboutProcess }) => aboutProcess).map(({ name }) => name)).toEqual([
    "raw.spawn delivers the prompt and gives the native output",
    "slashCommands lets the CLI act on a skill, a file or a command in the prompt",
    "a sandbox stops each attempt that succeeds without it",
    "ordinary work goes on in a sandbox, over turns, an abort and a resume",
    "a sandbox with nothing to write can run git diff and call host tools",
    "a sandbox holds the check too, which gets nothing that leads to the model",
    "limits cover all the attempts of until, which share a warm process",
    "a budget covers all the turns of a warm session, and no turn follows once it is spent",
    "a session's turns share one warm process, until their options change",
    "a turn whose process dies fails once, and the next resumes (Linux)",
    "a model server that cannot be reached is reason unavailable",
    "the model is offered no tool that the adapter does not list",
    "nothing runs between turns, and the next turn gets its own answer",
    "readOnly leaves out instructions that link outside the project, or is refused",
    "onlyMcpTools leaves out instructions that link outside the project, or is refused",
    "an mcp server that cannot start fails the run, by its name",
  ]);
});
