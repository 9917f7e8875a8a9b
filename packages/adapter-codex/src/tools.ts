import {
  type AdapterEvent,
  contentText,
  type FileChange,
  type FileEdit,
  type PermissionRequest,
  patchChanges,
  plainDenial,
  type ToolCall,
} from "@anyagent/core/adapter";
import type { Item } from "./messages.js";
import { omittedBytes } from "./output.js";
import { Overwrites } from "./overwrites.js";

// Codex quotes a command line by the rules of `sh`, on Windows too.
const quoted = /'([^']*)'|"((?:[^"\\]|\\.)*)"/gs;
const word = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|[^\s'"\\])+/gs;

const unquote = (text: string) =>
  text.replace(
    quoted,
    (_all, single?: string, double = "") => single ?? double.replace(/\\([$`"\\])/g, "$1"),
  );

const powerShellFolders = [
  String.raw`Windows\\System32\\WindowsPowerShell\\v1\.0`,
  String.raw`Program Files\\(PowerShell\\\d+|WindowsApps\\Microsoft\.PowerShell_[\w.]+)`,
  String.raw`Users\\[^\\/.][^\\/]*\\AppData\\Local\\Microsoft\\WindowsApps`,
];

// Only a system shell is left out: any other program that the model picks must stay in view.
const systemShells = [
  { path: /^(\/usr|\/usr\/local|\/opt\/homebrew)?\/bin\/(ba|z)?sh$/, flags: /^-l?c$/ },
  {
    path: new RegExp(
      String.raw`^C:\\(${powerShellFolders.join("|")})\\(pwsh|powershell)\.exe$`,
      "i",
    ),
    flags: /^(-NoProfile )?-Command$/,
  },
];

/** The script inside `/bin/bash -lc '…'` or `pwsh.exe -Command '…'`, which is what the model wrote. */
function script(commandLine: string): string {
  const words = commandLine.match(word) ?? [];
  const [program = "", ...args] = words.map(unquote);
  const last = args.pop() ?? "";
  const isWrapped =
    words.join(" ") === commandLine &&
    systemShells.some(({ path, flags }) => path.test(program) && flags.test(args.join(" ")));
  return isWrapped ? last : commandLine;
}

export const shellCall = (callId: string, commandLine: string, cwd?: string): ToolCall => ({
  callId,
  name: "bash",
  nativeName: "exec_command",
  input: { command: script(commandLine), ...(cwd && { cwd }) },
});

/** One patch may touch many files: `path` is the first, and `changes` has them all. */
export const patchCall = (callId: string, files: FileChange[], changes: unknown): ToolCall => ({
  callId,
  name: files.every(({ kind }) => kind === "added") ? "write" : "edit",
  nativeName: "apply_patch",
  input: { path: files[0]?.path, changes },
});

export const namedCall = (callId: string, name: string, input: object | null): ToolCall => ({
  callId,
  name,
  nativeName: name,
  input: { ...input },
});

export const mcpCall = (callId: string, server: string, tool: string, input: object | null) =>
  namedCall(callId, `mcp__${server}__${tool}`, input);

const searchCall = (callId: string, query: string): ToolCall => ({
  ...namedCall(callId, "web_search", { query }),
  name: "webSearch",
});

/** A call and, once it has ended, what came of it. */
export interface ToolUse {
  call: PermissionRequest;
  output?: string | null;
  changes?: FileChange[];
}

function resultOf({ call, output }: ToolUse, status?: string): AdapterEvent {
  // A denied MCP call has no status of its own.
  const denied =
    status === "declined" || (status === "failed" && output === "user rejected MCP tool call");
  const isError = denied || status === "failed";
  return {
    type: "tool-result",
    callId: call.callId,
    output: denied ? plainDenial : (output ?? ""),
    isError,
    denied,
  };
}

/** The prefix under which the model sees an MCP server's tools. */
export const namespaceOf = (server: string) => `mcp__${server.replace(/\W/g, "_")}`;

// The remaining kind, `completed`, is news of a subagent and no call.
const subagentCalls = new Map([
  ["started", "spawnAgent"],
  ["interacted", "sendMessage"],
  ["interrupted", "interruptAgent"],
]);

/** For a new or a deleted file, `diff` is its bare text. */
function editOf({
  path,
  kind,
  diff = "",
}: Extract<Item, { type: "fileChange" }>["changes"][number]): FileEdit {
  if (kind.type === "add") return { path, after: diff };
  if (kind.type === "delete") return { path, before: diff, after: null };
  return {
    path,
    movedTo: kind.move_path ?? undefined,
    hunks: diff.replace(/\n\nMoved to: .*$/, ""),
  };
}

/** The tool use that an item stands for, if any. */
function toolUse(item: Item): ToolUse | undefined {
  switch (item.type) {
    case "commandExecution":
      return { call: shellCall(item.id, item.command, item.cwd), output: item.aggregatedOutput };
    case "fileChange": {
      const changes = item.changes.flatMap(({ path, kind }) =>
        patchChanges(path, kind.type, kind.move_path),
      );
      return {
        call: { ...patchCall(item.id, changes, item.changes), edits: item.changes.map(editOf) },
        changes,
      };
    }
    case "mcpToolCall":
      return {
        call: mcpCall(item.id, item.server, item.tool, item.arguments),
        output: item.error?.message ?? contentText(item.result?.content),
      };
    case "collabAgentToolCall":
      return {
        call: namedCall(item.id, item.tool, { prompt: item.prompt }),
        output: JSON.stringify(item.agentsStates),
      };
    case "subAgentActivity": {
      const name = subagentCalls.get(item.kind);
      return name ? { call: namedCall(item.id, name, { agent: item.agentPath }) } : undefined;
    }
    case "imageGeneration":
      return { call: namedCall(item.id, "image_generation", null) };
    case "webSearch":
      return { call: searchCall(item.id, item.query) };
    case "imageView":
      return { call: { ...namedCall(item.id, "view_image", { path: item.path }), name: "read" } };
    default:
      return undefined;
  }
}

export const isModelOutput = (item: Item) =>
  item.type === "agentMessage" || item.type === "reasoning" || toolUse(item) !== undefined;

/** The ids of the threads that a completed call has started. */
export function subagentsStartedBy(item: Item): string[] {
  if (item.type === "subAgentActivity" && item.kind === "started") return [item.agentThreadId];
  const isSpawn = item.type === "collabAgentToolCall" && item.tool === "spawnAgent";
  return isSpawn && item.status === "completed" ? item.receiverThreadIds : [];
}

type Events = Generator<AdapterEvent>;

/** The tool calls of one turn, its subagents' included. */
export class Calls {
  /** The calls that have no result yet, by id. */
  readonly open = new Map<string, ToolUse>();
  readonly #reported = new Set<string>();
  /** The call that started each subagent, by its thread. */
  readonly #parents = new Map<string, string>();
  readonly overwrites = new Overwrites();

  constructor(private readonly mainThreadId: string) {}

  get anyIsRunning(): boolean {
    return this.open.size > 0;
  }

  *start(item: Item, threadId: string): Events {
    // A search has no query until it has ended.
    if (item.type !== "webSearch") yield* this.#report(item, threadId);
  }

  *complete(item: Item, threadId: string): Events {
    yield* this.#report(item, threadId);
    for (const child of subagentsStartedBy(item)) this.#parents.set(child, item.id);
    const use = toolUse(item);
    if (use && this.open.delete(item.id))
      yield* this.overwrites.hold(resultOf(use, item.status), use.call, threadId);
  }

  *#report(item: Item, threadId: string): Events {
    const use = toolUse(item);
    if (!use || this.#reported.has(item.id)) return;
    this.#reported.add(item.id);
    this.open.set(item.id, use);
    yield {
      type: "tool-call",
      ...use.call,
      bySubagent: threadId !== this.mainThreadId,
      parentCallId: this.#parents.get(threadId),
    };
  }
}

/** Codex keeps both ends of a long output, and saves less of it than it reports. */
export const outputCuts = [
  omittedBytes,
  /\n+\.\.\. command output truncated for persistence \.\.\.\n+/,
];
