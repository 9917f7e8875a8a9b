import {
  type Channel,
  defineFailures,
  jsonRpc,
  type Protocol,
  type Settings,
  valueAt,
} from "@anyagent/core/adapter";
import { type Call, eventsOf, type Message } from "./events.js";
import { toolCall } from "./tools.js";

const failure = defineFailures({ "session-not-found": /^No session/, status: /HTTP (\d+)/ });

export function protocol(channel: Channel, { resume, model }: Settings): Protocol<Message> {
  let sessionId = "";
  return {
    // An error reply fails the turn, in the words and with the reason that this gives.
    rpc: { ...jsonRpc, failure: (error) => failure(String(valueAt(error, "message"))) },

    async open() {
      sessionId = (await channel.request<{ id: string }>("open", { resume, model })).id;
    },

    async prompt({ text }) {
      channel.emit({ type: "session", sessionId });
      const { finish } = await channel.request<{ finish: string }>("prompt", { text });
      channel.emit({ type: "done", stopReason: finish });
    },

    async answer(method, { id, tool, args }: Call) {
      if (method !== "approve") return undefined;
      const verdict = await channel.ask(toolCall(id, tool, args));
      return verdict.allow ? {} : { refusal: verdict.message };
    },

    message: eventsOf,
  };
}
