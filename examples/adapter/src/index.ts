import { type AdapterEvent, defineAdapter, flag, reasonForStatus, register } from "@anyagent/core";

/** What `toy` prints: one JSON object a line. */
type Line =
  | { kind: "say"; text: string }
  | { kind: "call"; id: string; tool: string; args: { command?: string; path?: string } }
  | { kind: "output"; id: string; text: string; ok: boolean }
  | { kind: "end"; status?: number };

// Core checks each event, and reports a throw or a missing ending as `Parse`.
function* message(line: Line): Generator<AdapterEvent> {
  switch (line.kind) {
    case "say":
      return yield { type: "text-delta", text: line.text };
    case "call": {
      const name = line.tool === "sh" ? "bash" : line.tool;
      return yield {
        type: "tool-call",
        callId: line.id,
        name,
        nativeName: line.tool,
        input: line.args,
      };
    }
    case "output":
      return yield { type: "tool-result", callId: line.id, output: line.text, isError: !line.ok };
    case "end": {
      if (line.status === undefined) return yield { type: "done", raw: line };
      // Toy exits 0 after a failure, so only this line tells.
      const reason = reasonForStatus(line.status);
      return yield { type: "failed", message: `The model answered ${line.status}.`, reason };
    }
  }
}

export const toy = () =>
  defineAdapter({
    meta: { id: "toy", name: "Toy", bin: ["toy"] },
    // Core adds `cwd`, `systemPrompt` and `schema`, and refuses whatever is not named.
    capabilities: { model: "native", attachments: "emulated", maxTurns: "emulated" },
    invocation: (prompt, { model }) => ({ args: flag("--model", model), stdin: prompt.text }),
    parser: () => ({ message }),
  });

register(toy);
