import type { ChildProcess } from "node:child_process";
import type { Host } from "../../adapter/host.js";
import type {
  Invocation,
  OneWayTransport,
  Prompt,
  Protocol,
  TwoWayTransport,
} from "../../adapter/transport.js";
import { deferred } from "../../async/timing.js";
import type { Capability } from "../../protocol/capabilities.js";
import type { AnyAgentError } from "../../protocol/error.js";
import { CliProcess } from "../process/cli-process.js";
import { CliWire } from "./cli-wire.js";
import { cannotCompact, type ManagedConnection, type TurnListener } from "./managed.js";
import type { Request } from "./request.js";
import { Traffic } from "./traffic.js";
import type { VersionGate } from "./version.js";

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
  askUser: async () => void onWork(),
});

/** One CLI process and its adapter, over any number of turns. */
export class CliConnection implements ManagedConnection {
  readonly traffic: Traffic;
  #wire?: CliWire;
  #protocol?: Protocol;
  #opening?: Promise<void>;
  #closing?: Promise<void>;
  /** The version that the handshake gave. */
  readonly #told = deferred<string | undefined>();
  #objection?: Promise<AnyAgentError | undefined>;

  constructor(
    private readonly transport: OneWayTransport | TwoWayTransport,
    private readonly request: Request,
    private readonly versionGate: VersionGate,
  ) {
    this.traffic = new Traffic(request.context);
  }

  get confinement() {
    return this.request.context.confinement;
  }

  get isTwoWay(): boolean {
    return "protocol" in this.transport;
  }

  get reusable(): boolean {
    return this.isTwoWay && !this.#closing && this.#wire?.cli.tree.hasLostRoot === false;
  }

  get answersInterrupt(): boolean {
    return this.#wire?.cli.isRunning === true && this.#protocol?.interrupt !== undefined;
  }

  get details(): ManagedConnection["details"] {
    return this.#wire?.details ?? {};
  }

  get killedBy(): string | undefined {
    return this.#wire?.cli.signal;
  }

  get switchModel(): ManagedConnection["switchModel"] {
    return this.#protocol?.switchModel?.bind(this.#protocol);
  }

