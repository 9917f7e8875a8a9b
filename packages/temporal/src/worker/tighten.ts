import { isAbsolute, normalize } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { AgentOptions, Price, Prices, SandboxRules, Until } from "@anyagent/core";
import { defaultAttempts, rulesOf } from "@anyagent/core/internal";
import { fieldsOf, invalid, sandboxValue } from "@anyagent/core/protocol";
import type { FleetJobOptions } from "../job.js";

const limitNames = ["maxTurns", "maxTokens", "maxCostUsd", "timeoutMs"] as const;

/** Under each of these, the agent cannot run whichever command it likes. */
const commandGuards = ["readOnly", "onlyMcpTools", "onPermission", "approvals"] as const;

const isInClone = (path: string) =>
  !isAbsolute(path) && !/^(~|\.\.)([\\/]|$)/.test(normalize(path));

const loosening = (what: string) =>
  invalid(`A job can only tighten its worker's rules, which do not allow ${what}.`);

function rulesWithin(worker: SandboxRules, job: SandboxRules): SandboxRules {
  const rules = { ...worker };
  for (const name of ["write", "read", "network", "env", "providers"] as const) {
    const allowed = worker[name] ?? (name === "write" ? ["."] : []);
    const coversClone = name === "read" || (name === "write" && allowed.includes("."));
    const extra = job[name]?.find(
      (each) => !allowed.includes(each) && !(coversClone && isInClone(each)),
    );
    if (extra !== undefined) throw loosening(`"${extra}" in sandbox.${name}`);
    if (job[name]) rules[name] = job[name];
  }
  if (worker.git === "read" && job.git === "write") throw loosening('sandbox.git: "write"');
  return job.git ? { ...rules, git: job.git } : rules;
}

/** A lower price, or one for a model that has none, would let a job spend past `maxCostUsd`. */
function refuseCheaper(worker: Prices = {}, job: Prices = {}): void {
  const rates = ({ input, output, cacheRead = input, cacheWrite = input }: Partial<Price>) =>
    [input, output, cacheRead, cacheWrite].map(Number);
  for (const [model, price] of Object.entries(fieldsOf(job))) {
    const least = rates(fieldsOf(worker[model]));
    if (!rates(fieldsOf(price)).every((rate, n) => rate >= Number(least[n])))
      throw loosening(`these prices for "${model}"`);
  }
}

/** A check is a command that nobody approves, and it decides whether the job has succeeded. */
function untilWithin(worker: AgentOptions, job: Until): Until {
  const own = worker.until;
  if (!own) {
    const guard = commandGuards.find((name) => worker[name]);
    if (guard) throw loosening(`a check of the job's own under ${guard}`);
    return job;
  }
  const { check, attempts = own.attempts, protect = [] } = job;
  if (!isDeepStrictEqual(check, own.check)) throw loosening("another until.check");
  if (attempts !== own.attempts && !(Number(attempts) <= (own.attempts ?? defaultAttempts)))
    throw loosening(`until.attempts: ${attempts}`);
  const added = [protect].flat().filter((pattern) => !own.protect?.includes(pattern));
  const exception = added.find((pattern) => String(pattern).startsWith("!"));
  if (exception) throw loosening(`"${exception}" in until.protect`);
  return { ...job, attempts, protect: [...(own.protect ?? []), ...added] };
}

/** A job's options, held to its worker's guards and limits. Anyone may have stored the job. */
export function tighten(worker: AgentOptions = {}, given: FleetJobOptions = {}): FleetJobOptions {
  if (worker.trustProject === false && given.trustProject) throw loosening("trustProject: true");
  for (const name of ["readOnly", "onlyMcpTools"] as const)
    if (worker[name] && given[name] === false) throw loosening(`${name}: false`);
  for (const name of limitNames) {
    const [most, asked] = [worker[name], given[name]];
    if (most !== undefined && asked !== undefined && asked > most)
      throw loosening(`${name} above ${most}`);
  }
  if (worker.maxCostUsd !== undefined) refuseCheaper(worker.prices, given.prices);
  const job = given.until ? { ...given, until: untilWithin(worker, given.until) } : given;
  if (!worker.sandbox) return job;
  const { sandbox = true, attachments } = job;
  if (!sandbox || !sandboxValue.accepts(sandbox))
    throw loosening(`sandbox: ${JSON.stringify(sandbox)}`);
  const outside = [attachments ?? []].flat().find((path) => !isInClone(String(path)));
  if (outside) throw loosening(`the attachment ${outside}, which is outside the clone`);
  return { ...job, sandbox: rulesWithin(rulesOf(worker.sandbox), rulesOf(sandbox)) };
}
