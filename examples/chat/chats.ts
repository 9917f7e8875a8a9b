import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { create, registered } from "anyagent";
import { Chat } from "./chat.ts";
import type { ChatSummary, Entry } from "./entries.ts";
import { Log } from "./log.ts";

/** The first format: one file for each agent, with only the messages. */
interface SavedMessages {
  sessionId?: string;
  messages: { role: "user" | "agent"; text: string }[];
}

function entriesOf(agent: string, { sessionId, messages }: SavedMessages): Entry[] {
  return [
    { type: "chat", agent },
    ...(sessionId ? [{ type: "session", sessionId } as const] : []),
    ...messages.map(
      ({ role, text }): Entry =>
        role === "user" ? { type: "prompt", text, images: [] } : { type: "text-delta", text },
    ),
    { type: "ended" },
  ];
}

/** One project's chats, a file for each. */
export class Chats {
  readonly #folder: string;
  readonly #all = new Map<string, Chat>();

  constructor(folder: string) {
    this.#folder = folder;
    for (const name of readdirSync(folder))
      if (name.endsWith(".jsonl")) this.#open(basename(name, ".jsonl"));
    for (const {
      meta: { id },
    } of registered()) {
      const file = join(folder, `${id}.json`);
      if (existsSync(file) && !this.#all.has(id))
        this.#open(id, entriesOf(id, JSON.parse(readFileSync(file, "utf8"))));
    }
  }

  get(id: string): Chat | undefined {
    return this.#all.get(id);
  }

  list(): ChatSummary[] {
    return [...this.#all].flatMap(([id, { log, sessionId }]) => {
      const first = log.entries.find((entry) => entry.type === "prompt");
      const agent = log.last("chat")?.agent ?? "";
      return first
        ? { id, agent, sessionId, title: first.text.slice(0, 100), updatedAt: log.updatedAt }
        : [];
    });
  }

  /** The conversations that were had in the CLI itself. */
  async listOthers(id: string): Promise<ChatSummary[]> {
    const agent = create(id);
    const sessions = agent.supports("history") ? await agent.sessions({ limit: 50 }) : [];
    return sessions.map(({ id: sessionId, title, updatedAt }) => ({
      agent: id,
      sessionId,
      title,
      updatedAt: updatedAt.getTime(),
    }));
  }

  /** Gives the id of a new chat, which may go on from a session of the CLI's. */
  async start(agent: string, sessionId?: string): Promise<string> {
    const cli = create(agent);
    const turns = sessionId ? await cli.history(sessionId) : [];
    const past = turns.flatMap(({ prompt, events }): Entry[] => [
      { type: "prompt", text: prompt, images: [] },
      ...events,
      { type: "ended" },
    ]);
    const id = randomUUID();
    this.#open(id, [{ type: "chat", agent }, ...past]);
    return id;
  }

  #open(id: string, first?: Entry[]): void {
    const log = new Log(join(this.#folder, `${id}.jsonl`), first);
    const agent = log.last("chat")?.agent;
    if (agent) this.#all.set(id, new Chat(create(agent), log));
  }
}
