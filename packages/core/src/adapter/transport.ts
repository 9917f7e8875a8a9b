import type { AdapterEvent, PermissionRequest, Question } from "../protocol/events.js";
import type { Env, JsonSchema, McpServer } from "../protocol/option-values.js";
import type { Host } from "./host.js";
import type { Requester, RpcFormat } from "./rpc.js";

/** One flag in the caller's `extraArgs`. */
export interface Flag {
  /** With its dashes. */
  name: string;
  /** What follows `=`, or else the next argument if that is no flag. */
  value?: string;
}

/** A run's options after core has checked them and taken out what it emulates. */
export interface Settings {
  /** Absolute, and known to exist. */
  cwd: string;
  model?: string;
  effort?: string;
  systemPrompt?: string;
  /** Empty under `readOnly`. */
  mcp: Record<string, McpServer>;
  /** What the model may touch. Unless it is `full`, nothing of the project's may run. */
  access: "full" | "read-only" | "mcp-only";
  onlyMcpTools: boolean;
  readOnly: boolean;
  /** If not, nothing of the project's may be loaded, instructions and skills included. The tools stay. */
  trustProject: boolean;
  /** The CLI runs in a sandbox of ours, in which one of its own may not start. */
  sandboxed: boolean;
  /** Every call that could change anything must go through {@link Channel.ask}. */
  approvals: boolean;
  /** The run lacks full autonomy: its `access` is not `full`, or it has `approvals`. */
  supervised: boolean;
  /** The model may put questions to the user, through {@link Channel.askUser}. */
  questions: boolean;
  /** The CLI's todo list must be on. */
  todos: boolean;
  /** What the adapter's `nativeSchema` returned. */
  schema?: JsonSchema;
  resume?: string;
  forkSession: boolean;
  /** The CLI must save no session. Never with `resume`. */
  ephemeral: boolean;
  slashCommands: boolean;
  /** Core appends these to `args`. */
  extraArgs: string[];
  /** The flags in `extraArgs`, for an adapter that must yield to one: see `findFlag`. */
  flags: Flag[];
  /** For each prompt. */
  maxTurns?: number;
  /** For the whole life of the process. */
  maxCostUsd?: number;
  /** The process may be asked for more than one prompt: it belongs to `agent.session()`. */
  live: boolean;
}

/** A file for the model that is not text. Core puts text files into the prompt. */
export interface Attachment {
  kind: "image" | "pdf";
  /** Only a name, if the caller gave the bytes. */
  path: string;
  mediaType: string;
  base64: string;
}

/** What the model is asked in one turn. */
export interface Prompt {
  text: string;
  attachments: Attachment[];
}

/** How to start the CLI, as data. */
export interface Invocation {
  args: string[];
  /** In place of the caller's `extraArgs`, from an adapter that honours some of them in another way. */
  extraArgs?: string[];
  /** Placed after the caller's `extraArgs`, for a subcommand or positional that must be last. */
  trailingArgs?: string[];
  /** Merged over the run's environment. */
  env?: Env;
  /** One-way CLIs only. `file` is for a CLI that ignores a pipe: see {@link Host.tempFile}. */
  stdin?: string | { file: string };
}

/** How the CLI's process ended. */
export interface Exit {
  /** Absent when a signal ended it. */
  exitCode?: number;
  /** The end of stderr. */
  stderr: string;
  /** The end of whatever stdout held that was not JSON. */
  stdout: string;
}

/** What a parser's method gives back: usually it is a generator. */
export type AdapterEvents = Iterable<AdapterEvent> | undefined;

/**
 * Turns a CLI's output into events. It is built once for each process, so it can hold state.
 * Core checks each event, and reports a throw as `Parse` unless it is an `AnyAgentError`.
 */
export interface Parser<Message = unknown> {
  /** One JSON object, or one piece of text under the `text` framing. Skip what is unknown. */
  message(message: Message): AdapterEvents;
  /** One line of stdout that is not JSON. */
  prose?(line: string): AdapterEvents;
  /** One line of stderr. */
  stderr?(line: string): AdapterEvents;
  /** The process ended before the turn did. Explain why, or give a `done` if that is its way. */
  exit?(exit: Exit): AdapterEvents;
}

/** The caller's answer, as the CLI needs it. */
export type Verdict = { allow: true } | { allow: false; message: string };

/** The running turn, as a protocol or an in-process agent sees it. */
export interface TurnSink {
  emit(event: AdapterEvent): void;
  /**
   * Decides a call: by `onPermission`, else "no" under `readOnly` or if it has a `guard`, else "yes".
   * It never rejects, answers "no" once the turn is stopped, and records refusals in `result.denied`.
   */
  ask(call: PermissionRequest): Promise<Verdict>;
  /** Gives the user's answers. It never rejects, and gives none if nobody can be asked. */
  askUser(question: Question): Promise<string[] | undefined>;
}

