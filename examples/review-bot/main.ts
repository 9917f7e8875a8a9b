// Reviews a diff in the project in the current folder, and changes nothing. Exits 1 on an error.
//   git diff main | node main.ts [AGENT_ID]
import { text } from "node:stream/consumers";
import { create, detect } from "anyagent";
import "anyagent/sandbox";
import { z } from "zod";

const Review = z.object({
  findings: z.array(
    z.object({
      file: z.string(),
      line: z.number().int().min(1),
      severity: z.enum(["error", "warning"]),
      message: z.string(),
    }),
  ),
});

const wanted = process.argv[2];
const found = (await detect()).find(
  ({ id, adapter: { capabilities } }) =>
    capabilities.sandbox && capabilities.trustProject && (wanted === undefined || id === wanted),
);
if (!found) throw new Error("No agent that can work on an untrusted project is installed.");

const { json } = await create(found).run(
  `Review this diff for bugs.\n\n${await text(process.stdin)}`,
  {
    systemPrompt: "Report only faults that you have confirmed by reading the code around them.",
    // The diff and the project may be a stranger's. The agent may run commands, but those can
    // change nothing, see none of this machine's secrets, and reach only the model.
    sandbox: { write: [] },
    // Nor does the project get to instruct or configure its own reviewer.
    trustProject: false,
    schema: Review,
  },
);

for (const { file, line, severity, message } of json.findings) {
  // A finding stays one line of text, whatever the model put in it.
  console.log(`- ${file}:${line} ${severity}: ${message}`.replace(/\p{Cc}+/gu, " "));
}
if (json.findings.some(({ severity }) => severity === "error")) process.exitCode = 1;
