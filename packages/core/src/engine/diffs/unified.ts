import { isAbsolute, relative, sep } from "node:path";
import type { FileChange } from "../../protocol/events.js";
import { commonLines } from "./common-lines.js";

const contextLines = 3;

const linesOf = (text: string) => (text === "" ? [] : text.split(/(?<=\n)/));

const marked = (mark: string, lines: string[]) =>
  lines
    .map((line) => mark + line + (line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n"))
    .join("");

const range = (start: number, end: number) => `${end > start ? start + 1 : start},${end - start}`;

/** The lines from `i` up to `iEnd` give way to those from `j` up to `jEnd`. */
type Gap = Record<"i" | "iEnd" | "j" | "jEnd", number>;

export function hunksBetween(beforeText: string, afterText: string): string {
  const [before, after] = [linesOf(beforeText), linesOf(afterText)];
  const common = before.length > 0 && after.length > 0 ? commonLines(before, after) : [];
  const hunks: Gap[][] = [];
  let [i, j] = [0, 0];
  for (const [iEnd, jEnd] of [...common, [before.length, after.length] as const]) {
    if (iEnd > i || jEnd > j) {
      const last = hunks.at(-1)?.at(-1);
      if (!last || i - last.iEnd > 2 * contextLines) hunks.push([]);
      hunks.at(-1)?.push({ i, iEnd, j, jEnd });
    }
    [i, j] = [iEnd + 1, jEnd + 1];
  }
  return hunks
    .map((gaps) => {
      const [first, last] = [gaps[0], gaps.at(-1)] as [Gap, Gap];
      const above = Math.min(contextLines, first.i);
      const below = Math.min(contextLines, before.length - last.iEnd);
      const body = gaps.map(
        (gap, n) =>
          marked(" ", before.slice(gaps[n - 1]?.iEnd ?? gap.i - above, gap.i)) +
          marked("-", before.slice(gap.i, gap.iEnd)) +
          marked("+", after.slice(gap.j, gap.jEnd)),
      );
      const header = `@@ -${range(first.i - above, last.iEnd + below)} +${range(first.j - above, last.jEnd + below)} @@\n`;
      return header + body.join("") + marked(" ", before.slice(last.iEnd, last.iEnd + below));
    })
    .join("");
}

const octal = (char: string) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`;

/** Names a file as `git apply` in `cwd` expects. */
function label(side: string, path: string, cwd: string): string {
  const inside = relative(cwd, path);
  const isOutside = isAbsolute(inside) || inside.split(sep)[0] === "..";
  const name = (isOutside ? path : `${side}/${inside}`).replaceAll(sep, "/");
  const escaped = name.replace(/["\\]/g, "\\$&").replace(/[^ -\uFFFF]/g, octal);
  return escaped !== name || name.endsWith(" ") ? `"${escaped}"` : name;
}

/** The whole diff of a change. */
export function unifiedDiff({ path, kind }: FileChange, hunks: string, cwd: string): string {
  const [a, b] = [label("a", path, cwd), label("b", path, cwd)];
  const names = `--- ${kind === "added" ? "/dev/null" : a}\n+++ ${kind === "deleted" ? "/dev/null" : b}\n`;
  if (hunks !== "") return names + hunks;
  // Only git's own header can say that an empty file comes or goes.
  return `diff --git ${a} ${b}\n${kind === "added" ? "new" : "deleted"} file mode 100644\n${names}`;
}

/** In place of a diff: what the call asks for, in a form that no tool applies. */
export function noDiff(side: "before" | "after", hunks: string): string {
  const lines = linesOf(hunks)
    .filter((line) => /^[-+ ]/.test(line))
    .map((line) => `${line[0] === "-" ? "<" : line[0] === "+" ? ">" : " "} ${line.slice(1)}`);
  return `No diff: the file's text ${side} this call is not known.\n${lines.join("")}`;
}