  async start(prompt: Prompt | undefined, listener: TurnListener, uses?: Capability[]) {
    // `agent.raw` gives no `uses`, since it checks nothing.
    const requireVersion = uses && this.#checkVersion(uses);
    if (requireVersion && !this.#mayLoadUnchecked) await requireVersion();
    // A one-way CLI cannot start before it has its prompt, but its adapter may already object.
    if (!prompt && !this.isTwoWay) return void (await this.invocation());
    if (!this.#wire) await this.#launch();
    const wire = this.#wire;
    if (!wire) return;
    wire.listener = listener;
    wire.cli.hold(true);
    const isWanted = () => !this.#closing && !listener.isOver;
    try {
      if (this.#learnsVersionInHandshake) this.#openForVersion(wire);
      if (requireVersion) await requireVersion();
      if (isWanted()) this.#opening ??= this.#open(wire);
      if (isWanted() && this.#opening) await this.#opening;
      // The handshake may have failed the turn, as when an MCP server did not start.
      if (prompt && isWanted()) await this.#prompt(prompt, listener);
    } catch (error) {
      wire.fail(error);
    }
  }

  async nextModel(listener: TurnListener, uses: Capability[], asked?: string) {
    if (this.isTwoWay) await this.start(undefined, listener, uses);
    if (listener.isOver) return undefined;
    return this.#protocol?.model ? this.#protocol.model() : asked;
  }

  async compact(): Promise<void> {
    if (!this.#protocol?.compact) throw cannotCompact(this.request.context.meta);
    try {
      await this.#protocol.compact();
    } catch (error) {
      this.#wire?.fail(error);
    }
  }

  async outdated(): Promise<AnyAgentError | undefined> {
    const version = this.#protocol?.version?.();
    this.#told.resolve(version);
    const isKnown = version !== undefined && this.versionGate.isInHandshake;
    return isKnown || this.#wire?.cli.isRunning === false ? this.#objection : undefined;
  }

  /** Asks the adapter how to start the CLI. */
  invocation(host: Host = this.request.host) {
    const { prompt, settings } = this.request;
    return "protocol" in this.transport
      ? this.transport.invocation(settings, host)
      : this.transport.invocation(prompt, settings, host);
  }

  /** The process as it would be started. */
  plan(command: string, invocation: Invocation): CliProcess {
    const { settings, context } = this.request;
    return new CliProcess(command, invocation, settings.extraArgs, context);
  }

  /** Starts the process. With `unparsed`, a one-way CLI's output is left for the caller to read. */
  spawn(cli: CliProcess, { unparsed = false } = {}): ChildProcess {
    const { transport } = this;
    const { settings, context, host } = this.request;
    const wire = new CliWire(
      cli,
      transport,
      context,
      betweenTurns(() => {}),
      this.traffic,
    );
    this.#wire = wire;
    if ("parser" in transport) {
      return unparsed ? cli.start(false) : wire.start(transport.parser(settings, host), false);
    }
    this.#protocol = transport.protocol(wire.channel, settings, host);
    return wire.start(this.#protocol, true);
  }

  async interrupt(): Promise<void> {
    if (!this.answersInterrupt) return;
    // The stop has just refused what the CLI was asking. Given a moment, it would tell the model.
    await this.#wire?.cli.tree.members({ atOnce: true });
    await this.#protocol?.interrupt?.();
  }

  rest(): void {
    if (!this.#wire) return;
    this.#wire.listener = betweenTurns(() => void this.close(true).catch(() => {}));
    this.#wire.cli.hold(false);
  }

  close(urgent = false): Promise<void> {
    const graceMs = urgent ? 0 : (this.transport.exitGraceMs ?? defaultExitGraceMs);
    this.#closing ??= (async () => {
      // Who made a change between turns can be told only while the processes live.
      this.confinement?.wake();
      await this.#wire?.cli.stop(graceMs);
      await this.request.context.release();
    })();
    return this.#closing;
  }

  /** A two-way CLI may load while its version is asked for, unless an old release might load the project's code with it. */
  get #mayLoadUnchecked(): boolean {
    const { access, trustProject } = this.request.settings;
    return this.isTwoWay && access === "full" && trustProject;
  }

  get #learnsVersionInHandshake(): boolean {
    return this.#mayLoadUnchecked && this.versionGate.isInHandshake;
  }

  /** Starts to find out whether the CLI is new enough, and gives the way to wait for that. */
  #checkVersion(uses: Capability[]): () => Promise<void> {
    // A warm CLI has nothing to resume.
    const needs = uses.filter((use) => use !== "resume" || !this.#wire);
    const objection = this.versionGate.objection(
      needs,
      this.#learnsVersionInHandshake ? this.#told.promise : undefined,
    );
    this.#objection = objection.catch(() => undefined);
    return async () => {
      const error = await objection;
      if (error) throw error;
    };
  }

  #openForVersion(wire: CliWire): void {
    this.#opening ??= this.#open(wire);
    const tell = () => this.#told.resolve(this.#protocol?.version?.());
    void Promise.resolve(this.#opening).then(tell, tell);
  }

  #prompt(prompt: Prompt, listener: TurnListener): void | Promise<void> {
    if (this.isTwoWay) this.confinement?.prompted();
    const prompting = this.#protocol?.prompt(prompt);
    listener.prompted?.(this.#protocol?.steer?.bind(this.#protocol));
    return prompting;
  }

  #open(wire: CliWire): Promise<void> | undefined {
    const opening = this.#protocol?.open?.();
    const limit = this.#protocol?.openTimeout;
    if (!opening || !limit) return opening;
    const giveUp = () => {
      const message = typeof limit.message === "string" ? limit.message : limit.message();
      if (message === undefined) return;
      wire.channel.emit({ type: "failed", reason: "stalled", message, stillRunning: true });
    };
    const timer = setTimeout(giveUp, limit.ms).unref();
    return opening.finally(() => clearTimeout(timer));
  }

  async #launch(): Promise<void> {
    const command = await this.request.context.path();
    if (this.confinement) await this.confinement.ready();
    if (this.#closing) return;
    const invocation = await this.invocation();
    if (!this.#closing) this.spawn(this.plan(command, invocation));
  }
}
