import { createQueue } from "../../async/queue.js";
import { startTask } from "../../async/task.js";
import { requireCapability } from "../../manifest/support.js";
import type { AnyAgentError } from "../../protocol/error.js";
import type { AgentEvent } from "../../protocol/events.js";
import { mergeOptions } from "../../protocol/merge-options.js";
import type { RunOptions } from "../../protocol/options.js";
import { invalid } from "../../protocol/refusals.js";
import { revive } from "../../protocol/revive.js";
import type { SessionCaller, SessionRequest, SessionService } from "../../protocol/service.js";
import type { AgentChoice } from "../connection/request.js";
import { callerMark } from "../observe/host-tools.js";
import { workingFolder } from "../process/launch.js";
import { LocalRun } from "../run/run.js";
import { Conversation } from "./conversation.js";
import type { StartInput } from "./job.js";
import { runPrompt } from "./run-prompt.js";
import { wasRefused } from "./unanswered.js";
import { withoutPrompt } from "./without-prompt.js";

const defaultKeepAliveMs = 300_000;

function refuseEphemeral({ ephemeral }: RunOptions): void {
  if (!ephemeral) return;
  throw invalid('A session goes on from what the CLI has saved, so it cannot be "ephemeral".', {
    option: "ephemeral",
  });
}

/** A conversation whose turns wait for each other. */
export function openSession(
  agent: AgentChoice,
  request: SessionRequest,
  caller: SessionCaller,
): SessionService {
  const { adapter, meta } = agent;
  if (!adapter.capabilities.liveSession) requireCapability(adapter, "resume", "sessions");
  const marked = callerMark();
  const defaults = marked(revive(request, caller));
  refuseEphemeral(defaults);
  defaults.cwd = workingFolder(defaults.cwd);
  const { keepAliveMs = defaultKeepAliveMs, budget } = request;
  const conversation = new Conversation(agent, defaults, keepAliveMs, budget);
  const queue = createQueue();
  let openTurns = 0;

  const start: SessionService["start"] = (turn, turnCaller) => {
    const own = marked(revive(turn, turnCaller));
    const options = mergeOptions(defaults, own);
    return new LocalRun(meta, turn, options, async (control) => {
      refuseEphemeral(options);
      const ownCwd = own.cwd && workingFolder(own.cwd);
      const emit = (event: AgentEvent) => {
        if (event.type === "session") caller.onSessionId(event.sessionId);
        control.emit(event);
      };
      // A turn that is aborted behind another is withdrawn. Any other is accepted, however soon it ends.
      const waiting = openTurns++ > 0 ? control.signal : undefined;
      const work = queue.add(waiting, async () => {
        const earlierCwd = defaults.cwd;
        defaults.cwd = options.cwd = ownCwd ?? earlierCwd;
        try {
          return await runPrompt(conversation, turn.prompt, options, { ...control, emit });
        } catch (error) {
          // Remembering a folder that the agent cannot move to would fail every later turn.
          if (wasRefused(error as AnyAgentError)) defaults.cwd = earlierCwd;
          throw error;
        } finally {
          caller.onSessionId(conversation.id);
        }
      });
      return work.finally(() => openTurns--);
    });
  };

  const betweenTurns = {
    warm: (input: StartInput) => conversation.warm(input),
    async compact(input: StartInput) {
      if (conversation.id !== undefined) return conversation.compact(input);
      // A fork has its own history only after its first turn. A new session has nothing to compact.
      if (defaults.resume) throw invalid("A fork can be compacted only after its first turn.");
    },
  };

  return {
    start,
    call: (method) =>
      startTask((signal) =>
        method === "close"
          ? queue.drained().then(() => conversation.close())
          : queue.add(signal, () => withoutPrompt(defaults, signal, betweenTurns[method])),
      ),
  };
}
