import type { Replacement } from "../../protocol/events.js";

/** LF or CRLF. */
export type LineEnd = "\n" | "\r\n";

/** Gives every line of a text this end. */
export const withLineEnds = (text: string, end: LineEnd) => text.replace(/\r?\n/g, end);

/** The ways in which CLIs choose the line end for text that goes into a file. */
export const lineEnds = {
  /** CRLF if any line has it. */
  any: (text: string): LineEnd => (text.includes("\r\n") ? "\r\n" : "\n"),
  /** CRLF if more than half of the lines have it. */
  most: (text: string): LineEnd =>
    (text.split("\r\n").length - 1) * 2 > text.split("\n").length - 1 ? "\r\n" : "\n",
};

function nearestEnd(text: string, offset: number): LineEnd {
  const next = text.indexOf("\n", offset);
  return text[(next < 0 ? text.lastIndexOf("\n") : next) - 1] === "\r" ? "\r\n" : "\n";
}

/** How a CLI's replacement differs from an exact one. */
export interface ReplaceRules {
  /** The line end of new text, or that of the line where it goes. With it, text is found whichever line ends it has. */
  lineEnd?: LineEnd | "nearest";
  /** Text that is replaced by nothing takes a line end that follows it along. */
  takesLineEnd?: boolean;
}

type Span = [start: number, end: number];

/** Each place that has `wanted`. With `anyLineEnd`, CRLF and LF count as the same. */
function spansOf(text: string, wanted: string, anyLineEnd: boolean): Span[] {
  const plain = (each: string) => (anyLineEnd ? withLineEnds(each, "\n") : each);
  const [haystack, needle] = [plain(text), plain(wanted)];
  let [dropped, nextCrLf] = [0, anyLineEnd ? text.indexOf("\r\n") : -1];
  function inText(offset: number): number {
    for (; nextCrLf >= 0 && nextCrLf - dropped < offset; dropped++)
      nextCrLf = text.indexOf("\r\n", nextCrLf + 2);
    return offset + dropped;
  }
  const spans: Span[] = [];
  for (
    let at = haystack.indexOf(needle);
    at >= 0;
    at = haystack.indexOf(needle, at + needle.length)
  )
    spans.push([inText(at), inText(at + needle.length)]);
  return spans;
}

/** Where the line after a hunk's anchor starts. */
function belowAnchor(text: string, anchor: string, cursor: number): number | undefined {
  if (anchor === "") return cursor;
  let end = cursor;
  for (const line of text.slice(cursor).split(/(?<=\n)/)) {
    end += line.length;
    if (line.trim() === anchor) return end;
  }
  return undefined;
}

function placesFor(
  text: string,
  { from, to, all, below }: Replacement,
  cursor: number,
  { lineEnd, takesLineEnd }: ReplaceRules,
): Span[] {
  const find = (wanted: string, within = text) => spansOf(within, wanted, lineEnd !== undefined);
  if (from === "") return text === "" || below !== undefined ? [[text.length, text.length]] : [];
  if (below === undefined) {
    const withEnd = takesLineEnd && to === "" && !from.endsWith("\n") ? find(`${from}\n`) : [];
    const spans = withEnd.length > 0 ? withEnd : find(from);
    return all ? spans : spans.slice(0, 1);
  }
  const start = belowAnchor(text, below, cursor);
  if (start === undefined) return [];
  // The line end in front makes it match whole lines only.
  const [span] = find(`\n${from}`, `\n${text.slice(start)}`);
  if (!span) return [];
  const firstLine = span[0] === 0 ? start : text.indexOf("\n", start + span[0] - 1) + 1;
  return [[firstLine, start + span[1] - 1]];
}

/** The text after these replacements, or `undefined` if it lacks what one of them looks for. */
export function replaceIn(
  original: string,
  replacements: Replacement[],
  rules: ReplaceRules = {},
): string | undefined {
  // A patch is applied to whole lines, so a last line with no end has one meanwhile.
  const lacksEnd = replacements[0]?.below !== undefined && /[^\n]/.test(original.slice(-1));
  let [text, cursor] = [lacksEnd ? `${original}\n` : original, 0];
  for (const replacement of replacements) {
    const spans = placesFor(text, replacement, cursor, rules);
    if (spans.length === 0) return undefined;
    const { to } = replacement;
    let [result, copied] = ["", 0];
    for (const [start, end] of spans) {
      const ending = rules.lineEnd === "nearest" ? nearestEnd(text, start) : rules.lineEnd;
      result += text.slice(copied, start) + (ending ? withLineEnds(to, ending) : to);
      copied = end;
    }
    cursor = result.length;
    text = result + text.slice(copied);
  }
  return lacksEnd ? text.replace(/\r?\n$/, "") : text;
}

/** New text for a file, with the byte order mark that the old text had. */
export const keepingBom = (before: string | null, after: string) =>
  before?.startsWith("\uFEFF") && !after.startsWith("\uFEFF") ? `\uFEFF${after}` : after;
