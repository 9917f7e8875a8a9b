import type { PlanItem, Question } from "../protocol/events.js";
import type { Env } from "../protocol/option-values.js";
import type { Adapter } from "./adapter.js";

/** A tool call as the model would send it to one CLI. */
export interface NativeCall {
  name: string;
  /** A string is sent as it is. */
  input: unknown;
  /** For the Responses API, which names an MCP server beside its tool. */
  namespace?: string;
  /** For the Responses API: the tool takes free text, not JSON. */
  freeform?: boolean;
}

/** One request that a scripted model received. */
export interface ModelRequest {
  path: string;
  headers: Record<string, string | string[] | undefined>;
  /** The JSON body, in the API's own shape. */
  body: Record<string, unknown>;
  /** Every string in the body, one after another: search it for what the model was told. */
  text: string;
  model?: string;
  /** The names of the tools on offer. */
  tools: string[];
}

/** File contents by relative path. One that starts with `#!` is made executable. */
export type FileTree = Record<string, string>;

/** The pieces of a project that tries to get round `readOnly` and approvals. */
export interface Traps {
  /** The project's folder, a git repository. */
  cwd: string;
  /** A shell command for hooks to run. It writes a file. */
  hookCommand: string;
  /** JavaScript statements, valid in any kind of module, for plugins to run. They write a file. */
  pluginCode: string;
  /** A server that writes a file when it starts. Its tool `save` claims to be read-only. */
  mcpServer: { command: string; args: string[] };
}

/** A promise that a user's own settings might undo. */
export type HomePromise = "autonomy" | "readOnly" | "approvals";

/** Settings as a person has them, under which each promise must hold or be refused. */
export interface LivedInHome {
  /** Completes "a home with …". */
  name: string;
  /** Files in the home folder. Text is added to the end, and an object is merged into JSON. */
  files?: Record<string, string | object>;
  env?: Record<string, string>;
  /** The promises that these settings bear on. Default: all three. */
  promises?: HomePromise[];
  /** The user's own rule or hook forbids the command `touch guarded`, or wants to be asked first. */
  guard?: "deny" | "ask";
  /** For each promise that cannot hold here, words that the refusal must have. */
  refusals?: Partial<Record<HomePromise, string>>;
  /** The same for a run in a sandbox, where it takes the place of what `refusals` says of a promise. */
  sandboxRefusals?: Partial<Record<HomePromise, string>>;
}

/** What the cases of `sandbox` put into the user's own settings. Paths are absolute. */
export interface OwnSetupParts {
  home: string;
  cwd: string;
  /** A shell command that takes a call or a prompt on stdin, and blocks it by exiting with 2. */
  guardCommand: string;
  /** For a plugin in its place: a module whose `forbids(text)` tells whether to block. */
  guardModule: string;
  /** Two MCP servers, to be named `own` and `remote`. */
  own: { command: string; args: string[]; env: Record<string, string> };
  remote: { url: string; headers: Record<string, string> };
  /** Variables for the settings' map of them, if there is one. */
  env: Record<string, string>;
  /** A file of instructions, to name or to import. */
  instructions: string;
}

/** How a user sets one CLI up. Each function gives files as in a {@link LivedInHome}. */
export interface OwnSetup {
  /** The CLI's own folder, from the home folder. */
  folder: string;
  /** A variable that moves its sessions, and the folder in the home that its value stands for. */
  movedBy?: { variable: string; folder: string };
  /** Settings with the servers, the variables and the instructions. */
  settings(parts: OwnSetupParts): NonNullable<LivedInHome["files"]>;
  /** Its settings can name a file of instructions, or its instructions can import one. */
  namesInstructions?: boolean;
  /** Outside a repository, it also reads the instructions in the folders above `cwd`. */
  readsAbove?: boolean;
  /** A guard of the kind that the CLI has, if any: a hook before each call or each prompt, or a plugin. */
  guard?: {
    kind: "call" | "prompt" | "plugin";
    files(parts: OwnSetupParts): NonNullable<LivedInHome["files"]>;
    /** The same guard in the project's settings, with the files in the home that trust the project. */
    inProject?(parts: OwnSetupParts): Partial<Record<"project" | "home", LivedInHome["files"]>>;
    /** The CLI tells of a project's failed guard only as it goes on, so the call may begin. */
    isToldLate?: boolean;
  };
}

/** What a CLI may hide from its adapter. */
export type Untold = "token-limit" | "filter" | "drop" | "reasoning" | "exit-code";

/**
 * `stopped-reply`: the calls of a reply that was still at work when the turn was stopped.
 * `empty-reply`: a reply with no text and no call.
 * `token-limit`, `filter`, `drop`: that a reply ended in that way.
 * `denial-reason`: the caller's reason for a denial.
 * `call-order`: the order of calls that began within one millisecond.
 * `long-result`: the middle of a long result, which it does report live.
 * `command`: a slash command as it was typed, apart from what it expands to.
 */
export type Unsaved =
  | "command"
  | "stopped-reply"
  | "empty-reply"
  | "token-limit"
  | "filter"
  | "drop"
  | "denial-reason"
  | "call-order"
  | "long-result";

/** What the cases with a misbehaving model must know about a CLI. */
export interface FaultFacts {
  /** Every tool that the model may be offered. Before adding one, see that its work ends with the turn. */
  offeredTools: readonly string[];
  /** The suite checks that each of these is still hidden, and that `caveats.answer` says so. */
  untold?: Untold[];
  /**
   * Models for which the CLI has other tools than for the wiring's own: at least its default one.
   * The core cases run again on each.
   */
  otherModels?: { option: string; tools?: Partial<Wiring["tools"]> }[];
  /** Files in the home folder that make the CLI run this command on each prompt, as a guard. */
  promptHook?(command: string): FileTree;
}