/** What an agent may offer besides turns. */
interface Controls {
  /**
   * Adds a message to the running turn. Report a `steer` event with the same text once it has
   * joined, and reject if it came too late. The turn may not end while the CLI would still take it up.
   * Core sends the next message once the promise for this one has settled, which keeps them in order.
   */
  steer?(text: string): unknown;
  /** Moves an idle agent to this model, or to its default. If it throws, core starts a new process. */
  switchModel?(model: string | undefined): unknown;
  /**
   * The model that the next prompt will go to, or `undefined` if the agent chooses only then. Core
   * asks so as to refuse `prices` that lack it. Without this, it goes by the `model` option.
   */
  model?(): string | undefined | Promise<string | undefined>;
}

/** A two-way CLI's stdin, and its running turn. Work between turns ends the process. */
export interface Channel extends TurnSink, Requester {
  /** Reads each line that is added to a log file from now on, in order with the CLI's output. */
  followLog(path: string, read: (line: string) => AdapterEvents): void;
  /** Reads a file from its start as it grows, once `find` gives its path. It gives the way to stop. */
  followOutput(find: () => string | undefined, read: (text: string) => AdapterEvents): () => void;
}

/** One side of a conversation with a two-way CLI. A rejected promise fails the turn. */
export interface Protocol<Message = unknown> extends Parser<Message>, Controls {
  /** Needed for `channel.request` and `answer`. An error that matches no request then ends the turn. */
  rpc?: RpcFormat;
  /** The handshake. Core awaits it once, before the first prompt or for `session.warm()`. */
  open?(): Promise<void>;
  /**
   * For a handshake that may wait for ever: after `ms`, the turn fails as `stalled` with `message`.
   * A function is called at that moment, and may return `undefined` to go on waiting.
   */
  openTimeout?: { ms: number; message: string | (() => string | undefined) };
  /** The version that the CLI gave in the handshake, for an adapter with `versions.inHandshake`. */
  version?(): string | undefined;
  /** Starts a turn. Each turn must report its `session`, and usage for that turn alone. */
  prompt(prompt: Prompt): void | Promise<void>;
  /** Starts a turn that only compacts the history, and ends like any other. */
  compact?(): void | Promise<void>;
  /** Gives the result for a request of the CLI's. `undefined`, or a throw, says that there is none. */
  answer?(method: string, params: never): unknown;
  /** Asks the turn to end and save its history. Core then ends the whole process tree. */
  interrupt?(): void | Promise<void>;
}

interface ProcessTransport {
  /** How long the CLI gets to exit by itself after its ending, before SIGTERM. Default: 1,000. */
  exitGraceMs?: number;
}

/** A CLI that takes one prompt and prints its output. Core starts it for each turn. */
export interface OneWayTransport extends ProcessTransport {
  /** Default: `json-lines`. */
  framing?: "json-lines" | "json-document" | "text";
  /** Return a promise only when a probe is needed, since `agent.raw` cannot wait for one. */
  invocation(prompt: Prompt, settings: Settings, host: Host): Invocation | Promise<Invocation>;
  parser(settings: Settings, host: Host): Parser;
}

/** A CLI that exchanges JSON lines. With `liveSession`, core keeps it between turns. */
export interface TwoWayTransport extends ProcessTransport {
  /** Default: `json-lines`. `content-length` puts a header before each message, as LSP does. */
  framing?: "json-lines" | "content-length";
  /** Return a promise only when a probe is needed, since `agent.raw` cannot wait for one. */
  invocation(settings: Settings, host: Host): Invocation | Promise<Invocation>;
  protocol(channel: Channel, settings: Settings, host: Host): Protocol;
}

/** An agent that runs turns. Core makes one of every CLI; an in-process agent gives its own. */
export interface Connection extends Controls {
  /** Starts a turn, which ends when `sink` gets `done` or `failed`. A rejection fails it too. */
  start(prompt: Prompt, sink: TurnSink): void | Promise<void>;
  /** Starts a turn that only compacts the history, and ends like any other. */
  compact?(sink: TurnSink): void | Promise<void>;
  /** Asks the running turn to end. */
  interrupt?(): void | Promise<void>;
  close?(): void | Promise<void>;
}

/** An agent with no process, such as a mock. */
export interface InProcessTransport {
  connect(settings: Settings, host: Host): Connection;
}

/** One way of talking to an agent. */
export type Transport = OneWayTransport | TwoWayTransport | InProcessTransport;
