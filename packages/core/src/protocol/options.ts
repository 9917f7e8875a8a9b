import type { Capability } from "./capabilities.js";
import type { CliMessage, Question, ToolCall } from "./events.js";
import type { PermissionDecision, RequestContext, Schema } from "./option-values.js";
import * as types from "./value-types.js";

/**
 * How far an option may travel. Each list of the options that something takes follows from this.
 *
 * - `anywhere`: it means the same on every machine, and is safe to store.
 * - `machine`: it belongs to one machine, or may hold a secret.
 * - `place`: it says where the work is, and what it continues. Whoever hosts the run sets it.
 * - `reader`: it is of use only to someone who reads the run's events.
 * - `responder`: it makes the run wait for `run.respond`.
 * - `process`: it is no JSON, and stays in the caller's process.
 */
export type Scope = "anywhere" | "machine" | "place" | "reader" | "responder" | "process";

/** All that is known about one option. */
export interface Option<Value = unknown> {
  type: types.ValueType<Value>;
  /** What an agent needs to honour it. */
  capability?: Capability;
  /** Its flag in the `anyagent` command, and that flag's line of help. */
  flag?: readonly [usage: string, help: string];
}

const option = <Value>(row: Option<Value>) => row;

const runOption = <Value, Own extends Scope>(scope: Own, row: Option<Value>) => ({ ...row, scope });

type OnPermission = (
  call: ToolCall,
  request: RequestContext,
) => PermissionDecision | Promise<PermissionDecision>;

type OnQuestion = (
  question: Question,
  request: RequestContext,
) => string | string[] | Promise<string | string[]>;

