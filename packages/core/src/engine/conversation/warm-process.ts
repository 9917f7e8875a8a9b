import { settlesWithin } from "../../async/timing.js";
import type { ManagedConnection } from "../connection/managed.js";
import type { Request } from "../connection/request.js";
import type { CliContext } from "../process/cli-context.js";
import { SessionLease } from "./session-lease.js";

const modelSwitchMs = 5000;

interface Warm {
  connection: ManagedConnection;
  fingerprint: string;
  model?: string;
  /** What is left of the CLI's own limit on cost, which counts from the start of its process. */
  costLeft?: number;
  expiry: NodeJS.Timeout;
}

/** Tells whether the agent is now on that model. If not, a new process will say what is wrong with it. */
async function isMovedTo(model: string | undefined, warm: Warm): Promise<boolean> {
  if (model === warm.model) return true;
  const { switchModel } = warm.connection;
  if (!switchModel) return false;
  let isMoved = false;
  const moving = (async () => {
    await switchModel(model);
    isMoved = true;
  })();
  await settlesWithin(moving, modelSwitchMs);
  return isMoved;
}

/** What a process is started with. If any of it changes, the next turn needs a new one. */
function fingerprint({ settings, context }: Request): string {
  const { resume: _id, forkSession: _fork, model: _model, maxCostUsd: _cost, ...fixed } = settings;
  return JSON.stringify([fixed, context.env, context.confinement?.fingerprint]);
}

/** Whether it is as a process that was started for this request would be. */
function isAsNew(warm: Warm, request: Request): boolean {
  const [left, wanted] = [warm.costLeft, request.settings.maxCostUsd];
  const hasSameLimit = left === wanted || Math.abs(Number(left) - Number(wanted)) < 1e-9;
  return hasSameLimit && warm.fingerprint === fingerprint(request);
}

/** Keeps a conversation's CLI alive between turns, with the lease on the history that it has in memory. */
export class WarmProcess {
  #warm?: Warm;
  #lease?: SessionLease;
  #retiring: Promise<void> = Promise.resolve();

  constructor(
    readonly session: { readonly id: string | undefined },
    private readonly keepAliveMs?: number,
  ) {}

  /** The one that is waiting for a turn, if there is one. */
  get connection(): ManagedConnection | undefined {
    return this.#warm?.connection;
  }

  /** Whether one is waiting that was started as this request would start it. */
  canServe(request: Request): boolean {
    return this.#warm?.connection.reusable === true && isAsNew(this.#warm, request);
  }

  /** Hands over the waiting connection if it can serve this request, and else ends it. */
  async take(request: Request): Promise<ManagedConnection | undefined> {
    const warm = this.#warm;
    clearTimeout(warm?.expiry);
    const fits =
      warm !== undefined &&
      isAsNew(warm, request) &&
      this.#lease?.isCurrent !== false &&
      warm.connection.confinement?.wake() !== false;
    const isOnModel =
      fits && warm.connection.reusable && (await isMovedTo(request.settings.model, warm));
    // It may have died, or been closed, while it moved.
    if (!isOnModel || !warm.connection.reusable) {
      // Some CLIs lock a session, so the old process must be gone before the new one starts.
      await this.close();
      return undefined;
    }
    this.#warm = undefined;
    return warm.connection;
  }

  keep(connection: ManagedConnection, request: Request, costUsd = Number.NaN): void {
    const { model, maxCostUsd } = request.settings;
    connection.rest();
    const expiry = setTimeout(() => void this.close(), this.keepAliveMs).unref();
    this.#warm = {
      connection,
      fingerprint: fingerprint(request),
      model,
      costLeft: maxCostUsd === undefined ? undefined : maxCostUsd - costUsd,
      expiry,
    };
    this.#leaseFor(request.context)?.rest(() => this.close());
  }

  /** Does `work` as the only one who adds to the session. The lease then stays with a process that is kept. */
  async leased<Value>(context: CliContext, work: () => Promise<Value>): Promise<Value> {
    try {
      await this.#leaseFor(context)?.take();
      return await work();
    } finally {
      if (!this.#warm) this.#lease?.release();
    }
  }

  close(): Promise<void> {
    if (this.#warm) {
      clearTimeout(this.#warm.expiry);
      this.#retiring = this.#warm.connection.close().catch(() => {});
      this.#warm = undefined;
      this.#lease?.release();
    }
    return this.#retiring;
  }

  #leaseFor(context: CliContext): SessionLease | undefined {
    const { id } = this.session;
    if (this.#lease?.sessionId !== id) {
      this.#lease?.release();
      this.#lease = id === undefined ? undefined : new SessionLease(context, id);
    }
    return this.#lease;
  }
}
