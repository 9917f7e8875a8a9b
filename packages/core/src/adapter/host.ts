import type { AdapterEvent } from "../protocol/events.js";
import type { Env } from "../protocol/option-values.js";
import type { Requester, RpcFormat } from "./rpc.js";

/** How a short command ended. */
export interface CommandResult {
  stdout: string;
  stderr: string;
  /** Absent when a signal ended it. */
  exitCode?: number;
}

/** Options for {@link Host.probe}. */
export interface ProbeOptions {
  /** Written to stdin, which is then closed. */
  input?: string;
  /** Merged over the run's environment. */
  env?: Env;
  /** For a server: stdin stays open until the output so far passes this test. */
  until?: (stdout: string) => boolean;
  /** Takes stdout through a file, for a CLI that exits before a pipe has drained. Not with `until`. */
  viaFile?: boolean;
}

/** How to start the CLI for {@link Host.query}. */
export interface Query {
  args: string[];
  rpc: RpcFormat;
  framing?: "json-lines" | "content-length";
  /** Merged over the run's environment. */
  env?: Env;
  /** Sees each message. A `failed` event ends the query. */
  message?(message: never): Iterable<AdapterEvent> | undefined;
}

/** An adapter's only view of the machine. Core does the I/O, so adapters stay pure. */
export interface Host {
  platform: NodeJS.Platform;
  isRoot: boolean;
  /** The home folder that the CLI will see. */
  home: string;
  /** The account's own home folder, for a CLI that asks the system and not its environment. */
  accountHome(): string;
  /** The absolute folder that the CLI will run in. */
  cwd: string;
  /**
   * The environment that the CLI will get, before the adapter's own additions. On Windows, a name
   * is found in any case.
   */
  env: Readonly<Env>;
  /** `cwd` and each folder above it, nearest first. */
  ancestors: readonly string[];
  /**
   * A file's text, from UTF-8 or from UTF-16 with a BOM, or `undefined` if no file is there. It throws
   * if the file cannot be read. Relative paths start from `cwd`.
   */
  readText(path: string): string | undefined;
  /**
   * The objects in a file with one to a line, read as a stream. It rejects if the file cannot be
   * read, or if no line of it is JSON.
   */
  readRows<Row>(path: string): Promise<Row[]>;
  /**
   * Ever more lines from one end of a file that may be large, and at last all of it, up to
   * 128 MiB. Stop as soon as one has what you need. A missing file gives none.
   */
  readExcerpts(path: string, from: "start" | "end"): Iterable<string>;
  /** The names in a folder; none if no folder is there. It throws if the folder cannot be read. */
  list(path: string): string[];
  exists(path: string): boolean;
  /** When a file was last written, or `undefined` if it is missing. */
  modifiedAt(path: string): Date | undefined;
  /** The path with its links resolved and in its real case, or `undefined` if it is missing. */
  realPath(path: string): string | undefined;
  /** The path by which the CLI knows one of its own files. In a sandbox on macOS, that is a copy's. */
  asSeen(path: string): string;
  /**
   * Declares a private file, and gives its path. Core writes it just before the CLI or a probe
   * starts, and removes it afterwards. `name` may hold folders.
   */
  tempFile(name: string, content: string | Uint8Array): string;
  /**
   * Declares an empty file by which the CLI remembers a step of its first start, so that it skips
   * one which would change the user's settings. Core creates it just before the CLI or a probe
   * starts, if its folder exists and it does not, and leaves it there.
   */
  markerFile(path: string): void;
  /** A new UUID. */
  randomId(): string;
  /** Runs the CLI with other arguments, under a time limit. A non-zero exit is not an error. */
  probe(args: string[], options?: ProbeOptions): Promise<CommandResult>;
  /** Starts the CLI as a server, lets `ask` put requests to it, and ends it. It has a time limit. */
  query<Result>(query: Query, ask: (server: Requester) => Promise<Result>): Promise<Result>;
}
