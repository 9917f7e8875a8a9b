import type { AdapterEvent, FileChange, PermissionRequest, ToolCall } from "@anyagent/core/adapter";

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

export const searchCall = (callId: string, query: string): ToolCall => ({
  ...namedCall(callId, "web_search", { query }),
  name: "webSearch",
});

/** A call and, once it has ended, what came of it. */
export interface ToolUse {
  call: PermissionRequest;
  output?: string | null;
  changes?: FileChange[];
}

export function resultOf({ call, output, changes }: ToolUse, status?: string): AdapterEvent {
  const denied = status === "declined";
  const isError = denied || status === "failed";
  return {
    type: "tool-result",
    callId: call.callId,
    output: output ?? "",
    isError,
    changes,
    denied,
  };
}

/** The prefix under which the model sees an MCP server's tools. */
export const namespaceOf = (server: string) => `mcp__${server.replace(/\W/g, "_")}`;
