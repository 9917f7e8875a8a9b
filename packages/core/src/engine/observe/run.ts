import type { AdapterMeta } from "../../adapter/adapter.js";
import type { AnyAgentError } from "../../protocol/error.js";
import type { AgentEvent } from "../../protocol/events.js";
import type { RunOptions } from "../../protocol/options.js";
import { Secrets } from "../secrets/secrets.js";
import { channel, type PublishedRun } from "./channels.js";
import { callersIn } from "./host-tools.js";
import { withHostSecrets } from "./process.js";

export interface RunPublisher {
  event(event: AgentEvent): void;
  end(error?: AnyAgentError): void;
}

/** Publishes the start of a run, in the caller's own async context, if anyone listens. */
export function publishRun(
  { id, name }: AdapterMeta,
  prompt: string,
  options: RunOptions,
  known: Secrets,
): RunPublisher | undefined {
  const [start, events, end] = [channel("run:start"), channel("run:event"), channel("run:end")];
  if (!start.hasSubscribers && !events.hasSubscribers && !end.hasSubscribers) return undefined;
  const { model, systemPrompt, resume, schema, env } = options;
  const secrets = withHostSecrets(known, new Secrets(env));
  const run: PublishedRun = {
    agent: { id, name },
    prompt,
    model,
    systemPrompt,
    resume,
    hasSchema: schema !== undefined,
    toolCallers: callersIn(options),
    redact: (data) => secrets.hideIn(data),
  };
  start.publish({ run });
  return {
    event: (event) => events.publish({ run, event }),
    end: (error) => end.publish({ run, error }),
  };
}
