import type { RunOptions } from "../../protocol/options.js";
import { checkProject, projectWarnings } from "../connection/objections.js";
import { type AgentChoice, buildRequest, type Request } from "../connection/request.js";
import { filesOnDisk, noFiles } from "../diffs/files.js";
import { Progress } from "../run/progress.js";
import { OpenRequests } from "../run/requests.js";
import type { RunControl } from "../run/run.js";
import { type Answer, Turn } from "../run/turn.js";
import { type Job, runJob, type StartInput } from "./job.js";
import { WarmProcess } from "./warm-process.js";

export interface TurnInput
  extends StartInput,
    Pick<RunControl, "backlog" | "steering" | "requests"> {
  text: string;
  progress: Progress;
}

const startTimeoutMs = 120_000;
/** Runs turns one at a time, and threads the session id through them. */
export class Conversation {
  #id?: string;
  #forkPending: boolean;
  readonly #process: WarmProcess;

  constructor(
    readonly agent: AgentChoice,
    { resume, forkSession = false }: RunOptions,
    /** With none, each turn's process ends with the turn. */
    private readonly keepAliveMs?: number,
  ) {
    this.#id = resume;
    this.#forkPending = forkSession;
    this.#process = new WarmProcess(this, keepAliveMs);
  }

  /** Known once there is history under it. */
  get id(): string | undefined {
    return this.#forkPending ? undefined : this.#id;
  }

  /** Starts the agent ahead of its first prompt. */
  async warm(input: StartInput): Promise<void> {
    const request = this.#request(input, "");
    const options = { idleTimeoutMs: startTimeoutMs, ...input.options };
    await this.#use<void>({ ...input, options }, request, {
      begin: (connection, supervisor) =>
        connection.start(undefined, supervisor, request.uses).then(() => supervisor.succeed()),
    });
  }

  /** Has the agent replace the history with a summary. */
  async compact(input: StartInput): Promise<void> {
    const request = this.#request(input, "");
    const { adapter } = this.agent;
    const { cwd } = request.settings;
    const progress = new Progress(() => {});
    const context = {
      adapter,
      options: {},
      cwd,
      files: noFiles,
      progress,
      requests: new OpenRequests(),
      isCommand: true,
    };
    await this.#use<Answer>(input, request, {
      async begin(connection, supervisor) {
        const turn = new Turn(supervisor, context);
        await connection.start(undefined, turn, [...request.uses, "compact"]);
        if (!supervisor.isOver) await connection.compact(turn);
      },
    });
  }

  async turn(input: TurnInput): Promise<Answer> {
    const { options, progress, backlog, steering, requests } = input;
    const { adapter } = this.agent;
    const request = this.#request(input, input.text);
    const { prompt, settings } = request;
    for (const warning of projectWarnings(adapter, request)) progress.emit(warning);
    const isCommand = settings.slashCommands && /^\s*\//.test(prompt.text);
    const files = settings.access === "full" ? filesOnDisk(request.context.confinement) : noFiles;
    const context = {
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
    return this.#use<Answer>(input, request, {
      begin(connection, supervisor) {
        const turn = new Turn(supervisor, { ...context, confinement: connection.confinement });
        return connection.start(prompt, turn, request.uses);
      },
      texts: () => [prompt.text, progress.text],
      warn: (message) => progress.emit({ type: "warning", message }),
      onEnded: (succeeded) => {
        // A CLI may name a session that it never saves, if the turn ends before the model speaks.
        const isSaved = succeeded || (progress.sessionIsSaved ?? progress.modelReplies > 0);
        if (!progress.sessionId || !isSaved) return;
        this.#id = adapter.capabilities.resume || settings.live ? progress.sessionId : undefined;
        this.#forkPending = false;
      },
    });
  }

  /** Ends the warm process, if there is one. */
  close(): Promise<void> {
    return this.#process.close();
  }

  #request({ options, schema, secrets }: StartInput, text: string): Request {
    const threaded = { ...options, resume: this.#id, forkSession: this.#forkPending };
    const live = this.keepAliveMs !== undefined;
    const request = buildRequest(this.agent, text, threaded, { schema, live });
    secrets.include(request.context.secrets);
    checkProject(this.agent.adapter, request, threaded);
    return request;
  }

  #use<Value>(input: StartInput, request: Request, job: Job<Value>): Promise<Value> {
    return runJob(this.agent, this.#process, input, request, job);
  }
}
