// What the server and the page share.
import type { AgentEvent, Question, ToolCall } from "anyagent";

export interface Message {
  text: string;
  /** Data URLs. */
  images: string[];
}

/** One line of a chat's log: an event of a run, or something of the chat's own. */
export type Entry =
  | AgentEvent
  | { type: "chat"; agent: string }
  | ({ type: "prompt"; sentAt?: number } & Message)
  /** A message that came during a turn. A `steer` or `prompt` follows once the agent has it. */
  | ({ type: "queued" } & Message)
  | { type: "session-lost" }
  | { type: "ended"; error?: string; note?: string };

/** Something that the agent waits for. */
export type Ask = { id: string } & ({ call: ToolCall } | { question: Question });

/** What holds only while the server runs. */
export interface Status {
  isBusy: boolean;
  asks: Ask[];
}

export interface Update extends Status {
  entries: Entry[];
}

export interface ChatSummary {
  /** Absent for a session that was begun in the CLI, until it is opened here. */
  id?: string;
  agent: string;
  sessionId?: string;
  title: string;
  updatedAt: number;
}
