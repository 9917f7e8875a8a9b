import { acpQuery, listSessions, withoutPlainPrefix } from "@anyagent/acp";
import {
  type HistoryEvent,
  type Host,
  parseJson,
  probeError,
  type SessionInfo,
} from "@anyagent/core/adapter";
import { Reports } from "./events.js";
import type { StepPart, ToolPart } from "./messages.js";
import { probeEnv } from "./probes.js";
import type { OpencodeFork } from "./settings.js";

type Part =
  | { type: "text" | "reasoning"; text: string; synthetic?: boolean; ignored?: boolean }
  | ({ type: "tool" } & ToolPart)
  | ({ type: "step-finish" } & StepPart);

interface Message {
  info: {
    id: string;
    /** The user's message that a reply answers. */
    parentID?: string;
    role: string;
    summary?: unknown;
    finish?: string;
    error?: unknown;
  };
  parts: Part[];
}

const untitled = /^New session - \d{4}-/;

/** The first prompt of each of these sessions. Exporting them would take a second for each. */
async function firstPrompts(fork: OpencodeFork, host: Host, ids: string[]) {
  const sessions = ids.filter((id) => /^\w+$/.test(id)).map((id) => `'${id}'`);
  const query = `select session_id as id, min(part.id), json_extract(data, '$.text') as text from part where session_id in (${sessions.join()}) and json_extract(data, '$.type') = 'text' group by session_id`;
  const options = { env: probeEnv(fork, host), viaFile: true };
  const { stdout } = await host.probe(["db", query, "--format", "json"], options);
  const rows = parseJson(stdout.slice(stdout.indexOf("[")));
  const found: { id: string; text: string }[] = Array.isArray(rows) ? rows : [];
  return new Map(found.map(({ id, text }) => [id, withoutPlainPrefix(text)]));
}

export async function sessions(
  fork: OpencodeFork,
  host: Host,
  limit: number,
): Promise<SessionInfo[]> {
  const env = { ...probeEnv(fork, host), [`${fork.envPrefix}_SERVER_PASSWORD`]: host.randomId() };
  const args = ["acp", "--hostname", "127.0.0.1", "--port", "0"];
  const found = await acpQuery(host, { args, env }, {}, (request) =>
    listSessions(request, host, limit),
  );
  // A session gets its title from the model, so it has none if its first turn failed.
  const ids = found
    .slice(0, Math.min(limit, 200))
    .flatMap(({ id, title }) => (untitled.test(title) ? id : []));
  if (ids.length === 0) return found;
  const prompts = await firstPrompts(fork, host, ids);
  return found.map((each) => ({ ...each, title: prompts.get(each.id) ?? each.title }));
}

/** The plugin saves a slash command as it was typed, before what it expands to. */
const commandIn = ({ parts: [first] }: Message) =>
  first?.type === "text" && first.ignored && first.text.startsWith("/") ? first.text : undefined;

const spoken = (part: Part) =>
  part.type === "text" && !part.synthetic && !part.ignored ? part.text : "";

/** A call that an interrupt has ended, as it last was while it ran. */
function unlessEnded(part: ToolPart): ToolPart {
  const { error, output = "" } = part.state;
  const wasEnded =
    error === "Tool execution aborted" ||
    /<\w+_metadata>\nUser aborted the command\n<\/\w+>$/.test(output);
  return wasEnded ? { ...part, state: { ...part.state, status: "running" } } : part;
}

/** The CLI saves a steer as it does a prompt, so it gets this part, which the model is not sent. */
export const steerNote = "(Sent while the agent was at work.)";

const isSteer = ({ parts }: Message, last?: Message["info"]) =>
  parts.some((part) => part.type === "text" && part.ignored && part.text === steerNote) ||
  (last?.finish === "tool-calls" && !last.error);

function* replyEvents({ info, parts }: Message, reports: Reports): Generator<HistoryEvent> {
  yield* reports.read({ anyagent: "request", speaker: "agent", to: info.parentID });
  for (const part of parts) {
    if (part.type === "tool")
      yield* reports.read({ anyagent: "tool", speaker: "agent", part: unlessEnded(part) });
    else if (part.type === "step-finish")
      yield* reports.read({ anyagent: "step", speaker: "agent", part });
    else if (part.type === "reasoning") yield { type: "reasoning-delta", text: part.text };
    else yield { type: "text-delta", text: spoken(part) };
  }
}

function* eventsOf(messages: Message[]): Generator<HistoryEvent> {
  let reports = new Reports();
  let last: Message["info"] | undefined;
  const ending = (): HistoryEvent[] =>
    last?.finish === "stop" && !last.error ? [{ type: "done" }] : [];
  for (const message of messages) {
    const { role, summary } = message.info;
    const text = commandIn(message) ?? withoutPlainPrefix(message.parts.map(spoken).join(""));
    if (role === "assistant" && summary) yield { type: "compaction" };
    else if (role === "assistant") {
      yield* replyEvents(message, reports);
      last = message.info;
    } else if (text && isSteer(message, last)) {
      yield* reports.read({ anyagent: "user", id: message.info.id });
      yield { type: "steer", text };
    } else if (text) {
      yield* [...ending(), { type: "prompt", text } as const];
      [reports, last] = [new Reports(), undefined];
    }
  }
  yield* ending();
}

/** Loading the session over ACP would start its folder's plugins. */
export async function history(
  fork: OpencodeFork,
  host: Host,
  id: string,
): Promise<HistoryEvent[] | undefined> {
  // It exits without waiting for a pipe to drain, which cuts a long session short.
  const result = await host.probe(["export", id], { env: probeEnv(fork, host), viaFile: true });
  // The second is for an id of another shape, such as another agent's.
  if (/session not found|expected a string starting with "ses"/i.test(result.stderr))
    return undefined;
  if (result.exitCode !== 0)
    throw probeError(`${fork.meta.name} did not export the session.`, result);
  const { messages }: { messages: Message[] } = JSON.parse(
    result.stdout.slice(result.stdout.indexOf("{")),
  );
  return [...eventsOf(messages)];
}
