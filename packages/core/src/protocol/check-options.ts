import { limits } from "./limits.js";
import {
  agentOptions,
  commandOptions,
  listOptions,
  type Option,
  type OptionName,
  optionNames,
  type RunOptions,
  readOptions,
  runOptions,
  sessionOptions,
} from "./options.js";
import { blaming, invalid, overLimit, suggestion } from "./refusals.js";
import { fieldsOf, isRecord, orUndefined } from "./values.js";

const { forkSession: _onlyForRuns, ...turnOptions } = runOptions;

const tables = {
  run: runOptions,
  agent: { ...runOptions, ...agentOptions },
  session: { ...turnOptions, ...sessionOptions },
  command: commandOptions,
  entries: readOptions,
  list: listOptions,
  history: { cwd: listOptions.cwd },
};

export function refuseUnknownOptions(options: unknown, known: readonly string[]): void {
  if (!isRecord(options)) throw invalid("Options must be an object.");
  const stray = Object.keys(options).find((name) => !known.includes(name));
  if (stray === undefined) return;
  const advice = `${suggestion(stray, known)} The options are: ${known.join(", ")}.`;
  throw invalid(`Unknown option "${stray}".`, { option: stray, advice: advice.trim() });
}

/** Refuses an unknown option, and a value that is wrong on every agent. */
export function checkValues(options: unknown, kind: keyof typeof tables): void {
  const table: Record<string, Option> = tables[kind];
  refuseUnknownOptions(options, Object.keys(table));
  for (const [name, value] of Object.entries(fieldsOf(options))) {
    const type = table[name]?.type;
    if (value === undefined || blaming(name, () => type?.accepts(value))) continue;
    throw invalid(`"${name}" must be ${type?.expected}.`, { option: name });
  }
}

/** Those of these run options that have a value of the right kind. */
export function validOptions(options: unknown): RunOptions {
  const table: Record<string, Option> = runOptions;
  const entries = Object.entries(fieldsOf(options));
  return Object.fromEntries(
    entries.filter(([name, value]) => orUndefined(() => table[name]?.type.accepts(value))),
  );
}

export function isUsed(options: RunOptions, name: keyof RunOptions): boolean {
  if (name === "attachments" || name === "mcp") return Object.keys(options[name] ?? {}).length > 0;
  if (name === "trustProject") return options.trustProject === false;
  return Boolean(options[name]);
}

export function checkCombination(options: RunOptions): void {
  if (options.forkSession && options.resume === undefined) {
    throw invalid('Forking needs "resume", the id of the session to branch from.', {
      option: "forkSession",
      conflicts: ["resume"],
    });
  }
  if (options.ephemeral && options.resume !== undefined) {
    throw invalid('"ephemeral" saves nothing, so it cannot add to the session in "resume".', {
      option: "ephemeral",
      conflicts: ["resume"],
    });
  }
  if (options.readOnly && isUsed(options, "mcp")) {
    throw invalid('"readOnly" allows no MCP tool, so it cannot be combined with "mcp".', {
      option: "readOnly",
      conflicts: ["mcp"],
    });
  }
  for (const name of ["slashCommands", "onlyMcpTools", "until"] as const) {
    if (options.readOnly && options[name]) {
      throw invalid(`"readOnly" cannot be combined with "${name}".`, {
        option: "readOnly",
        conflicts: [name],
      });
    }
  }
}

/** For what starts runs without handing them out, where nobody could call `run.respond`. */
export function refuseResponder(
  options: Pick<RunOptions, OptionName<"responder">> = {},
  host: string,
): void {
  const option = optionNames("responder").find((name) => options[name]);
  if (!option) return;
  const advice = `Give "${option === "approvals" ? "onPermission" : "onQuestion"}" in its place.`;
  throw invalid(`Nobody could answer a run with "${option}", since ${host} does not hand it out.`, {
    option,
    advice,
  });
}

export function checkPrompt(prompt: unknown): void {
  if (typeof prompt !== "string") throw invalid("The prompt must be a string.");
  if (prompt.length > limits.promptLength) {
    throw overLimit("The prompt", limits.promptLength, "characters");
  }
  if (prompt.trim() === "") throw invalid("The prompt is empty.");
}
