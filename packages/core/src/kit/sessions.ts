import type { SessionInfo } from "../contract/adapter.js";
import type { Host } from "../contract/host.js";

/**
 * For a CLI that keeps a file for each session. It reads the newest files until it has `limit`
 * sessions of `host.cwd`. `describe` gives nothing for a file that holds no conversation.
 */
export function sessionsInFiles(
  host: Host,
  paths: string[],
  limit: number,
  describe: (text: string, path: string) => Omit<SessionInfo, "updatedAt"> | undefined,
): SessionInfo[] {
  const files = paths
    .map((path) => ({ path, updatedAt: host.modifiedAt(path) ?? new Date(0) }))
    .sort((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime());
  const sessions: SessionInfo[] = [];
  for (const { path, updatedAt } of files) {
    if (sessions.length >= limit) break;
    const session = describe(host.readText(path) ?? "", path);
    // Two projects' folders can have one name, since CLIs flatten their paths.
    if (session && host.realPath(session.cwd) === host.realPath(host.cwd))
      sessions.push({ ...session, updatedAt });
  }
  return sessions;
}
