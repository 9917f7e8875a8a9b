import { join, relative } from "node:path";
import { type Host, outsideLinkWarnings, projectInstructions, type Settings } from "@anyagent/core";
import { copilotHome } from "./user-config.js";

// Copilot reads all of these, wherever they link to.
const files = [
  ...["AGENTS.md", "CLAUDE.md", "GEMINI.md"],
  ...[".github/copilot-instructions.md", ".claude/CLAUDE.md"],
];
const folders = [".github/instructions", ".claude/rules"];

/** A path and all that is under it. A link is listed, and not entered. */
function tree(path: string, host: Host): string[] {
  const entries = host.realPath(path) === path ? host.list(path) : [];
  return [path, ...entries.flatMap((name) => tree(join(path, name), host))];
}

function names(host: Host): string[] {
  const bases = host.ancestors.map((folder) => host.realPath(folder) ?? folder);
  const listed = bases.flatMap((base) =>
    folders.flatMap((folder) => tree(join(base, folder), host)).map((path) => relative(base, path)),
  );
  return [...new Set([...files, ...listed])];
}

export const linkWarnings = ({ readOnly, onlyMcpTools }: Settings, host: Host) =>
  readOnly || onlyMcpTools ? outsideLinkWarnings(host, names(host)) : [];

/** The user's instructions, then those that are really the project's. */
export const safeInstructions = (host: Host) => [
  host.readText(join(copilotHome(host), "copilot-instructions.md")),
  ...projectInstructions(
    host,
    names(host).filter((name) => name.endsWith(".md")),
  ),
];
