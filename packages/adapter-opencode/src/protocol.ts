import { type AcpSession, acpProtocol } from "@anyagent/acp";
import {
  AnyAgentError,
  askEach,
  type Channel,
  fieldsOf,
  guardFailure,
  type Host,
  isCrash,
  isRecord,
  type Protocol,
  type Settings,
  type ToolCall,
  unsupported,
} from "@anyagent/core/adapter";
import { Reports } from "./events.js";
import { explainExit, failure } from "./failures.js";
import { objectionTo } from "./footprint.js";
import { steerNote } from "./history.js";
import type { Report } from "./messages.js";
import type { OpencodeFork } from "./settings.js";
import { toolCall } from "./tools.js";

const sessionsPerPage = 100;

export function protocol(
  fork: OpencodeFork,
  channel: Channel,
  settings: Settings,
  host: Host,
): Protocol {
  const { cwd, resume, model, effort } = settings;
  const isHere = (folder: unknown) => host.realPath(String(folder)) === host.realPath(cwd);
  const pluginFolders: string[] = [];
  const approved = new Set<string>();
  let ready: Extract<Report, { anyagent: "ready" }> | undefined;
  let reports: Reports | undefined;
  let lastStepAt = Date.now();
  let onSteerSaved: (() => void) | undefined;

  /** The CLI's own rules may ask again about a call that the caller has just allowed. */
  const isApproved = ({ callId }: ToolCall) => approved.has(callId);

  async function answer({ ticket, callId, tool, input, isOwnRule }: Report & { anyagent: "ask" }) {
    if (!isRecord(input)) {
      return channel.emit({ type: "failed", code: "Parse", message: "a question lacks a field." });
    }
    const call = toolCall(callId, tool, input);
    const verdict = isOwnRule && isApproved(call) ? { allow: true } : await channel.ask(call);
    if (verdict.allow) approved.add(callId);
    else approved.delete(callId);
    channel.send({ id: ticket, jsonrpc: "2.0", result: verdict });
  }

  function notHere(): never {
    const message = `there is no session ${resume} in ${cwd}. A session goes on only in the folder where it began.`;
    channel.emit({ type: "failed", reason: "session-not-found", message });
    throw new AnyAgentError("Invocation", message);
  }

  function checkModel(chosen: string | undefined): void {
    const objection = settings.sandboxed && objectionTo(chosen, fork, host);
    if (objection) throw unsupported(objection, { option: "sandbox" });
  }

  async function configure(session: AcpSession): Promise<void> {
    if (!pluginFolders.every(isHere)) notHere();
    if (pluginFolders.length === 0) {
      const message =
        "The CLI did not load AnyAgent's plugin. Run it without --pure or its variable.";
      throw new AnyAgentError("Invocation", message);
    }
    // The user's default agent is listed first. ACP passes it over if it is a subagent as well,
    // and a resumed session keeps the agent of its last turn, even one that no longer exists.
    const agents = session.choices("mode");
    const current = session.current("mode") ?? "";
    const keepsAgent =
      resume !== undefined && agents.includes(current) && !ready?.idleAgents.includes(current);
    const agent = ready?.restrictedAgent ?? (keepsAgent ? undefined : agents[0]);
    if (agent) await session.select("mode", agent);
    checkModel(model);
    await session.selectOrReset("model", model);
    checkModel(session.current("model"));
    if (effort !== undefined) await session.select("thought_level", effort);
  }

  // The plugin reports the calls. Taking the whole turn from one source keeps it in order.
  const emit: Channel["emit"] = (event) => {
    if (event.type !== "tool-call" && event.type !== "tool-result") channel.emit(event);
  };

  const acp = acpProtocol({ ...channel, emit }, settings, host, {
    // Merely loading a session from another folder starts that folder's plugins.
    async prepare(request) {
      if (resume === undefined) return;
      const { sessions } = (await request("session/list", { cwd })) as {
        sessions: { sessionId: string; cwd: string }[];
      };
      const listed = sessions.find(({ sessionId }) => sessionId === resume);
      if (listed ? !isHere(listed.cwd) : sessions.length < sessionsPerPage) notHere();
    },
    configure,
    switchesModel: true,
    rewrite: (update) => (update.sessionUpdate === "usage_update" ? update : undefined),
    toolCall({ rawInput, title }, { callId }) {
      const open = reports?.openCall(callId);
      const input = { ...fieldsOf(rawInput), ...open?.input };
      return { paths: [], ...toolCall(callId, open?.nativeName ?? title ?? "unknown", input) };
    },
    permit(call) {
      // Only a person may let a command out of the sandbox that the user has set up.
      if (call.input.sandboxEscalation) return settings.approvals ? undefined : "deny";
      return isApproved(call) ? "allow" : undefined;
    },
    failure: (error, guess) =>
      failure(
        error,
        { ...guess, status: reports?.status ?? guess.status },
        Date.now() - lastStepAt,
      ),
    exit: explainExit,
    // The protocol's cost leaves out subagents, and comes only when the turn is over.
    cost: false,
  });

  return {
    ...acp,
    prompt(prompt) {
      reports = new Reports(ready?.askRules);
      approved.clear();
      lastStepAt = Date.now();
      return acp.prompt(prompt);
    },
    steer(text) {
      reports?.steered.push(text);
      acp.promptAgain(text, { type: "text", text: steerNote, annotations: { audience: ["user"] } });
      // Kilo Code queues messages in the order in which they are saved, and the note is saved last.
      return new Promise<void>((resolve) => {
        onSteerSaved = resolve;
      });
    },
    stderr: (line) =>
      settings.sandboxed && /level=ERROR .*failed to load plugin/.test(line)
        ? [guardFailure(line)]
        : acp.stderr?.(line),
    compact() {
      reports = new Reports();
      acp.command("/compact");
    },
    message(message: Report | { anyagent?: undefined }) {
      if (message.anyagent === undefined) return acp.message(message);
      if (message.anyagent !== "error") lastStepAt = Date.now();
      if (message.anyagent === "plugin-failed") return [guardFailure(message.message)];
      if (message.anyagent === "ready") {
        pluginFolders.push(message.directory);
        ready = message;
      } else if (message.anyagent === "note") {
        if (message.text === steerNote) onSteerSaved?.();
      } else if (message.anyagent === "ask") {
        void answer(message);
      } else if (message.anyagent === "question") {
        const reply = (result?: object) =>
          result && channel.send({ id: message.ticket, jsonrpc: "2.0", result });
        void askEach(channel, message.questions).then(reply);
      }
      const error = message.anyagent === "tool" && message.isBlocked && message.part.state.error;
      if (settings.sandboxed && error && isCrash(error)) return [guardFailure(error)];
      return reports?.read(message);
    },
  };
}
