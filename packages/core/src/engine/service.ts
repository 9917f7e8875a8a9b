import { startTask } from "../async/task.js";
import type { RunOptions } from "../protocol/options.js";
import { revive } from "../protocol/revive.js";
import type { AgentService, CallRequest, Calls } from "../protocol/service.js";
import type { AgentChoice } from "./connection/request.js";
import { askVersion } from "./connection/version.js";
import { checkRun, screenRun } from "./conversation/check.js";
import { listSessions, readHistory } from "./conversation/history.js";
import { authStatus, listModels, queryCli, usageStatus } from "./conversation/queries.js";
import { runAlone } from "./conversation/run-prompt.js";
import { openSession } from "./conversation/session.js";
import { callerMark } from "./observe/host-tools.js";
import { LocalRun } from "./run/run.js";

type Call<Value> = (
  agent: AgentChoice,
  options: RunOptions & { signal: AbortSignal },
  request: CallRequest,
) => Promise<Value>;

const calls: { [Method in keyof Calls]: Call<Calls[Method]> } = {
  check: checkRun,
  screen: screenRun,
  version: (agent, options) =>
    queryCli(agent, options, (context) => askVersion(agent.adapter, context)),
  models: listModels,
  authStatus,
  usageStatus,
  sessions: (agent, options, { limit }) => listSessions(agent, options, limit),
  history: (agent, options, { sessionId = "" }) => readHistory(agent, sessionId, options),
};

/** The service that runs an agent on this machine. */
export const localService = (agent: AgentChoice): AgentService => ({
  start(request, caller) {
    const options = callerMark()(revive(request, caller));
    return new LocalRun(agent.meta, request, options, (control) =>
      runAlone(agent, request.prompt, options, control),
    );
  },
  open: (request, caller) => openSession(agent, request, caller),
  call: (method, request, caller) =>
    startTask((signal) => calls[method](agent, { ...revive(request, caller), signal }, request)),
});
