import widthOf from "fast-string-width";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { Colors } from "picocolors/types.js";
import { plain } from "./terminal.js";

// Some of the parser's patterns take quadratic time, and nobody reads this much on a terminal.
const longestRendered = 100_000;

const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };

/** Numeric entities stay as they are written, since one could stand for a control character. */
const withoutEntities = (text: string) =>
  text.replace(/&(amp|lt|gt|quot|nbsp);/g, (whole, name: string) => entities[name] ?? whole);

const prefixed = (text: string, first: string, later = first) =>
  text
    .split("\n")
    .map((line, index) => ((index === 0 ? first : later) + line).trimEnd())
    .join("\n");

function padded(cell: string, width: number, align: Tokens.TableCell["align"]): string {
  const room = width - widthOf(cell);
  const before = align === "right" ? room : align === "center" ? Math.floor(room / 2) : 0;
  return " ".repeat(before) + cell + " ".repeat(room - before);
}

/** Turns the parser's tokens into text. Lines are left for the terminal to wrap, so they copy whole. */
class Renderer {
  constructor(
    private readonly colors: Colors,
    private readonly columns: number,
  ) {}

  blocks(tokens: Token[], gap = "\n\n"): string {
    return (tokens as MarkedToken[])
      .map((token) => this.#block(token))
      .filter(Boolean)
      .join(gap);
  }

  #block(token: MarkedToken): string {
    const { bold, cyan, dim, underline } = this.colors;
    switch (token.type) {
      // A box is drawn with its list item.
      case "checkbox":
      case "space":
        return "";
      case "heading": {
        const heading = bold(this.#inline(token.tokens));
        return token.depth <= 2 ? underline(heading) : heading;
      }
      case "paragraph":
        return this.#inline(token.tokens);
      case "code":
        return cyan(token.text.replace(/^(?=.)/gm, "  "));
      case "blockquote":
        return prefixed(this.blocks(token.tokens), `${dim("│")} `);
      case "list":
        return this.#list(token);
      case "table":
        return this.#table(token);
      case "hr":
        return dim("─".repeat(Math.min(this.columns, 80)));
      default:
        return this.#span(token).trimEnd();
    }
  }

  #inline(tokens: Token[]): string {
    return (tokens as MarkedToken[]).map((token) => this.#span(token)).join("");
  }

  #span(token: MarkedToken): string {
    const { bold, cyan, dim, italic, strikethrough, underline, isColorSupported } = this.colors;
    switch (token.type) {
      case "text":
        return token.tokens ? this.#inline(token.tokens) : withoutEntities(token.text);
      case "escape":
        return token.text;
      case "strong":
        return bold(this.#inline(token.tokens));
      case "em":
        return italic(this.#inline(token.tokens));
      case "del":
        // One tilde more often means "about", or the home folder.
        return isColorSupported && token.raw.startsWith("~~")
          ? strikethrough(this.#inline(token.tokens))
          : token.raw;
      case "codespan":
        return isColorSupported ? cyan(token.text) : token.raw;
      case "link":
      case "image": {
        // The address is always shown, so that the words cannot pass for another.
        const words = this.#inline(token.tokens);
        const isAddress = token.raw === token.text || token.text === token.href;
        return isAddress ? underline(words) : `${words} ${dim(`(${plain(token.href)})`)}`;
      }
      case "br":
        return "\n";
      case "checkbox":
        return "";
      default:
        return token.raw;
    }
  }

  #list({ items, ordered, start, loose }: Tokens.List): string {
    const gap = loose ? "\n\n" : "\n";
    const rendered = items.map(({ tokens, task, checked }, index) => {
      const marker = ordered ? `${Number(start) + index}. ` : "• ";
      const box = task ? (checked ? "[x] " : "[ ] ") : "";
      return prefixed(box + this.blocks(tokens, gap), marker, " ".repeat(marker.length));
    });
    return rendered.join(gap);
  }

  #table({ header, rows, align }: Tokens.Table): string {
    const { bold, dim } = this.colors;
    const titles = header.map(({ tokens }) => bold(this.#inline(tokens)));
    const body = rows.map((row) => row.map(({ tokens }) => this.#inline(tokens)));
    const widths = titles.map((_, column) =>
      Math.max(...[titles, ...body].map((row) => widthOf(row[column] ?? ""))),
    );
    const rule = widths.map((width) => "─".repeat(width)).join("  ");
    // Rows that wrap cannot be read as columns.
    if (rule.length > this.columns && body.length > 0) {
      const record = (row: string[]) => row.map((cell, column) => `${titles[column]}: ${cell}`);
      return body.map((row) => record(row).join("\n")).join("\n\n");
    }
    const line = (row: string[]) =>
      row
        .map((cell, column) => padded(cell, widths[column] ?? 0, align[column] ?? null))
        .join("  ")
        .trimEnd();
    return [line(titles), dim(rule), ...body.map(line)].join("\n");
  }
}

/** An agent's Markdown for a terminal. The only control codes in it are the styles added here. */
export function renderMarkdown(markdown: string, colors: Colors, columns: number): string {
  const source = plain(markdown).trimEnd();
  if (source.length > longestRendered) return source;
  try {
    return new Renderer(colors, columns).blocks(Lexer.lex(source));
  } catch {
    // Thousands of nested quotes overflow the stack, and the answer must still be shown.
    return source;
  }
}
