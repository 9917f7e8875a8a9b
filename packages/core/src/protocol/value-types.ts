import { limits } from "./limits.js";
import type {
  AttachedBytes,
  Budget,
  Command,
  Env,
  McpServer,
  Price,
  Prices,
  SandboxRules,
  Schema,
  Until,
} from "./option-values.js";
import { invalid, overLimit, suggestion } from "./refusals.js";
import { isRecord } from "./values.js";

/** The values that an option takes: their type, their check, and how one adds to a default. */
export interface ValueType<Value> {
  /** Completes the sentence "It must be …". */
  expected: string;
  /** May throw, to say more exactly what is wrong. */
  accepts(value: unknown): value is Value;
  /** Without it, a value takes the default's place. */
  merge?(inherited: Value | undefined, given: Value | undefined): Value | undefined;
}

const valueType = <Value>(
  expected: string,
  test: (value: unknown) => boolean,
): ValueType<Value> => ({
  expected,
  accepts: (value): value is Value => test(value),
});

// The operating system cuts an argument or a variable at a NUL.
const isText = (value: unknown) => typeof value === "string" && !value.includes("\0");
const isTexts = (value: unknown) => Array.isArray(value) && value.every(isText);
const isTextMap = (value: unknown) => isRecord(value) && Object.values(value).every(isText);

export const boolean = valueType<boolean>("true or false", (value) => typeof value === "boolean");

export const path = valueType<string>("a path", (value) => isText(value) && value !== "");

/** It becomes an argument, where a leading dash would be read as a flag. */
export const word = valueType<string>(
  'a name that does not start with "-"',
  (value) => typeof value === "string" && /^[^-\s\0][^\0\n]{0,1000}$/.test(value),
);

export const instructions = valueType<string>("a string", (value) => {
  if (typeof value !== "string" || value.length <= limits.promptLength)
    return typeof value === "string";
  throw overLimit("The system prompt", limits.promptLength, "characters");
});

const isAttachedBytes = (value: unknown) =>
  isRecord(value) &&
  path.accepts(value.name) &&
  (value.data instanceof Uint8Array || value.data instanceof ArrayBuffer);

export const attachments = valueType<(string | AttachedBytes)[]>(
  "an array of paths, or of { name, data } with bytes as the data",
  (value) => Array.isArray(value) && value.every((each) => isText(each) || isAttachedBytes(each)),
);

export const addedStrings: ValueType<string[]> = {
  ...valueType<string[]>("an array of strings", isTexts),
  merge: (inherited = [], given = []) => [...inherited, ...given],
};

export const count = valueType<number>(
  "a whole number above 0",
  (value) => Number.isSafeInteger(value) && Number(value) > 0,
);

export const place = valueType<number>(
  "an entry's seq",
  (value) => Number.isSafeInteger(value) && Number(value) >= 0,
);

export const amount = valueType<number>(
  "a number above 0",
  (value) => Number.isFinite(value) && Number(value) > 0,
);

// setTimeout fires at once when given more than this.
const longestTimerMs = 2 ** 31 - 1;

export const milliseconds = (least: number) =>
  valueType<number>(
    `a number of milliseconds from ${least} to ${longestTimerMs}`,
    (value) => typeof value === "number" && value >= least && value <= longestTimerMs,
  );

export const callback = <Callback>() =>
  valueType<Callback>("a function", (value) => typeof value === "function");

export const signal = valueType<AbortSignal>(
  "an AbortSignal",
  (value) => isRecord(value) && "addEventListener" in value,
);

export const schema = valueType<Schema>(
  "a JSON Schema or a Standard Schema",
  (value) => isRecord(value) || (typeof value === "function" && "~standard" in value),
);

export const variables: ValueType<Env> = {
  ...valueType<Env>(
    "an object of strings",
    (value) => isRecord(value) && Object.values(value).every((v) => v === undefined || isText(v)),
  ),
  merge: (inherited, given) => ({ ...inherited, ...given }),
};

export const command = valueType<Command>(
  'a program and its arguments, such as ["npm", "test"]',
  (value) => isTexts(value) && Boolean((value as string[])[0]),
);

export const patterns = valueType<readonly string[]>(
  'an array of patterns that start from cwd, such as ["test/**"]',
  (value) =>
    Array.isArray(value) &&
    value.every(
      (each) => path.accepts(each) && !/^!*([\\/]|[a-z]:)|(^!*|[\\/])\.\.([\\/]|$)/i.test(each),
    ),
);

