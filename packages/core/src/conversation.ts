import { abortError, onAbort, throwIfAborted } from "./abort.js";
import { CliLink } from "./connection/cli-link.js";
import { unexplainedExit } from "./connection/failures.js";
import { inProcessLink, type Link } from "./connection/link.js";
import type { JsonSchema, RunOptions } from "./contract/options.js";
import { AnyAgentError } from "./errors.js";
import type { Site } from "./host.js";
import { checkServers } from "./mcp-check.js";
import { buildRequest, type Request, type Target } from "./options/request.js";
import { unsupported } from "./options/support.js";
import type { RunControl } from "./run.js";
import { SessionLease } from "./session-lease.js";
import { settlesWithin } from "./timing.js";
import type { Tally } from "./turn/tally.js";
import { type Answer, Turn } from "./turn/turn.js";

const interruptGraceMs = 1000;

export interface TurnOrder extends Omit<RunControl, "emit"> {
  /** With none, the agent is only made ready. */
  text?: string;
  options: RunOptions;
  schema?: JsonSchema;
  tally: Tally;
}

/** What a process is started with. If any of it changes, the next turn needs a new one. */
function fingerprint({ settings, machine }: Request): string {
  const { resume: _id, forkSession: _fork, ...fixed } = settings;
  return JSON.stringify([fixed, machine.site.env]);
}

/** Runs turns one at a time, threading the session id and keeping a live CLI between them. */
export class Conversation {
  #id?: string;
  #forkPending: boolean;
  #warm?: { link: Link; fingerprint: string; expiry: NodeJS.Timeout };
  #lease?: SessionLease;
  #retiring: Promise<void> = Promise.resolve();

  constructor(
    readonly target: Target,
    start: { resume?: string; fork?: boolean },
    /** With none, each turn's process ends with the turn. */
    private readonly keepAliveMs?: number,
  ) {
    this.#id = start.resume;
    this.#forkPending = start.fork ?? false;
  }

  /** Known once there is history under it. */
  get id(): string | undefined {
    return this.#forkPending ? undefined : this.#id;
  }

