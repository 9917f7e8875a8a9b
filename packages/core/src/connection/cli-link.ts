import type { ChildProcess } from "node:child_process";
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
import type { Machine } from "../host.js";
import { limits } from "../limits.js";
import { LineSplitter, Tail } from "../process/lines.js";
import { wellFormedJson } from "../well-formed.js";
import { CliProcess } from "./cli-process.js";
import { withContentLength } from "./content-length.js";
import { unexpectedOutput, unexplainedExit } from "./failures.js";
import type { Link, Sink } from "./link.js";
import { outputReader } from "./output.js";

const defaultExitGraceMs = 1000;

const signsOfWork = ["text-delta", "reasoning-delta", "tool-call", "model-request"];

/** Work that a CLI starts by itself would go unseen, and its words would answer the next prompt. */
const betweenTurns = (onWork: () => void): Sink => ({
  emit: ({ type }) => signsOfWork.includes(type) && onWork(),
  fail() {},
  pulse() {},
  async ask() {
    onWork();
    return { allow: false, message: "No turn is running." };
  },
});

export type CliTransport = OneWayTransport | TwoWayTransport;

export function invoke(
  transport: CliTransport,
  prompt: Prompt,
  settings: Settings,
  host: Machine["host"],
): Invocation | Promise<Invocation> {
  return "protocol" in transport
    ? transport.invocation(settings, host)
    : transport.invocation(prompt, settings, host);
}

/** Joins a CLI process to its adapter: output goes to the parser, and events to the turn. */
export class CliLink implements Link {
  readonly #stderr: Tail;
  readonly #prose: Tail;
  #sink = betweenTurns(() => {});
  #process?: CliProcess;
  #protocol?: Protocol;
  #opening?: Promise<void>;
  #closing?: Promise<void>;

  constructor(
    private readonly transport: CliTransport,
    private readonly settings: Settings,
    private readonly machine: Machine,
  ) {
    this.#stderr = new Tail(limits.stderrTail, machine.site.secrets.hide);
    this.#prose = new Tail(limits.stderrTail, machine.site.secrets.hide);
  }

  get reusable(): boolean {
    return (
      this.#protocol !== undefined && !this.#closing && this.#process?.tree.hasLostRoot === false
    );
  }

  get details(): Link["details"] {
    if (!this.#process) return {};
    const { launch, exitCode } = this.#process;
    return { argv: [launch.command, ...launch.args], stderr: this.#stderr.text, exitCode };
  }

  get killedBy(): string | undefined {
    return this.#process?.signal;
  }

  async start(prompt: Prompt | undefined, sink: Sink): Promise<void> {
    const { transport, settings, machine } = this;
    if (!this.#process) {
      // A one-way CLI cannot start before it has its prompt.
      if (!prompt && "parser" in transport) return;
      const command = await machine.path();
      if (this.#closing) return;
      const first = prompt ?? { text: "", attachments: [] };
      const invocation = await invoke(transport, first, settings, machine.host);
      if (this.#closing) return;
      this.spawn(new CliProcess(command, invocation, settings.extraArgs, machine));
    }
    await this.deliver(prompt, sink);
  }

  /** Starts the process and reads its output. */
  spawn(cli: CliProcess): ChildProcess {
    const { transport, settings, machine } = this;
    const channel: Channel = {
      send(message) {
        const json = wellFormedJson(message);
        cli.send(transport.framing === "content-length" ? withContentLength(json) : `${json}\n`);
      },
      emit: (event) => this.#forward(() => [event], event),
      ask: (call) => this.#sink.ask(call),
    };
    let parser: Parser;
    if ("protocol" in transport) {
      this.#protocol = transport.protocol(channel, settings, machine.host);
      parser = this.#protocol;
    } else parser = transport.parser(settings, machine.host);
    this.#process = cli;
    const child = cli.start(this.#protocol !== undefined);
    this.#read(child, cli, parser);
    return child;
  }

  /** Makes `sink` the running turn, and sends a two-way CLI its prompt. */
  async deliver(prompt: Prompt | undefined, sink: Sink): Promise<void> {
    this.#sink = sink;
    this.#process?.hold(true);
    try {
      this.#opening ??= this.#protocol?.open?.();
      if (this.#opening) await this.#opening;
      if (prompt && !this.#closing) await this.#protocol?.prompt(prompt);
    } catch (error) {
      throw unexpectedOutput(this.machine.site.meta, error, undefined);
    }
  }

  async interrupt(): Promise<boolean> {
    if (!this.#process?.isRunning || !this.#protocol?.interrupt) return false;
    await this.#process.tree.members();
    await this.#protocol.interrupt();
    return true;
  }

  rest(): void {
    this.#sink = betweenTurns(() => void this.close(true).catch(() => {}));
    this.#process?.hold(false);
  }

  close(urgent = false): Promise<void> {
    const graceMs = urgent ? 0 : (this.transport.exitGraceMs ?? defaultExitGraceMs);
    this.#closing ??= (async () => {
      await this.#process?.stop(graceMs);
      await this.machine.release();
    })();
    return this.#closing;
  }

  #read(child: ChildProcess, cli: CliProcess, parser: Parser): void {
    const stdout = outputReader(this.transport.framing, {
      message: (message) => this.#forward(() => parser.message(message), message),
      prose: (line) => this.#prose.push(`${line}\n`),
      fail: (error) => this.#sink.fail(error),
    });
    const { hide } = this.machine.site.secrets;
    const onStderrLine = (line: string) =>
      this.#forward(() => parser.stderr?.(hide(line).slice(0, limits.stderrTail)), line);
    const stderr = new LineSplitter(onStderrLine, limits.stderrTail, onStderrLine);

    const pipe = child.stdout;
    child.once("exit", () => pipe?.resume());
    pipe?.setEncoding("utf8").on("data", (chunk: string) => {
      this.#sink.pulse();
      stdout.push(chunk);
      // What an exited CLI left in the pipe is little, and must be read before the pipe is closed.
      const backlog = cli.isRunning ? this.#sink.backlog?.() : undefined;
      if (!backlog) return;
      pipe?.pause();
      void backlog.then(() => pipe?.resume());
    });
    child.stderr?.setEncoding("utf8").on("data", (chunk: string) => {
      this.#sink.pulse();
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
        this.#sink.fail(unexplainedExit(this.machine.site.meta, exit, cli.signal));
      });
    };
    cli.finished.then(onFinished, (error: unknown) => this.#sink.fail(error));
  }

  #forward(parse: () => AdapterEvents, raw: unknown): void {
    try {
      for (const event of parse() ?? []) this.#sink.emit(event);
    } catch (error) {
      this.#sink.fail(unexpectedOutput(this.machine.site.meta, error, raw));
    }
  }
}
