// A tiny orchestrator: runs each task as a job in one conversation, which survives a restart.
//   node main.ts AGENT_ID TASK...
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { getAdapter, renderTemplate } from "anyagent";

const [type = "claude", ...tasks] = process.argv.slice(2);
const adapter = getAdapter(type);
const sessionFile = ".agent-session.json";

for (const [number, task] of tasks.entries()) {
  const { sessionParams, ...record } = await adapter.execute({
    runId: `task-${number}`,
    prompt: renderTemplate("Do this, then say what you did in one line: {{task}}", { task }),
    config: { skipPermissions: true, timeoutSec: 600 },
    sessionParams: existsSync(sessionFile) ? JSON.parse(readFileSync(sessionFile, "utf8")) : null,
  });
  // It is null once the session is lost, so the next job starts a new one.
  writeFileSync(sessionFile, JSON.stringify(sessionParams));
  console.log(JSON.stringify(record));
  if (record.exitCode !== 0) process.exitCode = 1;
}
