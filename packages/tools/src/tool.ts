import type { JsonSchema, Schema, SchemaOutput } from "@anyagent/core";
import { compileSchema } from "@anyagent/core/internal";
import { invalid, isRecord, messageOf, milliseconds } from "@anyagent/core/protocol";

/** One of your functions, for a model to call. Make one with {@link tool}. */
export interface Tool<Input = unknown> {
  /** Tells the model what it does, and when to use it. */
  description: string;
  /** A Standard Schema or a JSON Schema for an object. Each call is checked against it. */
  input: Schema;
  /** Gives a string, or a value to send as JSON. What it throws, the model sees as an error. */
  execute(input: Input, context: { signal: AbortSignal }): unknown;
  /** Default: 55,000, just under the minute after which several agents give up on a call. */
  timeoutMs?: number;
}

/** What the model is told about one call. */
export interface ToolOutcome {
  output: string;
  isError: boolean;
}

/** A tool with its schema compiled. */
export interface PreparedTool {
  name: string;
  description: string;
  inputSchema: JsonSchema;
  /** Checks the input and runs the tool. It never rejects: a failure is an outcome. */
  call(input: unknown, signal?: AbortSignal): Promise<ToolOutcome>;
}

const defaultTimeoutMs = 55_000;
const timeout = milliseconds(1);

function validate(definition: Tool, label: string): void {
  const { description, input, execute, timeoutMs = defaultTimeoutMs } = definition ?? {};
  if (typeof description !== "string" || !input || typeof execute !== "function") {
    throw invalid(`${label} needs a description, an input schema and an execute function.`);
  }
  if (!timeout.accepts(timeoutMs)) {
    throw invalid(`${label} needs a timeoutMs that is ${timeout.expected}.`);
  }
}

/** Defines a tool. A Standard Schema also types the input of `execute`. */
export function tool<S extends Schema>(
  definition: Tool<SchemaOutput<S>> & { input: S },
): Tool<SchemaOutput<S>> {
  validate(definition, "A tool");
  return definition;
}

/** Settles with `work`, or rejects as soon as it is stopped, since a tool may ignore its signal. */
async function bounded(
  work: (signal: AbortSignal) => unknown,
  timeoutMs: number,
  outer?: AbortSignal,
) {
  const limit = new AbortController();
  const timer = setTimeout(
    () => limit.abort(new Error(`Timed out after ${timeoutMs} ms.`)),
    timeoutMs,
  );
  const signal = outer ? AbortSignal.any([outer, limit.signal]) : limit.signal;
  let onAbort = () => {};
  try {
    signal.throwIfAborted();
    return await new Promise((resolve, reject) => {
      onAbort = () => reject(signal.reason);
      signal.addEventListener("abort", onAbort);
      Promise.resolve(work(signal)).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", onAbort);
  }
}

export async function prepare(name: string, definition: Tool): Promise<PreparedTool> {
  validate(definition, `The tool "${name}"`);
  const { description, timeoutMs = defaultTimeoutMs } = definition;
  const schema = await compileSchema(definition.input);
  // Some model APIs reject `$schema` in a tool.
  const { $schema: _dialect, ...inputSchema } = schema.jsonSchema;
  if (inputSchema.type !== "object")
    throw invalid(`The input of the tool "${name}" must be an object.`);

  async function run(input: unknown, signal: AbortSignal) {
    const checked = await schema.check(input);
    if (!checked.ok) throw new Error(`Invalid input: ${checked.errors.join("; ")}`);
    return definition.execute(checked.value, { signal });
  }
  async function call(input: unknown, outer?: AbortSignal): Promise<ToolOutcome> {
    try {
      const value = await bounded((signal) => run(input, signal), timeoutMs, outer);
      return {
        output: typeof value === "string" ? value : (JSON.stringify(value) ?? "Done."),
        isError: false,
      };
    } catch (error) {
      return { output: messageOf(error), isError: true };
    }
  }
  return { name, description, inputSchema, call };
}

/** Checks tools and compiles their schemas, for a caller that runs the tool loop itself. */
export async function prepareTools(tools: Record<string, Tool>): Promise<PreparedTool[]> {
  if (!isRecord(tools)) throw invalid("Give tools by name, as in { price }.");
  const odd = Object.keys(tools).find((name) => !/^[\w-]{1,64}$/.test(name));
  if (odd !== undefined)
    throw invalid(`The tool name "${odd}" must be 1 to 64 letters, digits, "_" or "-".`);
  return Promise.all(Object.entries(tools).map(([name, definition]) => prepare(name, definition)));
}