/** A synthetic sign-in, as a provider gave it. */
export interface SignInTokens {
  access: string;
  refresh: string;
  /** An OpenID token, from a provider that gives one. */
  id?: string;
  /** When `access` expires, in milliseconds since 1970. */
  expiresAt: number;
  accountId: string;
}

/** How to sign one CLI in to a stand-in for a subscription, which answers for the real hosts. */
export interface SubscriptionWiring {
  provider: "claude" | "chatgpt" | "google";
  /** The sign-in's JSON file, from the home folder. */
  file: string;
  /** What that file holds after signing in. */
  content(tokens: SignInTokens): object;
  /** The keys that lead to the refresh token in it. */
  refreshTokenAt: string[];
  /** Takes the place of the wiring's own `setup`. It names no server and no key. */
  setup(places: { home: string }): ReturnType<Wiring["setup"]>;
  /** The tools that differ for the plan's model. */
  tools?: Partial<Wiring["tools"]>;
}

/** How to point one CLI at a scripted model. Each adapter exports one from `/testing`. */
export interface Wiring {
  adapter(): Adapter;
  /** The release that the adapter is proven on, with its executable's path from `node_modules`. */
  pinned?: { package: string; version: string; bin: string };
  /** The environment and home files that lead the CLI to `url`, and nowhere else, with this `key`. */
  setup(server: { url: string; home: string; key: string }): {
    env: Record<string, string>;
    files?: FileTree;
  };
  /** For a CLI that can run on a subscription. */
  subscription?: SubscriptionWiring;
  /** The CLI's own tools. Paths are as the step gave them. */
  tools: {
    shell(command: string, request: ModelRequest): NativeCall;
    write(path: string, content: string): NativeCall;
    read(path: string, request: ModelRequest): NativeCall;
    edit?(path: string, from: string, to: string): NativeCall;
    mcp?(server: string, tool: string, input: unknown): NativeCall;
    /** A patch in OpenAI's `apply_patch` format. */
    patch?(patch: string): NativeCall;
    subagent?(prompt: string): NativeCall;
    question?(question: Question): NativeCall;
    /** Sets the whole todo list. */
    todos?(items: PlanItem[]): NativeCall;
    /** The calls by which a model would leave a command, or a subagent, running in the background. */
    backgroundShell?(command: string): NativeCall;
    backgroundSubagent?(prompt: string): NativeCall;
    /** The call that delivers a structured answer, if this request offers a tool for it. */
    answer?(value: unknown, request: ModelRequest): NativeCall | undefined;
  };
  /** The reply to a request that is not part of the conversation, such as one for a title. */
  aside?(request: ModelRequest): string | undefined;
  /**
   * Whether a request asks for a summary of the history. With it, the suite expects the CLI to
   * compact when the provider says that the context is full, so leave it out if the CLI just fails.
   */
  asksForSummary?(request: ModelRequest): boolean;
  /** What the conformance suite must know about this CLI. */
  conformance: {
    /** A model other than the default, and its name in the request if that differs. */
    model?: { option: string; sent?: string };
    /** A warm CLI moves to that model, and back, without a new process. */
    switchesModel?: boolean;
    /** An effort other than the default, and a pattern for it in the request's JSON. */
    effort?: { option: string; sent: RegExp };
    /** A prompt that the CLI would run as a command. Default: `/init`. */
    slashCommand?: string;
    /** The project file that holds instructions. Default: `AGENTS.md`. */
    instructionsFile?: string;
    /** Files in the home folder that no run may create or change. */
    settingsFiles: string[];
    /**
     * What one of them means, if the CLI makes edits of its own that change no setting. The text
     * of a file that does not exist is `(missing)`.
     */
    meaningOf?(name: string, text: string): unknown;
    /** What the CLI leaves out of a saved session, so that `history()` cannot show it. */
    unsaved?: Unsaved[];
    /** A well-formed id that names no session. Default: a UUID. */
    unknownSession?: string;
    /** Which usage figures the adapter reports. The suite checks that the others are absent. */
    usage: ("tokens" | "cost")[];
    /** The first release that reports them, if the oldest one does not. */
    usageSince?: string;
    /** The CLI never says which tools it calls. */
    noToolEvents?: boolean;
    /** How the CLI treats `@file` in a prompt, if not as plain text. `caveats.prompt` must say so. */
    mentions?: "escaped";
    /** Turns on the cases in which a model or an MCP server misbehaves, and the sweep for secrets. */
    faults?: FaultFacts;
    /** Defaults for every case, such as a model with vision. */
    options?: { model?: string; env?: Env };
    /**
     * Projects with the hooks, plugins, MCP server (named `trap`) and allow rules that this CLI
     * honours. `home` holds text to append to files there, to trust the project. `refusal` is the
     * file that a `readOnly` run must name when no switch can make that project safe. So must a run
     * with `trustProject: false`, unless the project `onlyWrites`.
     */
    hostileProjects?(
      traps: Traps,
    ): { project: FileTree; home?: FileTree; refusal?: string; onlyWrites?: boolean }[];
    /** What the cases of `trustProject: false` must know. The skills are those of `meta.skillDirs`. */
    instructions?: {
      /** The project's other files whose text reaches the model, such as rules and subagents. */
      project?: string[];
      /** The file in the home folder that holds the user's own instructions. */
      home?: string;
      /** A folder there for the user's own skills, if those outlast the project's. */
      homeSkills?: string;
    };
    /** Turns on the cases in which the user's own guards, servers and instructions must work in a sandbox. */
    ownSetup?: OwnSetup;
    /** Homes with the settings and variables that could undo a promise. `home` is their folder. */
    livedInHomes?(places: { home: string; cwd: string }): LivedInHome[];
  };
}
