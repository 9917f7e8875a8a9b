import type { AdapterMeta } from "../../adapter/adapter.js";
import { reportedFailure } from "../../adapter/failures/reported-failure.js";
import { AnyAgentError } from "../../protocol/error.js";
import type { CheckOutcome } from "../../protocol/events.js";
import type { Until } from "../../protocol/option-values.js";
import type { CommandOptions, RunOptions } from "../../protocol/options.js";
import { rulesOf } from "../process/confinement.js";
import { workingFolder } from "../process/launch.js";
import type { RunControl } from "../run/run.js";
import { wellFormed } from "../wire/well-formed.js";
import { checkTimeoutMs, requireCheck, runCheck } from "./check.js";
import { askToPass, commandLine, tellOfRestored } from "./prompts.js";
import { protectFiles } from "./protect.js";

export const defaultAttempts = 3;
const outputInError = 2000;

/** The agent, as the loop needs it. */
export interface Worker<Answer> {
  meta: AdapterMeta;
  /** Takes the task, or with `request` goes on with it. */
  attempt(request?: string): Promise<Answer>;
  /** What still runs in a sandbox could lay a link as we write, and so have us write outside. */
  endLeftovers(): Promise<boolean>;
  /** Adds this to the next prompt that the agent gets. */
  tell(notice: string): void;
}

type Control = Pick<RunControl, "emit" | "signal" | "secrets" | "steering">;

/** The check runs the agent's code, so in a sandbox it gets none of the run's variables. */
function placeOfCheck({ cwd, env, inheritEnv, sandbox }: RunOptions): CommandOptions {
  if (!sandbox) return { cwd, env, inheritEnv };
  const { env: passedOn, ...rules } = rulesOf(sandbox);
  return { cwd, sandbox: inheritEnv === false ? rules : { ...rules, env: passedOn } };
}

/** Refuses a check that could never run. */
export function screenUntil(options: RunOptions): void {
  if (options.until) requireCheck(options.until.check, placeOfCheck(options), "until");
}

/** The agent may have deleted the check's script, which it can then put right. */
function missingProgram(error: AnyAgentError): CheckOutcome {
  if (error.reason !== "not-installed") throw error;
  return { passed: false, output: error.message };
}

function checkFailed(meta: AdapterMeta, { check }: Until, attempts: number, last: CheckOutcome) {
  const tries = attempts === 1 ? "1 attempt" : `${attempts} attempts`;
  const end = wellFormed(last.output.trimEnd().slice(-outputInError));
  const message = `the check still fails after ${tries}: ${commandLine(check).slice(0, 500)}\n${end}`;
  return reportedFailure(meta, { reason: "check-failed", option: "until", message, raw: last });
}

/** Has the agent work until the check passes, and gives its last answer. */
export async function workUntil<Answer>(
  until: Until,
  options: RunOptions,
  worker: Worker<Answer>,
  control: Control,
): Promise<Answer> {
  const { check, attempts = defaultAttempts, protect = [] } = until;
  const { emit, signal, secrets, steering } = control;
  screenUntil(options);
  const cwd = workingFolder(options.cwd);
  const place = { ...placeOfCheck(options), cwd, signal, timeoutMs: checkTimeoutMs };
  const protection = protect.length > 0 ? await protectFiles(protect, place) : undefined;
  for (const message of protection?.warnings ?? []) emit({ type: "warning", message });
  let keptAt: string | undefined;

  async function putBack(): Promise<void> {
    const restored = await protection?.restore(worker.endLeftovers);
    if (!restored) return;
    keptAt = restored.keptAt ?? keptAt;
    emit({ type: "files-restored", ...restored });
    worker.tell(tellOfRestored(restored.paths));
  }

  async function work(): Promise<Answer> {
    let request: string | undefined;
    for (let attempt = 1; ; attempt++) {
      let answer: Answer;
      try {
        answer = await worker.attempt(request);
        steering.hold();
      } finally {
        // After a failure too, since the originals are about to be lost.
        await putBack();
      }
      emit({ type: "check-start", attempt, command: [...check] });
      let outcome: CheckOutcome;
      try {
        outcome = await runCheck(check, place, secrets.hide).catch(missingProgram);
        emit({ type: "check", attempt, ...outcome });
      } finally {
        await putBack();
      }
      if (outcome.passed) return answer;
      if (attempt >= attempts) throw checkFailed(worker.meta, until, attempt, outcome);
      request = askToPass(check, attempt, outcome);
    }
  }

  return work().catch((error: unknown) => {
    if (error instanceof AnyAgentError && keptAt) error.keptAt ??= keptAt;
    throw error;
  });
}
