import { reportedFailure } from "../../adapter/failures/reported-failure.js";
import { throwIfAborted } from "../../async/abort.js";
import { barsProjectCode, capabilitiesUsed } from "../../manifest/support.js";
import type { RunOptions } from "../../protocol/options.js";
import type { AuthStatus, Readiness } from "../../protocol/queries.js";
import { environmentFor, homeOf } from "../../system/environment.js";
import { checkProject } from "../connection/objections.js";
import { type AgentChoice, buildRequest } from "../connection/request.js";
import { askVersion, outdated } from "../connection/version.js";
import { screenUntil } from "../until/until.js";
import { Conversation } from "./conversation.js";
import { authStatus, queryCli } from "./queries.js";
import { withoutPrompt } from "./without-prompt.js";

function goodVersion(agent: AgentChoice, options: RunOptions): Promise<string> {
  const { adapter, meta, bin } = agent;
  return queryCli(agent, options, async (context) => {
    if (meta.bin.length === 0 && bin === undefined) return "unknown";
    const path = await context.path();
    if (meta.hasNoVersion) return "unknown";
    const version = await askVersion(adapter, context);
    const error = outdated(adapter, path, version, capabilitiesUsed(adapter, options));
    if (error) throw error;
    return version;
  });
}

async function goodSignIn(agent: AgentChoice, options: RunOptions): Promise<AuthStatus> {
  // A probe has none of a restricted run's switches, so it might run the project's code.
  const cwd = barsProjectCode(options) ? homeOf(environmentFor(options)) : options.cwd;
  // A run does not need this question answered, so a failure here says nothing of the run.
  const auth = await authStatus(agent, { ...options, cwd }).catch(() => undefined);
  if (auth?.state !== "unauthenticated") return auth ?? { state: "unknown" };
  throw reportedFailure(agent.meta, { reason: "auth", message: "It is signed out." });
}

/** Refuses what a run would refuse before it looks for the CLI. */
export async function screenRun(agent: AgentChoice, options: RunOptions): Promise<null> {
  screenUntil(options);
  const request = buildRequest(agent, { text: "", live: false }, options);
  try {
    checkProject(agent.adapter, request, options);
    return null;
  } finally {
    await request.context.release();
  }
}

/** Takes a run's own path as far as the prompt, so that it meets what the run would meet. */
export async function checkRun(
  agent: AgentChoice,
  options: RunOptions & { signal: AbortSignal },
): Promise<Readiness> {
  const version = await goodVersion(agent, options);
  // A CLI with broken settings may only say that it is signed out.
  await screenRun(agent, options);
  const auth = await goodSignIn(agent, options);
  throwIfAborted(options.signal);
  // A fork would be a new session that nobody asked for.
  const conversation = new Conversation(agent, { resume: options.resume });
  await withoutPrompt(options, options.signal, (input) => conversation.warm(input));
  return { version, auth };
}
