import { randomUUID } from "node:crypto";
import type { Host } from "@anyagent/core";
import type {
  Attachment,
  Connection,
  ModelRequest,
  Prompt,
  Settings,
  TurnSink,
} from "@anyagent/core/adapter";
import type { Script } from "../steps.js";
import { McpClients } from "./mcp-clients.js";
import { failureFor, type MockStep, noStepLeft } from "./steps.js";
import { type MockShell, toolUse } from "./tools.js";
import { MockTurn } from "./turn.js";

/** One prompt that a mock agent got, with the options as an adapter sees them. */
export interface MockCall extends Settings {
  prompt: string;
  /** Images and PDFs. Text files are in the prompt. */
  attachments: Attachment[];
  sessionId: string;
}

/** What a model would have been sent for one step. */
export type MockRequest = Pick<ModelRequest, "body" | "text" | "model">;

/** What outlives a connection: the script, the records and the saved sessions. */
export interface MockState {
  streaming: boolean;
  shell?: MockShell;
  sessions: Map<string, string[]>;
  requests: MockRequest[];
  /** Records the call, and gives the source of its steps. */
  begin(call: MockCall): Script<MockStep>;
}

function requestFor(history: string[], settings: Settings, host: Host): MockRequest {
  const { model, effort, schema, systemPrompt } = settings;
  const system = [host.readText("AGENTS.md"), systemPrompt].filter((text) => text !== undefined);
  const body = { model, effort, schema, system, messages: [...history] };
  return { body, model, text: [...system, ...history].join("\n") };
}

export function connectMock(state: MockState, settings: Settings, host: Host): Connection {
  const { sessions, streaming, shell } = state;
  const { resume, forkSession } = settings;
  const sessionId = resume === undefined || forkSession ? randomUUID() : resume;
  const mcp = new McpClients(settings.mcp, host);
  const closing = new AbortController();
  let playing: Promise<void> | undefined;

  async function play({ text: prompt, attachments }: Prompt, sink: TurnSink): Promise<void> {
    const script = state.begin({ ...settings, prompt, attachments, sessionId });
    const earlier = sessions.get(sessionId) ?? (resume === undefined ? [] : sessions.get(resume));
    if (!earlier) {
      const message = `there is no session ${resume} to resume.`;
      return sink.emit(failureFor({ fail: "session-not-found", message }));
    }
    const history = [...earlier, prompt, ...attachments.map(({ base64 }) => base64)];
    sessions.set(sessionId, history);
    sink.emit({ type: "session", sessionId, model: settings.model ?? "mock-model" });
    await new MockTurn({
      settings,
      sink,
      streaming,
      history,
      signal: closing.signal,
      toolUse: (call) => toolUse(call, { host, mcp, shell }),
      summarize: () => script.summary,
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
    async close() {
      closing.abort();
      // Once a run has settled, nothing of it may still be writing.
      await Promise.allSettled([playing, mcp.close()]);
    },
  };
}
