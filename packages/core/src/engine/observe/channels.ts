import type { Channel } from "node:diagnostics_channel";
import type { AnyAgentError } from "../../protocol/error.js";
import type { AgentEvent, CliMessage } from "../../protocol/events.js";
import { diagnosticsChannel } from "../../system/node-modules.js";

/** One prompt on one agent. The same object comes with all that is published about it. */
export interface PublishedRun {
  agent: { id: string; name: string };
  prompt: string;
  model?: string;
  systemPrompt?: string;
  resume?: string;
  hasSchema: boolean;
  /** The `caller` of each call that it makes to host tools. The turns of a session share them. */
  toolCallers: string[];
  /** Gives a copy of a JSON value with the run's secrets hidden. It knows them all once the run has ended. */
  redact<Data>(data: Data): Data;
}

/** A call to a tool of `serveTools`, before it runs. */
export interface HostToolCall {
  /** One of a run's `toolCallers`. It ends with a colon and that run's name for the server. */
  caller?: string;
  name: string;
  input: unknown;
  /** Has the tool run within `wrapper`, as for an async context. Call it at once. */
  around(wrapper: <Outcome>(execute: () => Promise<Outcome>) => Promise<Outcome>): void;
}

/** What is published on each `diagnostics_channel`, whose name is `anyagent:` and the key. */
export interface Diagnostics {
  spawn: { pid?: number; argv: string[]; cwd: string };
  message: CliMessage & { agent: string; pid?: number };
  /** A line that is no message. */
  output: { pid?: number; stream: "stdout" | "stderr"; line: string };
  exit: { pid?: number; exitCode?: number; signal?: string; error?: string; durationMs: number };
  "run:start": { run: PublishedRun };
  "run:event": { run: PublishedRun; event: AgentEvent };
  "tool:call": HostToolCall;
  "run:end": { run: PublishedRun; error?: AnyAgentError };
}

export interface TypedChannel<Data> {
  readonly hasSubscribers: boolean;
  publish(data: Data): void;
}

// Node holds a channel only weakly, and older releases lose its subscribers with it.
const opened = new Map<string, Channel>();

export function channel<Name extends keyof Diagnostics>(
  name: Name,
): TypedChannel<Diagnostics[Name]> {
  const found = opened.get(name) ?? diagnosticsChannel().channel(`anyagent:${name}`);
  opened.set(name, found);
  return found;
}

export type Subscribers = { [Name in keyof Diagnostics]?: (data: Diagnostics[Name]) => void };

/** Listens on these channels, and gives the function that stops that. */
export function subscribe(subscribers: Subscribers): () => void {
  const entries = Object.entries(subscribers) as [keyof Diagnostics, (data: unknown) => void][];
  for (const [name, listener] of entries) {
    channel(name);
    diagnosticsChannel().subscribe(`anyagent:${name}`, listener);
  }
  return () => {
    for (const [name, listener] of entries)
      diagnosticsChannel().unsubscribe(`anyagent:${name}`, listener);
  };
}
