import { basename, dirname, join, resolve } from "node:path";
import {
  filesIn,
  type Host,
  jsonLines,
  type SessionInfo,
  sessionsInFiles,
} from "@anyagent/core/adapter";
import { claudeHome } from "./settings.js";
import { promptIn, type Row } from "./transcript.js";

export const projects = (host: Host) => join(claudeHome(host), "projects");

function lastTitle(text: string, type: string, field: string): string | undefined {
  const start = text.lastIndexOf(`{"type":"${type}"`);
  const [row] = start < 0 ? [] : jsonLines<Record<string, string>>(text.slice(start));
  return row?.[field];
}

function describe(text: string, path: string) {
  for (const row of jsonLines<Row>(text)) {
    const prompt = promptIn(row);
    if (prompt === undefined || !row.cwd) continue;
    const title =
      lastTitle(text, "custom-title", "customTitle") ??
      lastTitle(text, "ai-title", "aiTitle") ??
      prompt;
    return { id: basename(path, ".jsonl"), title, cwd: row.cwd };
  }
  return undefined;
}

// A longer name is cut, and gets a hash.
export const longestWholeName = 120;

const flatten = (path: string) => path.replace(/[^a-zA-Z0-9]/g, "-");

/** The folder that holds the sessions of `path`. Only on macOS are its accents composed first. */
export function projectName(host: Host, path = host.cwd): string {
  const real = host.realPath(path) ?? path;
  return flatten(host.platform === "darwin" ? real.normalize() : real);
}

/** The start of the name of each folder to which a session's file moves when it enters a worktree. */
function worktreeNames(host: Host): string[] {
  return host.ancestors.flatMap((folder) => {
    const records = join(folder, ".git", "worktrees");
    const known = host.list(records).flatMap((name) => {
      const link = host.readText(join(records, name, "gitdir"))?.trim();
      return link ? projectName(host, dirname(resolve(records, name, link))) : [];
    });
    return [`${projectName(host, folder)}--claude-worktrees-`, ...known];
  });
}

export async function sessions(host: Host, limit: number): Promise<SessionInfo[]> {
  const cut = (name: string) => name.slice(0, longestWholeName);
  const real = host.realPath(host.cwd) ?? host.cwd;
  const own = [real, real.normalize()].map((path) => cut(flatten(path)));
  const worktrees = worktreeNames(host).map(cut);
  const paths = host
    .list(projects(host))
    .filter((name) => own.includes(cut(name)) || worktrees.some((each) => name.startsWith(each)))
    .flatMap((name) => filesIn(host, join(projects(host), name), ".jsonl"));
  return sessionsInFiles(host, paths, limit, describe);
}
