import type { AnyMessage, ClientApp, ClientContext } from "@agentclientprotocol/sdk/unstable";
import { type Channel, isRecord } from "@anyagent/core";

export type Sdk = typeof import("@agentclientprotocol/sdk/unstable");

/**
 * Joins the SDK's connection to core's channel. The SDK gets the agent's requests and the replies
 * that it awaits, and nothing else: it would log a stray reply or an update that it does not know
 * to the host's console, and it delivers late, when the process may already have ended.
 */
export class Rpc {
  readonly #awaited = new Map<unknown, string>();
  #deliver: (message: AnyMessage) => void = () => {};
  readonly #readable = new ReadableStream<AnyMessage>({
    start: (controller) => {
      this.#deliver = (message) => controller.enqueue(message);
    },
    cancel: () => {
      this.#deliver = () => {};
    },
  });

  constructor(private readonly channel: Channel) {}

  /** Loads the SDK. `serve` adds the requests that we answer; others get "method not found". */
  async connect(serve: (app: ClientApp, sdk: Sdk) => ClientApp): Promise<ClientContext> {
    const sdk = await import("@agentclientprotocol/sdk/unstable");
    const writable = new WritableStream<AnyMessage>({
      write: (message) => {
        if ("id" in message && "method" in message) this.#awaited.set(message.id, message.method);
        this.channel.send(message);
      },
    });
    return serve(sdk.client(), sdk).connect({ readable: this.#readable, writable }).agent;
  }

  /** Whether a message is an error for no open request, as when the agent could not read one. */
  isStrayError(message: { id?: unknown; method?: string; error?: unknown }): boolean {
    return message.error != null && !message.method && !this.#awaited.has(message.id);
  }

  /** Takes a message from the agent. If it is a reply, gives the method that it answers. */
  receive(message: unknown): string | undefined {
    if (!isRecord(message) || !("id" in message)) return undefined;
    const isReply = !("method" in message);
    const answered = isReply ? this.#awaited.get(message.id) : undefined;
    if (answered) this.#awaited.delete(message.id);
    if (answered || !isReply) this.#deliver(message as AnyMessage);
    return answered;
  }
}
