import { type GitPlace, git } from "./run.js";

/** One setting. Git gives the section and the key of its name in lower case. */
export interface ConfigEntry {
  name: string;
  value: string;
}

const entryOf = (text: string): ConfigEntry => {
  const [, name = "", value = "true"] = /^([^\n]*)(?:\n(.*))?$/s.exec(text) ?? [];
  return { name, value };
};

/** The entries of a text, without what it includes. `undefined` if git cannot read it. */
export function parseConfig({ env }: GitPlace, text: string): ConfigEntry[] | undefined {
  const listed = git(
    { cwd: "/", env },
    ["config", "--file", "-", "--no-includes", "--list", "--null"],
    text,
  );
  return listed?.split("\0").slice(0, -1).map(entryOf);
}

/** All that applies in a folder, with the scope and the file of each entry. */
export function effectiveConfig(place: GitPlace) {
  const listed = git(place, ["config", "--list", "--show-scope", "--show-origin", "--null"]) ?? "";
  return [...listed.matchAll(/(\w+)\0file:([^\0]*)\0([^\0]*)\0/g)].map(
    ([, scope, origin = "", entry = ""]) => ({ scope, origin, ...entryOf(entry) }),
  );
}

const inQuotes = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;

export function formatConfig(entries: ConfigEntry[]): string {
  let last = "";
  const lines = entries.map(({ name, value }) => {
    const [, section, subsection, key] = /^([^.]*)\.(?:(.*)\.)?([^.]*)$/s.exec(name) ?? [];
    const header = `[${section}${subsection === undefined ? "" : ` ${inQuotes(subsection)}`}]\n`;
    const start = header === last ? "" : header;
    last = header;
    return `${start}\t${key} = ${/^[\w./:@+*-]+$/.test(value) ? value : inQuotes(value)}\n`;
  });
  return lines.join("");
}