/** Every option of a run. Its type, its checks, its merging and the command's flag follow from here. */
export const runOptions = {
  /** For this run only; never saved as the user's default. */
  model: runOption("anywhere", {
    type: types.word,
    capability: "model",
    flag: ["-m, --model <id>", "the model, for this run only"],
  }),
  /** Reasoning effort, in the CLI's own words. */
  effort: runOption("anywhere", {
    type: types.word,
    capability: "effort",
    flag: ["--effort <level>", "the reasoning effort"],
  }),
  /** Added to the CLI's own system prompt. */
  systemPrompt: runOption("anywhere", {
    type: types.instructions,
    capability: "systemPrompt",
    flag: ["--system-prompt <text>", "added to the agent's own system prompt"],
  }),
  /** Where the work lands. Default: the host's working directory. */
  cwd: runOption("place", {
    type: types.path,
    capability: "cwd",
    flag: ["-C, --cwd <folder>", "where the work lands"],
  }),
  /** Merged over the host's environment. */
  env: runOption("machine", {
    type: types.variables,
    flag: ["--env <name=value>", "set a variable; a name alone passes it on (repeatable)"],
  }),
  /** `false` starts from an empty environment. */
  inheritEnv: runOption("machine", {
    type: types.boolean,
    flag: ["--no-inherit-env", "start from an empty environment"],
  }),
  /** Text files, images or PDFs: paths, which start from `cwd`, or `{ name, data }`. */
  attachments: runOption("anywhere", {
    type: types.attachments,
    capability: "attachments",
    flag: ["--attach <file>", "a text file, image or PDF (repeatable)"],
  }),
  /** MCP servers for this run only, by name. */
  mcp: runOption("machine", {
    type: types.servers,
    capability: "mcp",
    flag: ["--mcp <file>", "MCP servers, as in .mcp.json or .vscode/mcp.json (repeatable)"],
  }),
  /** The model gets the tools in `mcp` and no other: no shell, file or web access. */
  onlyMcpTools: runOption("anywhere", {
    type: types.boolean,
    capability: "onlyMcpTools",
    flag: ["--only-mcp-tools", "give the model no tools but those of --mcp"],
  }),
  /** Neither the model nor anything in the project changes the machine. */
  readOnly: runOption("anywhere", {
    type: types.boolean,
    capability: "readOnly",
    flag: ["--read-only", "change nothing on this machine"],
  }),
  /** Confines the CLI and all that it starts. It needs `import "anyagent/sandbox"`. */
  sandbox: runOption("anywhere", {
    type: types.sandboxValue,
    capability: "sandbox",
    flag: ["--sandbox", "confine the agent to the project and its model's provider"],
  }),
  /** `false` loads none of the project's instructions, skills, settings, hooks, plugins or servers. */
  trustProject: runOption("anywhere", {
    type: types.boolean,
    capability: "trustProject",
    flag: ["--no-trust-project", "load no instructions, settings or code from the project"],
  }),
  /** Validates the answer into `result.json`, asking once more after a miss. */
  schema: runOption("anywhere", {
    type: types.schema,
    capability: "structuredOutput",
    flag: ["--schema <file>", "answer in JSON that matches this JSON Schema"],
  }),
  /** Streams the answer to `schema` as it grows, in `json-partial` events. */
  partialJson: runOption("reader", { type: types.boolean }),
  /** Branch from `resume` under a new id. */
  forkSession: runOption("place", {
    type: types.boolean,
    capability: "forkSession",
    flag: ["--fork-session", "branch from --resume under a new id"],
  }),
  /** The id of a session to continue. */
  resume: runOption("place", {
    type: types.word,
    capability: "resume",
    flag: ["--resume <id>", "continue a session"],
  }),
  /** The CLI saves no session, so the run is not in the user's history and cannot be resumed. */
  ephemeral: runOption("place", {
    type: types.boolean,
    capability: "ephemeral",
    flag: ["--ephemeral", "save no session in the agent's history"],
  }),
  /** Let the CLI interpret `/commands` and `@files` in the prompt. */
  slashCommands: runOption("anywhere", {
    type: types.boolean,
    capability: "slashCommands",
    flag: ["--slash-commands", "let the agent interpret /commands and @files"],
  }),
  /** Appended to the CLI's arguments, unchecked, so they win. */
  extraArgs: runOption("machine", {
    type: types.addedStrings,
    flag: ["--extra-arg <arg>", "pass an argument to the agent's CLI (repeatable)"],
  }),
  /** Waits for `run.respond` before every edit, shell command and MCP call that could change anything. */
  approvals: runOption("responder", { type: types.boolean, capability: "approvals" }),
  /** Lets the agent ask its user questions, and waits for `run.respond` to each. */
  questions: runOption("responder", { type: types.boolean, capability: "questions" }),
  /** Asked before every edit, shell command and MCP call that could change anything. */
  onPermission: runOption("process", {
    type: types.callback<OnPermission>(),
    capability: "approvals",
  }),
  /** Gives the user's answer to a question of the agent's. Without it, the agent asks none. */
  onQuestion: runOption("process", { type: types.callback<OnQuestion>(), capability: "questions" }),
  /** Is shown each message to and from the CLI, in the CLI's own format, with secrets hidden. */
  onMessage: runOption("process", { type: types.callback<(message: CliMessage) => unknown>() }),
  /** Switches on the CLI's todo list, which `plan` events report. */
  todos: runOption("reader", {
    type: types.boolean,
    capability: "todos",
    flag: ["--todos", "let the agent keep a todo list"],
  }),
  /** The most model replies that the run may take. */
  maxTurns: runOption("anywhere", {
    type: types.count,
    capability: "maxTurns",
    flag: ["--max-turns <count>", "stop after this many model replies"],
  }),
  /** The most tokens that the run may use: input, cached or not, and output, over all its requests. */
  maxTokens: runOption("anywhere", {
    type: types.count,
    capability: "maxTokens",
    flag: ["--max-tokens <count>", "stop past this many tokens, input and output together"],
  }),
  /** The most that the run may cost. An agent that reports no cost needs `prices` for it. */
  maxCostUsd: runOption("anywhere", {
    type: types.amount,
    capability: "maxCostUsd",
    flag: ["--max-cost-usd <dollars>", "stop past this cost"],
  }),
  /** Dollars for a million tokens, by model. They outrank the CLI's own estimate of the cost. */
  prices: runOption("anywhere", {
    type: types.prices,
    flag: ["--prices <file>", "JSON with each model's dollars for a million tokens"],
  }),
  /** The longest that the run may take, from its own start. */
  timeoutMs: runOption("anywhere", { type: types.milliseconds(1) }),
  /** The run succeeds only once `check` passes. Until then, the agent gets its output and goes on. */
  until: runOption("anywhere", { type: types.until }),
  /** Fail with reason `stalled` after this much silence. By default silence only warns. */
  idleTimeoutMs: runOption("anywhere", {
    type: types.milliseconds(1),
    flag: ["--idle-timeout-ms <ms>", "fail after this much silence"],
  }),
  /** How long the CLI may go on retrying a failed model request. Default: 60,000. */
  retryTimeoutMs: runOption("anywhere", {
    type: types.milliseconds(0),
    flag: ["--retry-timeout-ms <ms>", "give up on retries after this long (default: 60000)"],
  }),
  /** Stops the agent. */
  signal: runOption("process", { type: types.signal }),
  /** `false` keeps no history of events, so memory stays flat. */
  keepEvents: runOption("reader", { type: types.boolean }),
};

