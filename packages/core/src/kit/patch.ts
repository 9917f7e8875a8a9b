/** Each path that a patch in OpenAI's `apply_patch` format would add, change, delete or move to. */
export function patchPaths(patch: string): string[] {
  // CLIs trim a header before they read it, so an indented one counts too.
  const header = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.+)$/s;
  return patch.split("\n").flatMap((line) => header.exec(line.trim())?.[1]?.trim() ?? []);
}
