// Git would see any change to a project's settings. So its guards cannot be wrapped in their file,
// as the user's are. Instead, `sh` and `bash` on PATH know them by their text.
import { join } from "node:path";
import { executablesIn, type SandboxRequest } from "@anyagent/core/internal";
import type { Inbox } from "../inbox.js";
import { isWebUrl } from "../network.js";
import { quoted } from "../paths.js";
import { type Places, trustedPath } from "../places.js";
import { withoutSecretsInText } from "./harmless.js";

export const guardShellsFolder = "/run/anyagent/guard-shells";

const variable = /\$\{[^}]*\}|\$\w+/;

/** A secret in a command may be a stand-in inside, so it counts as a variable. */
export const projectGuardsOf = ({ footprint, trustProject }: SandboxRequest) =>
  (trustProject === false ? [] : (footprint.projectGuards ?? []))
    .filter((each) => !isWebUrl(each))
    .map((command) => withoutSecretsInText(command, () => `\${SECRET}`));

/** A CLI may put values in place of the variables. With no other word, that would match any command. */
function patternFor(command: string): string {
  const parts = command.split(variable);
  return parts.some((part) => /\w/.test(part)) ? parts.map(quoted).join("*") : quoted(command);
}

/** The path and the text of each shell, if the project has a guard. */
export function guardShells(
  request: SandboxRequest,
  places: Places,
  inbox: Inbox,
): [string, string][] {
  const guards = projectGuardsOf(request);
  if (guards.length === 0) return [];
  const folders = trustedPath(request, places);
  return ["sh", "bash"].map((name) => {
    const [shell = `/bin/${name}`] = executablesIn(folders, name, {});
    const start = `${quoted(shell)} "$@"`;
    const cases = guards.map(
      (guard) => `'-c '${patternFor(guard)})\n${inbox.failingClosed(start, guard)}\n;;`,
    );
    // Another shell would drop the functions that bash exports.
    const script = [`#!${shell}`, 'case "$1 $2" in', ...cases, "esac", `exec ${start}\n`];
    return [join(guardShellsFolder, name), script.join("\n")];
  });
}
