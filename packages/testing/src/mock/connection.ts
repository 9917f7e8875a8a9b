import { randomUUID } from "node:crypto";
import type { Capabilities, Host } from "@anyagent/core";
import type {
  Attachment,
  Connection,
  HistoryEvent,
  ModelRequest,
  Prompt,
  Settings,
  TurnSink,
} from "@anyagent/core/adapter";
import { retryNote } from "@anyagent/core/adapter";
import type { Script } from "../steps.js";
import { McpClients } from "./mcp-clients.js";
import { failureFor, type MockStep, noStepLeft } from "./steps.js";
import { type MockShell, toolUse } from "./tools.js";
import { MockTurn, replyUsage } from "./turn.js";

/** One prompt that a mock agent got, with the options as an adapter sees them. */
export interface MockCall extends Settings {
  prompt: string;
  /** Images and PDFs. Text files are in the prompt. */
  attachments: Attachment[];
  sessionId: string;
}

/** What a model would have been sent for one step. */
export type MockRequest = Pick<ModelRequest, "body" | "text" | "model">;

interface MockSession {
  cwd: string;
  updatedAt: Date;
  /** What the model remembers. */
  messages: string[];
  events: HistoryEvent[];
  lastCall?: Pick<MockCall, "prompt" | "attachments">;
}

/** What outlives a connection: the script, the records and the saved sessions. */
export interface MockState {
  capabilities: Capabilities;
  shell?: MockShell;
  sessions: Map<string, MockSession>;
  requests: MockRequest[];
  /** The summary that the script has next, if it has one. */
  summary(): Script<MockStep>["summary"];
  /** Records the call, and gives the source of its steps. */
  begin(call: MockCall): Script<MockStep>;
}

function requestFor(history: string[], settings: Settings, host: Host): MockRequest {
  const { model, effort, schema, systemPrompt } = settings;
  const instructions = settings.trustProject ? host.readText("AGENTS.md") : undefined;
  const system = [instructions, systemPrompt].filter((text) => text !== undefined);
  const body = { model, effort, schema, system, messages: [...history] };
  return { body, model, text: [...system, ...history].join("\n") };
}

export function connectMock(state: MockState, given: Settings, host: Host): Connection {
  const { capabilities, shell } = state;
  const sessions: MockState["sessions"] = given.ephemeral ? new Map() : state.sessions;
  const { resume, forkSession, cwd } = given;
  const sessionId = resume === undefined || forkSession ? randomUUID() : resume;
  const mcp = new McpClients(given.mcp, host);
  const closing = new AbortController();
  const inbox: string[] = [];
  let settings = given;
  let playing: Promise<void> | undefined;

  const model = () => settings.model ?? "mock-model";

  /** Gives the session to add to, or fails the turn. */
  function openSession(sink: TurnSink): MockSession | undefined {
    const earlier =
      sessions.get(sessionId) ??
      (resume === undefined ? { messages: [], events: [] } : sessions.get(resume));
    if (!earlier) {
      const message = `there is no session ${resume} to resume.`;
      return void sink.emit(failureFor({ fail: "session-not-found", message }));
    }
    const session = {
      cwd,
      updatedAt: new Date(),
      messages: [...earlier.messages],
      events: [...earlier.events],
    };
    // The latest goes last, since two can have the same time.
    sessions.delete(sessionId);
    sessions.set(sessionId, session);
    return session;
  }

  async function play({ text: prompt, attachments }: Prompt, outer: TurnSink): Promise<void> {
    const earlier = sessions.get(sessionId)?.lastCall;
    // A script answers a retry as it would the prompt itself.
    const asked = earlier && prompt.includes(retryNote) ? earlier : { prompt, attachments };
    const script = state.begin({ ...settings, ...asked, sessionId });
    const session = openSession(outer);
    if (!session) return;
    session.lastCall = asked;
    session.messages.push(prompt, ...attachments.map(({ base64 }) => base64));
    session.events.push({ type: "prompt", text: prompt });
    outer.emit({ type: "session", sessionId, model: model() });
    const sink: TurnSink = {
      ...outer,
      emit(event) {
        session.events.push(event);
        outer.emit(event);
      },
    };
    await new MockTurn({
      settings,
      sink,
      streaming: Boolean(capabilities.streaming),
      history: session.messages,
      inbox,
      signal: closing.signal,
      toolUse: (call) => toolUse(call, { host, sink, mcp, shell }),
      summarize: () => script.summary?.summary,
      nextStep(conversation) {
        const request = requestFor(conversation, settings, host);
        state.requests.push(request);
        return script.next(request) ?? noStepLeft;
      },
    }).play();
  }

  return {
    start(prompt, sink) {
      playing = play(prompt, sink);
      return playing;
    },
    steer: (text) => inbox.push(text),
    model,
    switchModel(chosen) {
      settings = { ...settings, model: chosen };
    },
    compact(sink) {
      const session = openSession(sink);
      if (!session) return;
      const { summary = "A summary of the conversation.", usage = replyUsage } =
        state.summary() ?? {};
      session.messages = [summary];
      session.events.push({ type: "compaction" });
      sink.emit({ type: "usage", usage });
      sink.emit({ type: "done" });
    },
    async close() {
      closing.abort();
      // Once a run has settled, nothing of it may still be writing.
      await Promise.allSettled([playing, mcp.close()]);
    },
  };
}
