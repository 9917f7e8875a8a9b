import { debuglog } from "node:util";
import { colors, isLive, note } from "./terminal.js";

const frames = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const frameMs = 80;
// With wrapping off a long line stays one row, so the rows to erase can be counted.
const unwrapped = (text: string) => `\x1b[?7l${text}\x1b[?7h`;

// Redrawing would erase the lines of a log.
let mayAnimate = isLive && !debuglog("anyagent").enabled;

export const isAnimated = () => mayAnimate;

export function stopAnimating(): void {
  mayAnimate = false;
}

/** Lines that are redrawn at the foot of stderr, with a spinner. Off a terminal they are not shown. */
export class StatusLines {
  #timer?: NodeJS.Timeout;
  #rows = 0;

  constructor(private readonly lines: (spinner: string) => string[]) {}

  show(): void {
    if (!mayAnimate || this.#timer) return;
    this.#timer = setInterval(() => this.#draw(), frameMs).unref();
    this.#draw();
  }

  hide(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#erase();
  }

  /** Writes a line that stays, above the status. */
  log(text: string): void {
    this.#erase();
    note(text);
    if (this.#timer) this.#draw();
  }

  #erase(): void {
    if (this.#rows > 0) process.stderr.write(`\r\x1b[${this.#rows}A\x1b[J`);
    this.#rows = 0;
  }

  #draw(): void {
    const frame = frames.charAt(Math.floor(Date.now() / frameMs) % frames.length);
    const lines = this.lines(colors.cyan(frame));
    this.#erase();
    note(unwrapped(lines.join("\n")));
    this.#rows = lines.length;
  }
}
