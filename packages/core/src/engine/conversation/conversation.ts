import type { AnyAgentError } from "../../protocol/error.js";
import type { Budget } from "../../protocol/option-values.js";
import type { RunOptions } from "../../protocol/options.js";
import { allowance } from "../../protocol/spending.js";
import type { ManagedConnection, TurnListener } from "../connection/managed.js";
import { checkProject, projectWarnings } from "../connection/objections.js";
import {
  type AgentChoice,
  buildRequest,
  type Request,
  type Subject,
} from "../connection/request.js";
import { filesOnDisk, noFiles } from "../diffs/files.js";
import { Meter } from "../run/meter.js";
import { Progress } from "../run/progress.js";
import { OpenRequests } from "../run/requests.js";
import type { RunControl } from "../run/run.js";
import { type Answer, Turn } from "../run/turn.js";
import { Account } from "./account.js";
import { withSavedRuns } from "./history.js";
import { type Job, runJob, type StartInput } from "./job.js";
import { SandboxWatch } from "./sandbox-watch.js";
import { runningTurns } from "./session-lease.js";
import { Unanswered, wasRefused, wasRejected } from "./unanswered.js";
import { WarmProcess } from "./warm-process.js";

export interface TurnInput
  extends StartInput,
    Pick<RunControl, "backlog" | "steering" | "requests"> {
  text: string;
  isOurs?: boolean;
  progress: Progress;
}

const startTimeoutMs = 120_000;

/** The session that the next turn resumes, or forks. */
interface Thread {
  id?: string;
  isToFork: boolean;
}

/** Runs turns one at a time, and threads the session id through them. */
export class Conversation {
  #thread: Thread;
  /** What to go back to, if the session that a failed turn began turns out not to be saved. */
  #threadBefore?: Thread;
  readonly #unanswered = new Unanswered();
  readonly #process: WarmProcess;
  readonly #account: Account;
  /** What the agent is told with its next prompt. */
  readonly notices = new Set<string>();

  constructor(
    readonly agent: AgentChoice,
    { resume, forkSession = false }: RunOptions,
    /** With none, each turn's process ends with the turn. */
    private readonly keepAliveMs?: number,
    budget?: Budget,
  ) {
    this.#account = new Account(budget);
    this.#thread = { id: resume, isToFork: forkSession };
    this.#process = new WarmProcess(this, keepAliveMs);
  }

  /** Known once there is history under it. */
  get id(): string | undefined {
    return this.#thread.isToFork ? undefined : this.#thread.id;
  }

