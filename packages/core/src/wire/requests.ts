import type { Failure } from "../contract/events.js";
import type { RpcFormat } from "../contract/rpc.js";
import { AnyAgentError } from "../errors/error.js";
import { isRecord } from "../kit/values.js";

type Answer = (method: string, params: never) => unknown;

interface Pending {
  method: string;
  resolve(result: never): void;
  reject(error: AnyAgentError): void;
}

const wordsOf = (error: unknown) => String((isRecord(error) ? error.message : error) ?? "");

/** Pairs one process's requests with their replies, in both directions. */
export class Requests {
  readonly #pending = new Map<string, Pending>();
  readonly #failures = new WeakMap<object, Failure>();
  #lastId = 0;
  #ended?: AnyAgentError;

  constructor(
    private readonly format: RpcFormat | undefined,
    private readonly send: (message: unknown) => void,
  ) {}

  request<Result>(method: string, params?: object): Promise<Result> {
    const reply = new Promise<Result>((resolve, reject) => {
      if (!this.format) throw new TypeError('a request needs "rpc" in the transport');
      if (this.#ended) throw this.#ended;
      this.#pending.set(String(++this.#lastId), { method, resolve, reject });
      this.send(this.format.request(this.#lastId, method, params));
    });
    // A request may be sent with no wish to hear of it again.
    reply.catch(() => {});
    return reply;
  }

  /** Takes any message of the CLI's. Gives the failure, if it is an error that matches no request. */
  receive(message: unknown, answer?: Answer): Failure | undefined {
    const read = this.format?.read(message as never);
    if (!read) return undefined;
    if (read.kind === "request") return void this.#reply(read.id, read.method, read.params, answer);
    const pending = this.#pending.get(String(read.id));
    this.#pending.delete(String(read.id));
    if (read.kind === "result") return void pending?.resolve(read.result as never);

    const own = this.format?.failure?.(read.error, pending?.method);
    const failure = { raw: read.error, ...(own ?? { message: wordsOf(read.error) }) };
    if (!pending) return failure;
    const error = new AnyAgentError("Invocation", failure.message, { raw: read.error });
    this.#failures.set(error, failure);
    return void pending.reject(error);
  }

  /** What the CLI said, if this is the rejection of a request that it turned down. */
  failureBehind(rejection: unknown): Failure | undefined {
    return isRecord(rejection) ? this.#failures.get(rejection) : undefined;
  }

  /** The process has gone, so no reply can come. */
  end(error: AnyAgentError): void {
    this.#ended = error;
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
  }

  async #reply(id: unknown, method: string, params: unknown, answer?: Answer): Promise<void> {
    const result = await (async () => answer?.(method, params as never))().catch(() => undefined);
    if (this.format?.reply) this.send(this.format.reply(id, result));
  }
}
