import type { ChildProcess } from "node:child_process";
import type { Host } from "../contract/host.js";
import { limits } from "../contract/limits.js";
import type {
  AdapterEvents,
  Channel,
  Invocation,
  OneWayTransport,
  Parser,
  Prompt,
  Protocol,
  Settings,
  TwoWayTransport,
} from "../contract/transport.js";
import { unexpectedOutput, unexplainedExit } from "../errors/process-failures.js";
import type { CliContext } from "../process/cli-context.js";
import { CliProcess } from "../process/cli-process.js";
import { withContentLength } from "../wire/content-length.js";
import { outputReader } from "../wire/framing.js";
import { LineSplitter, Tail } from "../wire/lines.js";
import { wellFormedJson } from "../wire/well-formed.js";
import type { ManagedConnection, TurnListener } from "./managed.js";

const defaultExitGraceMs = 1000;

const signsOfWork = ["text-delta", "reasoning-delta", "tool-call", "model-request"];

/** Work that a CLI starts by itself would go unseen, and its words would answer the next prompt. */
const betweenTurns = (onWork: () => void): TurnListener => ({
  emit: ({ type }) => signsOfWork.includes(type) && onWork(),
  fail() {},
  pulse() {},
  async ask() {
    onWork();
    return { allow: false, message: "No turn is running." };
  },
});

/** Joins a CLI process to its adapter: output goes to the parser, and events to the turn. */
export class CliConnection implements ManagedConnection {
  readonly #stderr: Tail;
  readonly #prose: Tail;
  #listener = betweenTurns(() => {});
  #process?: CliProcess;
  #protocol?: Protocol;
  #opening?: Promise<void>;
  #closing?: Promise<void>;

  constructor(
    private readonly transport: OneWayTransport | TwoWayTransport,
    private readonly settings: Settings,
    private readonly context: CliContext,
  ) {
    this.#stderr = new Tail(limits.stderrTail, context.secrets.hide);
    this.#prose = new Tail(limits.stderrTail, context.secrets.hide);
  }

  get isTwoWay(): boolean {
    return "protocol" in this.transport;
  }

  get reusable(): boolean {
    return (
      this.#protocol !== undefined && !this.#closing && this.#process?.tree.hasLostRoot === false
    );
  }

  get answersInterrupt(): boolean {
    return this.#process?.isRunning === true && this.#protocol?.interrupt !== undefined;
  }

  get details(): ManagedConnection["details"] {
    if (!this.#process) return {};
    const { launch, exitCode } = this.#process;
    return { argv: [launch.command, ...launch.args], stderr: this.#stderr.text, exitCode };
  }

  get killedBy(): string | undefined {
    return this.#process?.signal;
  }

  async start(prompt: Prompt | undefined, listener: TurnListener): Promise<void> {
    if (!this.#process) {
      // A one-way CLI cannot start before it has its prompt.
      if (!prompt && !this.isTwoWay) return;
      const command = await this.context.path();
      if (this.#closing) return;
      const invocation = await this.invocation(prompt);
      if (this.#closing) return;
      this.spawn(this.plan(command, invocation));
    }
    this.#listener = listener;
    this.#process?.hold(true);
    try {
      this.#opening ??= this.#protocol?.open?.();
      if (this.#opening) await this.#opening;
      if (prompt && !this.#closing) await this.#protocol?.prompt(prompt);
    } catch (error) {
      throw unexpectedOutput(this.context.meta, error, undefined);
    }
  }

  /** Asks the adapter how to start the CLI. */
  invocation(prompt: Prompt = { text: "", attachments: [] }, host: Host = this.context.host) {
    const { transport, settings } = this;
    return "protocol" in transport
      ? transport.invocation(settings, host)
      : transport.invocation(prompt, settings, host);
  }

  /** The process as it would be started. */
  plan(command: string, invocation: Invocation): CliProcess {
    return new CliProcess(command, invocation, this.settings.extraArgs, this.context);
  }

  /** Starts the process. With `unparsed`, a one-way CLI's output is left for the caller to read. */
  spawn(cli: CliProcess, { unparsed = false } = {}): ChildProcess {
    const { transport, settings, context } = this;
    this.#process = cli;
    if (unparsed && !this.isTwoWay) return cli.start(false);
    const channel: Channel = {
      send(message) {
        const json = wellFormedJson(message);
        cli.send(transport.framing === "content-length" ? withContentLength(json) : `${json}\n`);
      },
      emit: (event) => this.#forward(() => [event], event),
      ask: (call) => this.#listener.ask(call),
    };
    let parser: Parser;
    if ("protocol" in transport) {
      this.#protocol = transport.protocol(channel, settings, context.host);
      parser = this.#protocol;
    } else parser = transport.parser(settings, context.host);
    const child = cli.start(this.#protocol !== undefined);
    this.#read(child, cli, parser);
    return child;
  }

  async interrupt(): Promise<void> {
    if (!this.answersInterrupt) return;
    await this.#process?.tree.members();
    await this.#protocol?.interrupt?.();
  }

  rest(): void {
    this.#listener = betweenTurns(() => void this.close(true).catch(() => {}));
    this.#process?.hold(false);
  }

  close(urgent = false): Promise<void> {
    const graceMs = urgent ? 0 : (this.transport.exitGraceMs ?? defaultExitGraceMs);
    this.#closing ??= (async () => {
      await this.#process?.stop(graceMs);
      await this.context.release();
    })();
    return this.#closing;
  }

  #read(child: ChildProcess, cli: CliProcess, parser: Parser): void {
    const stdout = outputReader(this.transport.framing, {
      message: (message) => this.#forward(() => parser.message(message), message),
      prose: (line) => this.#prose.push(`${line}\n`),
      fail: (error) => this.#listener.fail(error),
    });
    const { hide } = this.context.secrets;
    const onStderrLine = (line: string) =>
      this.#forward(() => parser.stderr?.(hide(line).slice(0, limits.stderrTail)), line);
    const stderr = new LineSplitter(onStderrLine, limits.stderrTail, onStderrLine);

    const pipe = child.stdout;
    child.once("exit", () => pipe?.resume());
    pipe?.setEncoding("utf8").on("data", (chunk: string) => {
      this.#listener.pulse();
      stdout.push(chunk);
      // What an exited CLI left in the pipe is little, and must be read before the pipe is closed.
      const backlog = cli.isRunning ? this.#listener.backlog?.() : undefined;
      if (!backlog) return;
      pipe?.pause();
      void backlog.then(() => pipe?.resume());
    });
    child.stderr?.setEncoding("utf8").on("data", (chunk: string) => {
      this.#listener.pulse();
      this.#stderr.push(chunk);
      if (parser.stderr) stderr.push(chunk);
    });
    const onFinished = () => {
      stdout.flush();
      stderr.flush();
      const exit = { exitCode: cli.exitCode, stderr: this.#stderr.text, stdout: this.#prose.text };
      // A protocol may take a few promise steps to turn its last message into the ending.
      setImmediate(() => {
        this.#forward(() => parser.exit?.(exit), exit);
        this.#listener.fail(unexplainedExit(this.context.meta, exit, cli.signal));
      });
    };
    cli.finished.then(onFinished, (error: unknown) => this.#listener.fail(error));
  }

  #forward(parse: () => AdapterEvents, raw: unknown): void {
    try {
      for (const event of parse() ?? []) this.#listener.emit(event);
    } catch (error) {
      this.#listener.fail(unexpectedOutput(this.context.meta, error, raw));
    }
  }
}