  async turn(order: TurnOrder): Promise<Answer> {
    const { adapter } = this.target;
    const live = this.keepAliveMs !== undefined;
    const threaded = { ...order.options, resume: this.#id, forkSession: this.#forkPending };
    const request = buildRequest(this.target, order.text ?? "", threaded, { ...order, live });
    const { prompt, settings, machine } = request;
    order.secrets.include(machine.site.secrets);
    const objection = adapter.refuse?.(prompt, settings, machine.host);
    if (objection) throw unsupported(`${adapter.meta.id} cannot run this: ${objection}`);

    throwIfAborted(order.signal);
    const warm = await this.#takeWarm(request);
    try {
      await this.#leaseFor(machine.site)?.take();
      return await this.#converse(order, request, warm);
    } finally {
      if (!this.#warm) this.#lease?.release();
    }
  }

  async #converse(order: TurnOrder, request: Request, warm: Link | undefined): Promise<Answer> {
    const { text, options, tally, signal, backlog } = order;
    const { prompt, settings, machine } = request;
    const { adapter } = this.target;
    const { live, cwd, mcp } = settings;
    const link = warm ?? this.#connect(request);
    const redact = order.secrets.hide;
    const expectedSession = warm && settings.slashCommands ? undefined : this.id;
    const isCommand = settings.slashCommands && /^\s*\//.test(prompt.text);
    const turn = new Turn({
      adapter,
      options,
      cwd,
      tally,
      redact,
      backlog,
      expectedSession,
      isCommand,
    });
    const stopListening = onAbort(signal, () => turn.fail(abortError(signal)));
    if (adapter.hidesMcpFailures && !warm && !signal.aborted) {
      turn.stop(await checkServers(mcp, machine.site, turn.outcome));
    }
    if (!turn.isOver) {
      link
        .start(text === undefined ? undefined : prompt, turn)
        .then(() => text === undefined && turn.emit({ type: "done" }))
        .catch((error: unknown) => turn.fail(error));
    }
    const outcome = await turn.outcome;
    stopListening();

    if ("error" in outcome) await (outcome.stillRunning ? stopPolitely(link, turn) : link.close());
    // A CLI may name a session that it never saves, if the turn ends before the model speaks.
    const isSaved = "answer" in outcome || (tally.sessionIsSaved ?? tally.modelReplies > 0);
    if (text !== undefined && tally.sessionId && isSaved) {
      this.#id = adapter.capabilities.resume || live ? tally.sessionId : undefined;
      this.#forkPending = false;
    }
    if ("error" in outcome) throw withProcessDetails(outcome.error, link);
    // A CLI's own spending limit counts from the start of its process, not of the turn.
    const keepWarm = live && adapter.capabilities.liveSession && settings.maxCostUsd === undefined;
    if (keepWarm && link.reusable && !outcome.stillRunning) this.#keepWarm(link, request);
    else {
      // Waiting for the exit makes sure that the history is saved before anyone resumes it.
      await link.close();
      if (turn.lateFailure) throw withProcessDetails(turn.lateFailure, link);
      const { exitCode, stderr = "" } = link.details;
      if (exitCode || link.killedBy) {
        const error = unexplainedExit(
          adapter.meta,
          { exitCode, stderr, stdout: "" },
          link.killedBy,
        );
        throw withProcessDetails(error, link);
      }
    }
    return outcome.answer;
  }

  /** Ends the warm process, if there is one. */
  close(): Promise<void> {
    if (this.#warm) {
      clearTimeout(this.#warm.expiry);
      this.#retiring = this.#warm.link.close().catch(() => {});
      this.#warm = undefined;
      this.#lease?.release();
    }
    return this.#retiring;
  }

  #leaseFor(site: Site): SessionLease | undefined {
    if (this.#lease?.sessionId !== this.id) {
      this.#lease?.release();
      this.#lease = this.id === undefined ? undefined : new SessionLease(site, this.id);
    }
    return this.#lease;
  }

  #connect({ settings, machine }: Request): Link {
    const transport = this.target.adapter.transport(settings, machine.host);
    return "connect" in transport
      ? inProcessLink(transport.connect(settings, machine.host), machine)
      : new CliLink(transport, settings, machine);
  }

  async #takeWarm(request: Request): Promise<Link | undefined> {
    const warm = this.#warm;
    const isStale = this.#lease?.isCurrent === false;
    if (!warm?.link.reusable || isStale || warm.fingerprint !== fingerprint(request)) {
      // Some CLIs lock a session, so the old process must be gone before the new one starts.
      await this.close();
      return undefined;
    }
    clearTimeout(warm.expiry);
    this.#warm = undefined;
    return warm.link;
  }

  #keepWarm(link: Link, request: Request): void {
    link.rest();
    const expiry = setTimeout(() => void this.close(), this.keepAliveMs).unref();
    this.#warm = { link, fingerprint: fingerprint(request), expiry };
    this.#leaseFor(request.machine.site)?.rest(() => this.close());
  }
}

/**
 * Interrupts the turn, so that the CLI saves its history, then ends the process even in a live
 * session: several CLIs leave the shell command running after their own interrupt.
 */
async function stopPolitely(link: Link, turn: Turn): Promise<void> {
  const acknowledged = link.interrupt().then((asked) => asked && turn.agentEnded.then(() => true));
  const inTime = await settlesWithin(acknowledged, interruptGraceMs);
  await link.close(!(inTime && (await acknowledged.catch(() => false))));
}

function withProcessDetails(error: AnyAgentError, link: Link) {
  const { argv = error.argv, stderr = error.stderr, exitCode = error.exitCode } = link.details;
  const { code, message, cause, raw } = error;
  return new AnyAgentError(code, message, { ...error, cause, raw, argv, stderr, exitCode });
}
