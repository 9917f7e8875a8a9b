import { join } from "node:path";
import {
  fieldsOf,
  findInFile,
  type Host,
  isRecord,
  orUndefined,
  outputGap,
  parseJson,
  readSettings,
  stringOf,
} from "@anyagent/core/adapter";
import { userFolder } from "./settings.js";

/** A call as the CLI saves it. */
export interface SavedCall {
  id: string;
  name?: string;
  status?: string;
  args?: Record<string, unknown>;
  /** For a command that ran in a terminal: the pieces of each line. */
  resultDisplay?: { text: string }[][] | string;
  result?: SavedResult[] | null;
}

export interface SavedResult {
  functionResponse?: { id?: string; response?: { output?: unknown; error?: unknown } };
}

/** Where the sessions of `cwd` are, for each path by which that folder has been reached. */
export function chatFolders(host: Host): { folder: string; chats: string }[] {
  const list = orUndefined(() => readSettings(host, join(userFolder(host), "projects.json")));
  const projects = fieldsOf(list?.projects);
  // Each folder names its project too. The list may be damaged, and a sandbox does not keep it.
  const temp = join(userFolder(host), "tmp");
  for (const slug of host.list(temp)) {
    const folder = orUndefined(() => host.readText(join(temp, slug, ".project_root")))?.trim();
    if (folder) projects[folder] ??= slug;
  }
  return Object.entries(projects)
    .filter(([folder]) => host.realPath(folder) === host.realPath(host.cwd))
    .map(([folder, slug]) => ({
      folder,
      chats: join(userFolder(host), "tmp", String(slug), "chats"),
    }));
}

function replyIn(text: string): true | undefined {
  return text.includes('"type":"gemini"') || undefined;
}

/**
 * The file in which the CLI saves a session. It holds what ACP leaves out: a call's arguments and
 * exit code, and which calls came in one reply.
 */
export class History {
  #found?: { folder: string; file: string };

  constructor(
    private readonly host: Host,
    readonly sessionId: string,
  ) {}

  /** The path by which the session began. The CLI takes each link to a folder for another project. */
  get folder(): string | undefined {
    return this.#find()?.folder;
  }

  get file(): string | undefined {
    return this.#find()?.file;
  }

  /** A session that the model never answered is deleted at the CLI's next start. */
  get hasReply(): boolean {
    return this.#find() !== undefined;
  }

  /** The text of the last reply that the CLI accepted. */
  get lastReply(): string | undefined {
    return stringOf(this.#lastMessageWith("")?.content);
  }

  /** All the calls of the reply that made this one, in order. */
  callsBeside(callId: string): SavedCall[] {
    const calls = this.#lastMessageWith(JSON.stringify(callId))?.toolCalls;
    return Array.isArray(calls) ? calls : [];
  }

  #lastMessageWith(text: string) {
    const { file, host } = this;
    return findInFile(file ? host.readExcerpts(file, "end") : [], (end) => {
      for (const line of end.split("\n").reverse()) {
        const record = line.includes(text) && parseJson(line);
        if (isRecord(record) && record.type === "gemini") return record;
      }
      return undefined;
    });
  }

  #find() {
    if (this.#found) return this.#found;
    const { host, sessionId } = this;
    for (const { folder, chats } of chatFolders(host)) {
      // Loading a session can leave another file with its id, which holds no reply.
      const file = host
        .list(chats)
        .filter((name) => name.endsWith(`-${sessionId.slice(0, 8)}.jsonl`))
        .map((name) => join(chats, name))
        .find((path) => findInFile(host.readExcerpts(path, "start"), replyIn));
      if (file) this.#found ??= { folder, file };
    }
    return this.#found;
  }
}

/** What a command left in its terminal. Before 0.72.0, ACP does not carry it. */
export function screenText(call: SavedCall | undefined): string {
  if (!Array.isArray(call?.resultDisplay)) return "";
  const lines = call.resultDisplay.map((pieces) => pieces.map(({ text }) => text).join(""));
  return lines
    .map((line) => line.trimEnd())
    .join("\n")
    .trimEnd();
}

/** What the model was told of a call, without the frame that marks it as untrusted. */
export function toldOf(call: SavedCall | undefined): string {
  const { error, output = "" } = call?.result?.[0]?.functionResponse?.response ?? {};
  return String(error ?? output).replace(
    /^<untrusted_context>\n(.*)\n<\/untrusted_context>$/s,
    "$1",
  );
}

const processLines = /(\nBackground PIDs: .*)?\nProcess Group PGID: \d+(\n<\/\w+>)?$/;

function statusLinesAtEnd(text: string): number {
  const lines = text.trim().split("\n").reverse();
  const other = lines.findIndex((line) => !/^(Exit Code|Signal): \S+\s*$/.test(line));
  return other < 0 ? lines.length : other;
}

/** The lines that the CLI adds to the output of a command that failed, which may end like one itself. */
const addedStatusLines = (told: string, output: string) =>
  statusLinesAtEnd(told.replace("Output: ", "\n")) - statusLinesAtEnd(output);

export function commandFailed(call: SavedCall | undefined, output: string): boolean {
  const told = call?.result?.[0]?.functionResponse?.response?.output;
  return typeof told === "string" && addedStatusLines(told.replace(processLines, ""), output) > 0;
}

const screenRows = 2000;

/** What a command printed. The terminal wraps lines and keeps only the last, so the model's copy is better. */
export function commandOutput(call: SavedCall | undefined, unsaved = ""): string {
  const screen = screenText(call) || unsaved;
  const told = toldOf(call).replace(processLines, "");
  // It starts otherwise if the CLI has shortened it.
  if (screenText(call) && told.startsWith("Output: ")) {
    const lines = told.slice("Output: ".length).trimEnd().split("\n");
    return lines
      .slice(0, lines.length - Math.max(0, addedStatusLines(told, screen)))
      .join("\n")
      .trimEnd();
  }
  const rows = Array.isArray(call?.resultDisplay) ? call.resultDisplay : screen.split("\n");
  return rows.length < screenRows ? screen : outputGap.trimStart() + screen;
}
