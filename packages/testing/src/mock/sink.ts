import type { AdapterEvent, Capabilities } from "@anyagent/core";
import type { HistoryEvent, PermissionRequest, TurnSink } from "@anyagent/core/adapter";

/** The capability without which an agent does not give each event. */
const needs: Partial<Record<AdapterEvent["type"], keyof Capabilities>> = {
  "tool-output": "liveOutput",
  plan: "todos",
  context: "context",
  compaction: "compact",
};

/** Leaves out what an agent with these capabilities would not report, and saves the rest. */
export function posedSink(
  sink: TurnSink,
  capabilities: Capabilities,
  saved: HistoryEvent[],
): TurnSink {
  const posed = ({ edits, parentCallId, ...call }: PermissionRequest) => ({
    ...call,
    ...(capabilities.diffs && { edits }),
    ...(capabilities.subagents && { parentCallId }),
  });
  return {
    emit(given) {
      const need = needs[given.type];
      if (need && !capabilities[need]) return;
      const event: AdapterEvent =
        given.type === "tool-call"
          ? { ...posed(given), type: "tool-call", bySubagent: !!given.parentCallId }
          : given;
      saved.push(event);
      sink.emit(event);
    },
    ask: (call) => sink.ask(posed(call)),
    askUser: (question) => sink.askUser(question),
  };
}
