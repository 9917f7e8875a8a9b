import { type AdapterEvent, defineFailures, type Exit } from "@anyagent/core/adapter";

/** A failure from one of Pi's error fields, where a provider's status comes first. */
export const failure = defineFailures({
  auth: /^(No API key|No model selected|Authentication failed)/,
  status: /^(?:[\w ]+ \(?)?([45]\d\d)\b/,
});

/** The events in a warning of Pi's, which lists each MCP server that did not start on a line. */
export function* readWarning(text: string): Generator<AdapterEvent> {
  const [title, ...lines] = text.split("\n");
  if (title !== "MCP servers need attention:") return yield { type: "warning", message: text };
  for (const line of lines.filter((each) => each.startsWith(" "))) {
    const [, server, why, signIn] = /^ +(\S+): (?:failed: (.*)|(needs sign-in))/.exec(line) ?? [];
    if (server) yield { type: "mcp-failed", server, message: why ?? signIn };
    else yield { type: "warning", message: `MCP: ${line.trim()}` };
  }
}

const startUpFailures = [
  { pattern: /No session found matching.*/, reason: "session-not-found" },
  { pattern: /Session found in different project.*/, reason: "session-not-found" },
  { pattern: /Model ".*" not found.*/, reason: "model-not-found" },
  { pattern: /No (API key found|models available).*/, reason: "auth" },
] as const;

export function* explainExit({ stderr, stdout }: Exit): Generator<AdapterEvent> {
  for (const { pattern, reason } of startUpFailures) {
    const [message] = pattern.exec(`${stderr}\n${stdout}`) ?? [];
    if (message) return yield { type: "failed", message, reason };
  }
}
