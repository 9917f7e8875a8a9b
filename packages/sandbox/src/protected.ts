import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { words } from "@anyagent/core/adapter";
import { orUndefined } from "@anyagent/core/internal";
import { withInnerGitDirs } from "./git.js";
import { entriesOf } from "./paths.js";

/**
 * What agents and editors load from a project, and may run. It is not the adapters' to list, since
 * a program may import one adapter while its user has every CLI.
 */
export const projectSettings = words(`
  .agent .agents .claude .cline .clinerules .codex .continue .cursor .gemini .goose .kilo .kilocode
  .openclaw .opencode .pi .qwen .idea .vscode
  .github/agents .github/copilot .github/extensions .github/hooks .github/lsp.json .github/mcp.json
  .mcp.json kilo.json kilo.jsonc opencode.json opencode.jsonc`);

/** The same in a home folder, which a rule could otherwise open a part of. */
export const homeSettings = [
  ...projectSettings,
  ...words(".copilot .config/git .config/goose .config/kilo .config/opencode Documents/Cline"),
];

const searchDepth = 3;

/** The settings that subfolders have already, and their repositories. */
function existingBelow(folder: string, names: string[], depth: number): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name === ".git" || names.includes(entry.name)) return [path];
    const isSearched = depth > 0 && entry.isDirectory() && entry.name !== "node_modules";
    return isSearched ? existingBelow(path, names, depth - 1) : [];
  });
}

function inGitDir(gitDir: string): string[] {
  const isWorktree = existsSync(join(gitDir, "gitdir"));
  const config = join(gitDir, isWorktree ? "../../config" : "config");
  const text = orUndefined(() => readFileSync(config, "utf8")) ?? "";
  return [
    // It would send git to another folder for its config and hooks.
    "commondir",
    // `objects/info` names the stores that the next sandbox will let git read.
    ...(isWorktree ? ["gitdir"] : ["config", "hooks", "objects/info"]),
    ...(/worktreeconfig/i.test(text) ? ["config.worktree"] : []),
  ].map((name) => join(gitDir, name));
}

/** All in these folders that something outside the sandbox would later run. It may not exist yet. */
export function protectedPaths(folders: string[], gitDirs: string[], more: string[]): string[] {
  const names = [...projectSettings, ...more];
  const found = folders.flatMap((folder) => [
    ...[".git", ...names].map((name) => join(folder, name)),
    ...existingBelow(folder, names, searchDepth),
  ]);
  const isGitDir = (path: string) => path.endsWith("/.git") && existsSync(join(path, "HEAD"));
  return [
    ...found.filter((path) => !isGitDir(path)),
    ...[...gitDirs, ...found.filter(isGitDir)].flatMap(withInnerGitDirs).flatMap(inGitDir),
  ];
}
