import { defineAdapter, register } from "@anyagent/core/adapter";
import { models } from "./probes.js";
import { protocol } from "./protocol.js";

export const duet = () =>
  defineAdapter({
    meta: { id: "duet", name: "Duet", bin: ["duet"] },
    capabilities: {
      model: "native",
      models: "native",
      resume: "native",
      liveSession: "native",
      approvals: "native",
      attachments: "emulated",
      maxTurns: "emulated",
    },
    invocation: () => ({ args: [] }),
    protocol,
    models,
  });

register(duet);

declare module "@anyagent/core/adapter" {
  interface KnownAgents {
    duet: true;
  }
}
