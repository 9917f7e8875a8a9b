import { join, resolve, sep } from "node:path";
import {
  type Host,
  outsideLinkWarnings,
  projectInstructions,
  type Settings,
} from "@anyagent/core/adapter";
import type { UserConfig } from "./app-server/messages.js";

export const codexHome = (host: Host) =>
  resolve(host.cwd, host.env.CODEX_HOME || join(host.home, ".codex"));

/** `cwd` and the folders above it, both as named and as Codex sees them, with links resolved. */
export function projectFolders(host: Host): string[] {
  const parts = (host.realPath(host.cwd) ?? host.cwd).split(sep);
  const real = parts.map((_, up) => resolve(parts.slice(0, parts.length - up).join(sep) + sep));
  return [...new Set([...real, ...host.ancestors])];
}

function projectConfigFolders(host: Host): string[] {
  const usersOwn = host.realPath(codexHome(host));
  return projectFolders(host)
    .map((folder) => join(folder, ".codex"))
    .filter((folder) => host.exists(folder) && host.realPath(folder) !== usersOwn);
}

function rulesIn(folders: string[], host: Host): string[] {
  return folders.flatMap((folder) =>
    host
      .list(join(folder, "rules"))
      .filter((name) => name.endsWith(".rules"))
      .flatMap((name) => host.readText(join(folder, "rules", name))?.trim() || []),
  );
}

/** The text of each execpolicy file. A command that one allows runs unasked and unsandboxed. */
export const userRules = (host: Host) => rulesIn([codexHome(host), "/etc/codex"], host);
export const allRules = (host: Host) => [
  ...userRules(host),
  ...rulesIn(projectConfigFolders(host), host),
];

/** A trusted project's settings can run commands, so a read-only run withdraws the trust. */
export const distrustsProject = (settings: Settings, host: Host) =>
  settings.readOnly && projectConfigFolders(host).length > 0;

/** How a run gets the project's `AGENTS.md` files, where Codex cannot be left to read them. */
export function projectDocs(settings: Settings, host: Host, config: UserConfig = {}) {
  const names = [
    "AGENTS.override.md",
    "AGENTS.md",
    ...(config.project_doc_fallback_filenames ?? []),
  ];
  const warnings = settings.access === "full" ? [] : outsideLinkWarnings(host, names);
  // Codex follows any link, and skips these files in an untrusted project.
  const areOurs = warnings.length > 0 || distrustsProject(settings, host);
  return {
    warnings,
    config: areOurs ? { project_doc_max_bytes: 0 } : {},
    texts: areOurs ? projectInstructions(host, names, { firstOnly: true }) : [],
  };
}

/** The system prompt, after any of the project's instructions that Codex will not read. */
export function instructions(settings: Settings, host: Host, config?: UserConfig) {
  const { texts } = projectDocs(settings, host, config);
  return [...texts, settings.systemPrompt].filter(Boolean).join("\n\n") || undefined;
}
