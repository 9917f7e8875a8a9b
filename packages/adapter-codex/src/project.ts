import { join, resolve, sep } from "node:path";
import { type Host, projectInstructions, type Settings } from "@anyagent/core";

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

const instructionFiles = ["AGENTS.override.md", "AGENTS.md"];

/** The system prompt, after the `AGENTS.md` files that Codex skips in an untrusted project. */
export function instructions(settings: Settings, host: Host): string | undefined {
  const skipped = distrustsProject(settings, host)
    ? projectInstructions(host, instructionFiles, { firstOnly: true })
    : [];
  return [...skipped, settings.systemPrompt].filter(Boolean).join("\n\n") || undefined;
}
