import picocolors from "picocolors";
import { plain, print } from "./terminal.js";

/** Prints an agent's answer: rendered on a terminal, and as Markdown anywhere else. */
export async function printAnswer(text: string): Promise<void> {
  const { isTTY, columns } = process.stdout;
  if (!isTTY || process.env.TERM === "dumb") return print(plain(text).trimEnd());
  const { renderMarkdown } = await import("./markdown.js");
  print(renderMarkdown(text, picocolors.createColors(!process.env.NO_COLOR), columns || 80));
}
