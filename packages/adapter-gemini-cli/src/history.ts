import { join } from "node:path";
import { type Host, isRecord, parseJson } from "@anyagent/core";
import { userFolder } from "./config-files.js";

/** A call as the CLI saves it. */
export interface SavedCall {
  id: string;
  args?: Record<string, unknown>;
  result?: { functionResponse?: { response?: { output?: unknown } } }[] | null;
}

/**
 * The file in which the CLI saves a session. It holds what ACP leaves out: a call's arguments and
 * exit code, and which calls came in one reply.
 */
export class History {
  #found?: { folder: string; file: string };

  constructor(
    private readonly host: Host,
    private readonly sessionId: string,
  ) {}

  /** The path by which the session began. The CLI takes each link to a folder for another project. */
  get folder(): string | undefined {
    return this.#find()?.folder;
  }

  /** A session that the model never answered is deleted at the CLI's next start. */
  get hasReply(): boolean {
    return this.#lastMessageWith('"type":"gemini"') !== undefined;
  }

  /** All the calls of the reply that made this one, in order. */
  callsBeside(callId: string): SavedCall[] {
    const calls = this.#lastMessageWith(JSON.stringify(callId))?.toolCalls;
    return Array.isArray(calls) ? calls : [];
  }

  #lastMessageWith(text: string) {
    const file = this.#find()?.file;
    const lines = (file ? this.host.readText(file) : undefined)?.split("\n") ?? [];
    for (const line of lines.reverse()) {
      const record = line.includes(text) && parseJson(line);
      if (isRecord(record) && record.type === "gemini") return record;
    }
    return undefined;
  }

  #find() {
    if (this.#found) return this.#found;
    const { host, sessionId } = this;
    const registry = parseJson(host.readText(join(userFolder(host), "projects.json")));
    const projects = isRecord(registry) && isRecord(registry.projects) ? registry.projects : {};
    const here = host.realPath(host.cwd);
    for (const [folder, slug] of Object.entries(projects)) {
      if (host.realPath(folder) !== here) continue;
      const chats = join(userFolder(host), "tmp", String(slug), "chats");
      // Loading a session can leave an empty file with a later date and the same id.
      const names = host
        .list(chats)
        .filter((name) => name.endsWith(`-${sessionId.slice(0, 8)}.jsonl`));
      const [name] = names.sort();
      if (name) this.#found ??= { folder, file: join(chats, name) };
    }
    return this.#found;
  }
}

/** Whether a command exited with a code other than 0, or on a signal. */
export function commandFailed(call: SavedCall | undefined): boolean {
  const output = call?.result?.[0]?.functionResponse?.response?.output;
  const ending =
    /\n(Exit Code|Signal): \S+\n(Background PIDs: .*\n)?Process Group PGID: \d+(\n<\/\w+>)?$/;
  return typeof output === "string" && ending.test(output);
}