  /** Starts the agent ahead of its first prompt. */
  async warm(input: StartInput): Promise<void> {
    this.#account.requireRoom(this.agent.meta, input.options);
    await this.#checkWhatWasSaved(input);
    const request = this.#request(input);
    const meter = new Meter(new Progress(() => {}), { options: input.options, limits: [] });
    const options = { idleTimeoutMs: startTimeoutMs, ...input.options };
    await this.#use<void>({ ...input, options }, request, {
      begin: async (connection, supervisor) => {
        if (await this.#checkPrices(connection, supervisor, request, meter))
          await connection.start(undefined, supervisor, request.uses);
        supervisor.succeed();
      },
      costUsd: () => 0,
    });
  }

  /** Has the agent replace the history with a summary. */
  async compact(input: StartInput): Promise<void> {
    await this.#checkWhatWasSaved(input);
    if (this.id === undefined) return;
    this.#account.requireRoom(this.agent.meta, input.options);
    this.#unanswered.dropSaved();
    const request = this.#request(input);
    const { adapter } = this.agent;
    const { cwd } = request.settings;
    const progress = new Progress(() => {});
    // A summary that has been paid for is not thrown away, so no limit stops it.
    const meter = new Meter(progress, { options: input.options, limits: [] });
    const context = {
      meter,
      adapter,
      options: {},
      cwd,
      files: noFiles,
      progress,
      requests: new OpenRequests(),
      isCommand: true,
    };
    await this.#use<Answer>(input, request, {
      begin: async (connection, supervisor) => {
        const turn = new Turn(supervisor, context);
        await connection.start(undefined, turn, [...request.uses, "compact"]);
        if (await this.#checkPrices(connection, turn, request, meter))
          await connection.compact(turn);
      },
      costUsd: () => meter.usage?.costUsd,
    }).finally(() => this.#account.add(meter));
  }

  async turn(input: TurnInput): Promise<Answer> {
    const { text, isOurs, progress } = input;
    this.#account.requireRoom(this.agent.meta, input.options, progress);
    if (this.#unanswered.isInDoubt) await this.#checkWhatWasSaved(input);
    const unanswered = isOurs ? [] : this.#unanswered.messages;
    const subject = { text, isOurs, unanswered, notices: [...this.notices] };
    let request: Request;
    try {
      request = this.#request(input, subject);
    } catch (error) {
      if (!(await this.#endSandbox(input))) throw error;
      request = this.#request(input, subject);
    }
    if (request.isCommand) this.#unanswered.dropSaved();
    if (isOurs || request.isCommand) return this.#play(input, request);
    try {
      const answer = await this.#play(input, request);
      this.#unanswered.clear();
      return answer;
    } catch (error) {
      this.#unanswered.failed(request.messages, error as AnyAgentError, progress.modelReplies > 0);
      throw error;
    }
  }

  /** Whether a turn with these options would know the earlier ones. If not, it begins a new session. */
  remembers(input: TurnInput): boolean {
    const isLost = input.options.ephemeral && !this.#process.canServe(this.#request(input));
    if (isLost) this.#thread = { isToFork: false };
    return this.id !== undefined;
  }

  /** Ends a resting sandbox in which something that the agent started may still run, and tells whether it did. */
  async endLeftovers(input: TurnInput): Promise<boolean> {
    return this.#process.connection?.confinement?.hasLeftovers ? this.#endSandbox(input) : false;
  }

  /** Ends the warm process, if there is one. */
  close(): Promise<void> {
    return this.#process.close();
  }

  async #play(input: TurnInput, request: Request): Promise<Answer> {
    const { options, progress, backlog, steering, requests } = input;
    const { adapter } = this.agent;
    const { prompt, settings, isCommand } = request;
    for (const warning of projectWarnings(adapter, request)) progress.emit(warning);
    const files = settings.access === "full" ? filesOnDisk(request.context.confinement) : noFiles;
    const meter = new Meter(progress, {
      options,
      limits: this.#account.limitsFor(options, progress),
      cliLimitsCost: settings.maxCostUsd !== undefined,
    });
    const context = {
      meter,
      adapter,
      options,
      cwd: settings.cwd,
      files,
      progress,
      backlog,
      steering,
      requests,
      isCommand,
    };
    const earlierReplies = progress.modelReplies;
    runningTurns.add(progress);
    return this.#use<Answer>(input, request, {
      begin: async (connection, supervisor) => {
        const turn = new Turn(supervisor, { ...context, confinement: connection.confinement });
        if (!meter.hasPrices || (await this.#checkPrices(connection, turn, request, meter)))
          await connection.start(prompt, turn, request.uses);
      },
      costUsd: () => meter.usage?.costUsd,
      texts: () => [prompt.text, progress.text],
      warn: (message) => progress.emit({ type: "warning", message }),
      onEnded: (error) => {
        if (!isCommand && (!error || progress.modelReplies > earlierReplies)) this.notices.clear();
        this.#follow(progress, settings.ephemeral, error);
      },
    }).finally(() => {
      runningTurns.delete(progress);
      this.#account.add(meter);
    });
  }

  /** Refuses prices that are for another model, and tells whether the job goes on. */
  async #checkPrices(
    connection: ManagedConnection,
    listener: TurnListener,
    { uses, settings }: Request,
    meter: Meter,
  ): Promise<boolean> {
    if (meter.hasPrices && !listener.isOver)
      meter.expect(await connection.nextModel(listener, uses, settings.model), this.agent.meta);
    return !listener.isOver;
  }

  /** Ends a resting sandbox, if there is one. That moves aside what the agent has planted since its turn. */
  async #endSandbox({ progress, secrets }: TurnInput): Promise<boolean> {
    const confinement = this.#process.connection?.confinement;
    if (!confinement) return false;
    const warn = (text: string) => progress.emit({ type: "warning", message: secrets.hide(text) });
    const watch = new SandboxWatch(this.agent.meta, warn);
    watch.listenTo(confinement);
    await this.#process.close();
    watch.close();
    return true;
  }

  /** Goes on in the session that a turn has reported, if there is history under it. */
  #follow(progress: Progress, isEphemeral: boolean, error?: AnyAgentError): void {
    const { sessionIsSaved, modelReplies, sessionId = progress.lateSessionId } = progress;
    const { resume, history } = this.agent.adapter.capabilities;
    // A CLI may name a session that it never saves, if the turn ends before the model speaks.
    const isSaved = !error || (sessionIsSaved ?? modelReplies > 0);
    const isWorthChecking =
      error && history && sessionIsSaved !== false && !wasRefused(error) && !wasRejected(error);
    if (!sessionId || !(isSaved || isWorthChecking)) return;
    this.#threadBefore = error && sessionId !== this.id ? this.#thread : undefined;
    const canGoOn = (resume && !isEphemeral) || this.keepAliveMs !== undefined;
    this.#thread = { id: canGoOn ? sessionId : undefined, isToFork: false };
  }

  /** Asks the CLI what it kept of a failed turn. That waits until it matters, to keep an abort quick. */
  async #checkWhatWasSaved({ options, signal }: StartInput): Promise<void> {
    if (!this.#unanswered.isInDoubt) return;
    const { id, agent } = this;
    if (id === undefined) return this.#unanswered.settle([]);
    if (!agent.adapter.capabilities.history) return this.#unanswered.settle(undefined);
    const saved = await withSavedRuns(agent, id, { ...options, signal }, (runs) => runs).then(
      (runs = []) => runs.filter(({ forgotten }) => !forgotten),
      () => undefined,
    );
    if (signal.aborted) return;
    if (saved?.length === 0) this.#thread = this.#threadBefore ?? this.#thread;
    this.#unanswered.settle(saved);
  }

  #request(
    { options, schema, secrets, progress }: StartInput & { progress?: Progress },
    subject: Pick<Subject, "text" | "isOurs" | "unanswered" | "notices"> = { text: "" },
  ): Request {
    const left = allowance(this.#account.limitsFor(options, progress));
    const { id: resume, isToFork: forkSession } = this.#thread;
    const threaded = { ...options, ...left, resume, forkSession };
    const live = this.keepAliveMs !== undefined;
    const request = buildRequest(this.agent, { ...subject, schema, live }, threaded);
    secrets.include(request.context.secrets);
    checkProject(this.agent.adapter, request, threaded);
    return request;
  }

  #use<Value>(input: StartInput, request: Request, job: Job<Value>): Promise<Value> {
    return runJob(this.agent, this.#process, input, request, job);
  }
}
