// Adds an SDK to the project in the current folder, with whichever agent its owner has.
//   node main.ts [AGENT_ID]
import { relative } from "node:path";
import { confirm, isCancel, select } from "@clack/prompts";
import { AnyAgentError, create, detect, type InstalledAgent } from "anyagent";
import { type Snapshot, snapshot } from "anyagent/workspace";
import { explain } from "./messages.ts";

const task =
  "Add the Acme analytics SDK to this project: create analytics.js, which exports track(event), " +
  "and call it once at start-up. Follow the project's own style.";

/** An agent's text could hold terminal control codes. */
const show = (text: string) => console.log(text.replace(/[^\P{Cc}\n]/gu, ""));

function quit(message: string): never {
  show(message);
  process.exit(1);
}

async function choose(wanted: string | undefined): Promise<InstalledAgent> {
  const installed = (await detect()).filter(({ id }) => wanted === undefined || id === wanted);
  const [first, second] = installed;
  if (!first) quit("No coding agent was found. Install one, such as Claude Code or Codex.");
  if (!second) return first;
  if (!process.stdin.isTTY) quit(`Name an agent: ${installed.map(({ id }) => id).join(", ")}`);
  const options = installed.map((agent) => ({ value: agent, label: agent.name }));
  const chosen = await select({ message: "Which agent should do the work?", options });
  return isCancel(chosen) ? quit("Stopped.") : chosen;
}

async function install(found: InstalledAgent): Promise<void> {
  const run = create(found).run(task);
  process.once("SIGINT", () => run.abort());
  for await (const event of run) {
    if (event.type === "tool-call" && event.name === "bash")
      show(`  running ${event.input.command}`);
    if (event.type === "file-change") show(`  ${event.kind} ${relative(".", event.path)}`);
    if (event.type === "warning") show(`  ${event.message}`);
  }
  show((await run).text);
}

async function isApproved(before: Snapshot): Promise<boolean> {
  show(await before.diff());
  for (const { kind, path, ignored } of await before.changes())
    if (ignored) show(`Also ${kind}, and not shown since it may hold secrets: ${path}`);
  return !process.stdin.isTTY || (await confirm({ message: "Keep these changes?" })) === true;
}

async function undo(before: Snapshot): Promise<void> {
  const replaced = await before.restore();
  await replaced.close();
  show("Your files are as they were.");
  // That includes anything that the user saved while the agent worked.
  if (replaced.keptAt) show(`What was undone is kept at ${replaced.keptAt}`);
}

const found = await choose(process.argv[2]);
try {
  const { auth } = await create(found).check();
  show(`Using ${found.name}, paid for by your ${auth.billing ?? "account"}.`);

  await using before = await snapshot(".");
  try {
    await install(found);
  } catch (error) {
    // Half an install is worse than none.
    await undo(before);
    throw error;
  }
  if (!(await isApproved(before))) await undo(before);
} catch (error) {
  if (!(error instanceof AnyAgentError)) throw error;
  quit(explain(error, found));
}
