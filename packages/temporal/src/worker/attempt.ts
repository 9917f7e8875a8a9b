import { lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { AnyAgentError, CodingAgent } from "@anyagent/core";
import { forOwnCheckout } from "@anyagent/core/internal";
import { type Snapshot, snapshot } from "@anyagent/workspace";
import type { FleetJob, FleetJobProgress, JobOutput } from "../job.js";
import type { Secrets } from "../secrets.js";
import { clone } from "./clone.js";

export interface AttemptOutput extends JobOutput {
  /** A variable whose secret may be in the patch, which is therefore left out. */
  leaked?: string;
}

interface Attempt {
  job: FleetJob;
  agent: CodingAgent;
  cwd: string;
  secrets: Secrets;
  signal: AbortSignal;
  /** Kept up to date, for the heartbeats. */
  progress: FleetJobProgress;
  /** Filled in step by step, so that a failure keeps what came before it. */
  output: AttemptOutput;
}

/** A binary patch is compressed, so a secret in it can be neither seen nor replaced. */
async function secretInBinary(patch: string, before: Snapshot, { cwd, secrets }: Attempt) {
  if (!patch.includes("\nGIT binary patch\n")) return undefined;
  for (const { path, ignored } of await before.changes()) {
    if (ignored) continue;
    const stats = await lstat(join(cwd, path)).catch(() => undefined);
    const variable = stats?.isFile() && secrets.findIn(await readFile(join(cwd, path)));
    if (variable) return variable;
  }
  return undefined;
}

async function runAgent({ job, agent, cwd, signal, progress, output }: Attempt): Promise<void> {
  progress.phase = "running";
  const sandbox = forOwnCheckout(job.options?.sandbox);
  const options = { ...job.options, ...(sandbox && { sandbox }), cwd, signal, keepEvents: false };
  const run = agent.run(job.prompt, options);
  try {
    for await (const event of run) {
      if (event.type === "usage") progress.usage = event.usage;
      if (event.type === "check-start") progress.phase = "checking";
      if (event.type === "check") progress.phase = "running";
      if (event.type !== "tool-call") continue;
      progress.toolCalls++;
      progress.lastTool = event.name;
    }
    const { text, json, usage } = await run;
    Object.assign(output, { text, json, usage });
  } catch (error) {
    Object.assign(output, (error as AnyAgentError).partial);
    throw error;
  }
}

/** Clones, runs the agent, and takes the patch whether the agent succeeded or not. */
export async function attemptJob(attempt: Attempt): Promise<void> {
  const { job, cwd, signal, progress, output } = attempt;
  output.commit = await clone(job, cwd, signal);
  if (job.options?.readOnly) {
    // A snapshot of a fresh clone reads every file, and here it would find no change.
    output.patch = "";
    return runAgent(attempt);
  }
  const before = await snapshot(cwd);
  const savePatch = async () => {
    progress.phase = "saving";
    const patch = await before.diff();
    output.leaked = await secretInBinary(patch, before, attempt);
    if (!output.leaked) output.patch = patch;
  };
  try {
    await runAgent(attempt).then(savePatch, async (error) => {
      // The agent's failure is the one to report.
      await savePatch().catch(() => {});
      throw error;
    });
  } finally {
    await before.close();
  }
}