/** An object with no fields but these. `name` is the option's, for the messages. */
function fields<Value>(
  name: string,
  types: { [Field in keyof Value]-?: ValueType<NonNullable<Value[Field]>> },
  required: (keyof Value)[] = [],
): ValueType<Value> {
  const names = Object.keys(types) as (keyof Value & string)[];
  return valueType<Value>(`{ ${names.join(", ")} }`, (value) => {
    if (!isRecord(value)) return false;
    const stray = Object.keys(value).find((field) => !Object.hasOwn(types, field));
    if (stray !== undefined)
      throw invalid(`"${name}" has no field "${stray}".${suggestion(stray, names)}`);
    for (const field of names) {
      const isLeftOut = value[field] === undefined && !required.includes(field);
      if (!isLeftOut && !types[field].accepts(value[field]))
        throw invalid(`"${name}.${field}" must be ${types[field].expected}.`);
    }
    return true;
  });
}

export const until = fields<Until>(
  "until",
  { check: command, attempts: count, protect: patterns },
  ["check"],
);

export const budget = fields<Budget>("budget", { maxCostUsd: amount, maxTokens: count });

const rate = valueType<number>(
  "dollars for a million tokens, as a number from 0",
  (value) => Number.isFinite(value) && Number(value) >= 0,
);

function checkPrice(model: string, value: unknown): void {
  const name = `prices.${model}`;
  const rates = { input: rate, output: rate, cacheRead: rate, cacheWrite: rate };
  const price = fields<Price>(name, rates, ["input", "output"]);
  if (!price.accepts(value)) throw invalid(`"${name}" must be ${price.expected}.`);
}

export const prices: ValueType<Prices> = {
  ...valueType<Prices>("an object of prices by model", (value) => {
    if (!isRecord(value)) return false;
    for (const [model, price] of Object.entries(value)) checkPrice(model, price);
    return true;
  }),
  merge: (inherited, given) => inherited && { ...inherited, ...given },
};

function isServer(server: Record<string, unknown>): boolean {
  if ("url" in server === "command" in server) return false;
  const { url, headers = {}, toolNames = [], command, args = [], env = {} } = server;
  if ("url" in server)
    return /^https?:\/\/\S+$/.test(String(url)) && isTextMap(headers) && isTexts(toolNames);
  return isText(command) && command !== "" && isTexts(args) && isTextMap(env);
}

function checkServer(name: string, server: unknown): void {
  if (!/^[A-Za-z0-9][\w-]*$/.test(name)) {
    throw invalid(`The MCP server name "${name}" may hold only letters, digits, "_" and "-".`);
  }
  if (!isRecord(server) || !isServer(server)) {
    const shapes = "{ command, args?, env? } or { url, headers? }";
    throw invalid(`The MCP server "${name}" must be ${shapes}, with strings as values.`);
  }
  const fields = "url" in server ? ["url", "headers", "toolNames"] : ["command", "args", "env"];
  // Methods are no settings, so that a running server's handle can be passed as it is.
  const stray = Object.keys(server).find(
    (key) => !fields.includes(key) && typeof server[key] !== "function",
  );
  if (stray) throw invalid(`The MCP server "${name}" has an unknown field "${stray}".`);
}

export const servers: ValueType<Record<string, McpServer>> = {
  ...valueType<Record<string, McpServer>>("an object of servers by name", (value) => {
    if (!isRecord(value)) return false;
    for (const [name, server] of Object.entries(value)) checkServer(name, server);
    return true;
  }),
  merge: (inherited, given) => ({ ...inherited, ...given }),
};

const hosts = {
  shape: /^((\*\.(?=[\w-]+\.))?[\w-]+(\.[\w-]+)*|\[[\da-f:]+\])(:\d{1,5})?$/i,
  expected: 'hosts, such as "example.com", "*.example.com" or "localhost:5432"',
};

const ruleEntries = {
  write: { shape: /^[^\0]+$/, expected: "paths" },
  read: { shape: /^[^\0]+$/, expected: "paths" },
  network: hosts,
  env: { shape: /^[^=\0]+$/, expected: "names of variables" },
  providers: hosts,
} satisfies Record<Exclude<keyof SandboxRules, "git">, unknown>;

function checkRule(name: string, list: unknown): void {
  const names = [...Object.keys(ruleEntries), "git"];
  if (!names.includes(name)) {
    const advice = `${suggestion(name, names)} The rules are: ${names.join(", ")}.`;
    throw invalid(`"sandbox" has no rule "${name}".${advice}`);
  }
  if (name === "git") {
    if (list === undefined || list === "read" || list === "write") return;
    throw invalid('"sandbox.git" must be "read" or "write".');
  }
  const { shape, expected } = ruleEntries[name as keyof typeof ruleEntries];
  const fits = (entry: unknown) => typeof entry === "string" && shape.test(entry);
  if (list === undefined || (Array.isArray(list) && list.every(fits))) return;
  throw invalid(`"sandbox.${name}" must be an array of ${expected}.`);
}

export const sandboxValue = valueType<boolean | SandboxRules>(
  "true, false or { write, read, network, env, providers, git }",
  (value) => {
    if (!isRecord(value)) return typeof value === "boolean";
    for (const [name, list] of Object.entries(value)) checkRule(name, list);
    return true;
  },
);
