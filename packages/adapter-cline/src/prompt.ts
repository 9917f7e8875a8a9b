import { resolve } from "node:path";
import { escapeMentions, type Host, type Settings } from "@anyagent/core/adapter";
import { projectRoots } from "./settings.js";

/** Cline adds each project file that a word names as `@file`, whatever quotes are around the name. */
function hasLiveMention(text: string, host: Host): boolean {
  const roots = projectRoots(host);
  return [...text.matchAll(/(?<!\S)@[(`'"]*(\S*[^\s),.:;!?`'"])/g)].some(([, name = ""]) =>
    roots.some((root) => host.exists(resolve(root, name.replaceAll("\\", "/")))),
  );
}

export function promptText(text: string, { slashCommands }: Settings, host: Host): string {
  if (slashCommands || !text.includes("@")) return text;
  // It takes these tags out first, which could make a mention of what is left.
  return /<user_(input|command)/.test(text) || hasLiveMention(text, host)
    ? escapeMentions(text)
    : text;
}
