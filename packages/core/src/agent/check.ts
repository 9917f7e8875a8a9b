import { throwIfAborted } from "../async/abort.js";
import { askVersion, outdated } from "../connection/version.js";
import type { AuthStatus } from "../contract/adapter.js";
import { reportedFailure } from "../errors/reported-failure.js";
import { barsProjectCode, capabilitiesUsed } from "../options/capabilities.js";
import type { AgentChoice } from "../options/request.js";
import type { RunOptions } from "../options/table.js";
import { environmentFor, homeOf } from "../process/environment.js";
import { Conversation } from "./conversation.js";
import { authStatus, inquire } from "./inquire.js";
import { withoutPrompt } from "./without-prompt.js";

/** What `agent.check()` found, when nothing is known to stand in a run's way. */
export interface Readiness {
  /** The installed CLI's version, or `unknown` for an agent that has none. */
  version: string;
  /** Its `state` is `authenticated` or `unknown`. */
  auth: AuthStatus;
}

function goodVersion(agent: AgentChoice, options: RunOptions): Promise<string> {
  const { adapter, meta, bin } = agent;
  return inquire(agent, options, async (context) => {
    if (meta.bin.length === 0 && bin === undefined) return "unknown";
    const path = await context.path();
    if (meta.hasNoVersion) return "unknown";
    const version = await askVersion(adapter, context);
    const error = outdated(adapter, path, version, capabilitiesUsed(options));
    if (error) throw error;
    return version;
  });
}

async function goodSignIn(agent: AgentChoice, options: RunOptions): Promise<AuthStatus> {
  // A probe has none of a confined run's switches, so it might run the project's code.
  const cwd = barsProjectCode(options) ? homeOf(environmentFor(options)) : options.cwd;
  // A run does not need this question answered, so a failure here says nothing of the run.
  const auth = await authStatus(agent, { ...options, cwd }).catch(() => undefined);
  if (auth?.state !== "unauthenticated") return auth ?? { state: "unknown" };
  throw reportedFailure(agent.meta, { reason: "auth", message: "It is signed out." });
}

/** Takes a run's own path as far as the prompt, so that it meets what the run would meet. */
export async function checkRun(
  agent: AgentChoice,
  options: RunOptions & { signal: AbortSignal },
): Promise<Readiness> {
  const version = await goodVersion(agent, options);
  const auth = await goodSignIn(agent, options);
  throwIfAborted(options.signal);
  // A fork would be a new session that nobody asked for.
  const conversation = new Conversation(agent, { resume: options.resume });
  await withoutPrompt(options, options.signal, (order) => conversation.warm(order));
  return { version, auth };
}