/** What `create` takes besides. */
export const agentOptions = {
  /** A path, or a name to look for on PATH. */
  bin: option({ type: types.path }),
};

/** What a session takes in place of `forkSession`. */
export const sessionOptions = {
  /** Branch from `resume` under a new id. */
  fork: option({ type: types.boolean }),
  /** How long an idle CLI stays warm between turns. Default: 300,000. */
  keepAliveMs: option({ type: types.milliseconds(0) }),
  /** One limit over all turns. Once it is spent, no further turn reaches the model. */
  budget: option({ type: types.budget }),
};

/** What `agent.sessions` takes. */
export const listOptions = {
  /** The project. Default: the agent's own `cwd`. */
  cwd: option({ type: types.path }),
  /** The most sessions to give. Default: all. */
  limit: option({ type: types.count }),
};

/** What `runCommand` takes. */
export const commandOptions = {
  /** Where it runs. Default: the host's working directory. */
  cwd: option({ type: types.path }),
  /** Merged over the host's environment. In a sandbox, these variables get in. */
  env: option({ type: types.variables }),
  /** `false` starts from an empty environment. */
  inheritEnv: option({ type: types.boolean }),
  /** Confines it and all that it starts. It needs `import "anyagent/sandbox"`. */
  sandbox: option({ type: types.sandboxValue }),
  /** Past it, the command is stopped, and fails with reason `limit`. */
  timeoutMs: option({ type: types.milliseconds(1) }),
  /** Stops it. */
  signal: option({ type: types.signal }),
};

/** What `run.entries` takes. */
export const readOptions = {
  after: option({ type: types.place }),
  redact: option({ type: types.boolean }),
};

export const runOptionRows = Object.entries(runOptions) as [
  keyof RunOptions,
  Option & { scope: Scope },
][];

/** The names of the run options that have one of these scopes. */
export type OptionName<Scopes extends Scope> = {
  [Name in keyof typeof runOptions]: (typeof runOptions)[Name]["scope"] extends Scopes
    ? Name
    : never;
}[keyof typeof runOptions];

/** The names of the run options that have one of these scopes. */
export const optionNames = <Scopes extends Scope>(...scopes: Scopes[]) =>
  runOptionRows.flatMap(([name, row]) =>
    scopes.some((scope) => scope === row.scope) ? [name as OptionName<Scopes>] : [],
  );

/** Whether a call that needs approval reaches the caller. */
export const canAsk = ({ approvals, onPermission, readOnly }: RunOptions) =>
  Boolean(approvals || onPermission) && !readOnly;

export const hasPrices = ({ prices = {} }: Pick<RunOptions, "prices">) =>
  Object.keys(prices).length > 0;

type Values<Table> = {
  [Name in keyof Table]?: Table[Name] extends Option<infer Value> ? Value : never;
};

/** Options for one run. Each is honoured or refused, never dropped. */
export interface RunOptions<S extends Schema | undefined = Schema | undefined>
  extends Values<typeof runOptions> {
  /** Validates the answer into `result.json`, asking once more after a miss. */
  schema?: S;
}

/** Options for `create`: which executable to run, and defaults for every run. */
export interface AgentOptions<S extends Schema | undefined = Schema | undefined>
  extends RunOptions<S>,
    Values<typeof agentOptions> {}

/** Options for a session: where it starts from, and defaults for every turn. */
export interface SessionOptions<S extends Schema | undefined = Schema | undefined>
  extends Omit<RunOptions<S>, "forkSession">,
    Values<typeof sessionOptions> {}

/** Options for `runCommand`. */
export type CommandOptions = Values<typeof commandOptions>;

/** Options for `agent.sessions`. */
export type ListOptions = Values<typeof listOptions>;
