import type { ChildProcess } from "node:child_process";
import { unexpectedOutput, unexplainedExit } from "../../adapter/failures/process-failures.js";
import type {
  AdapterEvents,
  Channel,
  OneWayTransport,
  Parser,
  Protocol,
  TwoWayTransport,
} from "../../adapter/transport.js";
import { limits } from "../../protocol/limits.js";
import type { CliContext } from "../process/cli-context.js";
import type { CliProcess } from "../process/cli-process.js";
import { type FileFollower, followFile, followNewFile } from "../process/follow-file.js";
import { withContentLength } from "../wire/content-length.js";
import { outputReader } from "../wire/framing.js";
import { LineSplitter, Tail } from "../wire/lines.js";
import { Requests } from "../wire/requests.js";
import { wellFormedJson } from "../wire/well-formed.js";
import type { TurnListener } from "./managed.js";
import { Traffic } from "./traffic.js";

type Format = Pick<OneWayTransport | TwoWayTransport, "framing">;
type Reader = Parser & Pick<Protocol, "rpc" | "answer">;

/** The pipes of one CLI process: output goes to a parser, and its events to the listener. */
export class CliWire {
  readonly channel: Channel;
  readonly #requests: Requests;
  readonly #stderr: Tail;
  readonly #prose: Tail;
  readonly #logs: FileFollower[] = [];
  readonly #outputs = new Set<FileFollower>();

  constructor(
    readonly cli: CliProcess,
    private readonly format: Format,
    private readonly context: CliContext,
    public listener: TurnListener,
    private readonly traffic = new Traffic(context),
  ) {
    const send = (message: unknown) => {
      const json = wellFormedJson(message);
      traffic.message("sent", message);
      cli.send(format.framing === "content-length" ? withContentLength(json) : `${json}\n`);
    };
    this.#requests = new Requests(send, (failure) =>
      this.listener.emit({ ...failure, type: "failed", stillRunning: true }),
    );
    this.#stderr = new Tail(limits.stderrTail, context.secrets.hide);
    this.#prose = new Tail(limits.stderrTail, context.secrets.hide);
    this.channel = {
      send,
      request: (method, params) => this.#requests.request(method, params),
      emit: (event) => this.#forward(() => [event], event),
      ask: (call) => this.listener.ask(call),
      askUser: (question) => this.listener.askUser(question),
      followLog: (path, read) => this.#follow(this.#located(path), read),
      followOutput: (find, read) => this.#followOutput(() => this.#located(find()), read),
    };
  }

  /** What an error should say about the process. */
  get details() {
    const { launch, exitCode } = this.cli;
    return { argv: [launch.command, ...launch.args], stderr: this.#stderr.text, exitCode };
  }

  /** Spawns the process, and reads it until it ends. */
  start(parser: Reader, keepStdin: boolean): ChildProcess {
    this.#requests.peer = parser;
    const child = this.cli.start(keepStdin);
    const { launch, invocation } = this.cli;
    this.traffic.started(child.pid, { ...invocation.env, ...launch.env });
    if (typeof invocation.stdin === "string") this.traffic.message("sent", invocation.stdin);
    const readers = [this.#readStdout(child, parser), this.#readStderr(child, parser)];
    const onFinished = () => {
      for (const log of this.#logs) log.catchUp();
      for (const reader of readers) reader.flush();
      for (const log of [...this.#logs.splice(0), ...this.#outputs]) log.close();
      this.#outputs.clear();
      // A protocol may take a few promise steps to turn its last message into the ending.
      setImmediate(() => this.#onExit(parser));
    };
    this.cli.finished.then(onFinished, (error: unknown) => this.fail(error));
    return child;
  }

  /** Ends the turn for what an adapter threw. A request that the CLI turned down keeps its words. */
  fail(thrown: unknown, raw?: unknown): void {
    const failure = this.#requests.failureBehind(thrown);
    if (failure) this.channel.emit({ ...failure, type: "failed" });
    else this.listener.fail(unexpectedOutput(this.context.meta, thrown, raw));
  }

  #readStdout(child: ChildProcess, parser: Reader) {
    const pipe = child.stdout;
    const parse = (message: unknown) => {
      this.traffic.message("received", message);
      this.#requests.receive(message);
      return parser.message(message);
    };
    const reader = outputReader(this.format.framing, {
      message: (message) => this.#forward(parse, message),
      prose: (line) => {
        this.traffic.output("stdout", line);
        this.#prose.push(`${line}\n`);
        this.#forward(() => parser.prose?.(this.context.secrets.hide(line)), line);
      },
      fail: (error) => this.listener.fail(error),
    });
    child.once("exit", () => pipe?.resume());
    pipe?.setEncoding("utf8").on("data", (chunk: string) => {
      this.listener.pulse();
      for (const file of [...this.#logs, ...this.#outputs]) file.catchUp();
      reader.push(chunk);
      // What an exited CLI left in the pipe is little, and must be read before the pipe is closed.
      const backlog = this.cli.isRunning ? this.listener.backlog?.() : undefined;
      if (!backlog) return;
      pipe.pause();
      void backlog.then(() => pipe.resume());
    });
    return reader;
  }

  /** Lines for people, which may quote a secret. */
  #redactedLines(read: (line: string) => AdapterEvents): LineSplitter {
    const parse = (line: string) =>
      read(this.context.secrets.hide(line).slice(0, limits.stderrTail));
    const onLine = (line: string) => this.#forward(parse, line);
    return new LineSplitter(onLine, limits.stderrTail, onLine);
  }

  #located(path: string | undefined): string | undefined {
    const { confinement } = this.context;
    return path && confinement ? confinement.locate(path) : path;
  }

  #follow(path: string | undefined, read: (line: string) => AdapterEvents): void {
    if (!path || !this.cli.isRunning) return;
    const lines = this.#redactedLines(read);
    try {
      this.#logs.push(followFile(path, (text) => lines.push(text)));
    } catch {
      // A log only adds to what the CLI says, so the turn goes on without it.
    }
  }

  #followOutput(find: () => string | undefined, read: (text: string) => AdapterEvents) {
    if (!this.cli.isRunning) return () => {};
    const follower = followNewFile(find, (text) => {
      this.listener.pulse();
      this.#forward(read, text);
    });
    this.#outputs.add(follower);
    return () => void (this.#outputs.delete(follower) && follower.close());
  }

  #readStderr({ stderr: pipe }: ChildProcess, parser: Reader) {
    const lines = this.#redactedLines((line) => {
      this.traffic.output("stderr", line);
      return parser.stderr?.(line);
    });
    pipe?.setEncoding("utf8").on("data", (chunk: string) => {
      this.listener.pulse();
      this.#stderr.push(chunk);
      if (parser.stderr || this.traffic.wantsOutput) lines.push(chunk);
    });
    return lines;
  }

  #onExit(parser: Reader): void {
    const exit = {
      exitCode: this.cli.exitCode,
      stderr: this.#stderr.text,
      stdout: this.#prose.text,
    };
    this.#forward(() => parser.exit?.(exit), exit);
    const error = unexplainedExit(this.context.meta, exit, this.cli.signal);
    this.listener.fail(error);
    this.#requests.end(error);
  }

  #forward<Raw>(parse: (raw: Raw) => AdapterEvents, raw: Raw): void {
    try {
      for (const event of parse(raw) ?? []) this.listener.emit(event);
    } catch (error) {
      this.fail(error, raw);
    }
  }
}
