import { type AgentEvent, foldText, type RunResult, type Usage } from "@anyagent/core";
import { eventLines, lastLines } from "./event-lines.js";
import { StatusLines } from "./status-lines.js";
import { colors, oneLine } from "./terminal.js";

export const formatDuration = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

export function formatCost({ costUsd }: Usage = {}): string | undefined {
  return costUsd === undefined ? undefined : `$${costUsd.toFixed(costUsd < 1 ? 4 : 2)}`;
}

function summary({ durationMs, usage, denied }: Omit<RunResult, "events" | "raw">, files: number) {
  const count = (figure: number) => figure.toLocaleString("en-US");
  const { inputTokens, outputTokens = 0 } = usage ?? {};
  return [
    formatDuration(durationMs),
    files > 0 && `${files} ${files === 1 ? "file" : "files"} changed`,
    denied.length > 0 && `${denied.length} denied`,
    inputTokens !== undefined && `${count(inputTokens)} tokens in, ${count(outputTokens)} out`,
    formatCost(usage),
  ].filter(Boolean);
}

const outputRows = 5;
const outputLength = 4000;

/** Shows a run on stderr as it goes. */
export class Progress {
  readonly #status: StatusLines;
  readonly #changed = new Set<string>();
  #narration = "";
  /** With none, the end of the narration is shown. It is cut only then, since cutting copies it all. */
  #activity? = "starting";
  #usage?: Usage;
  /** The end of each running command's output. The one that printed last is last, and is shown. */
  readonly #outputs = new Map<string, string>();
  /** Lines that wait while a question has the terminal. */
  #held?: string[];

  constructor(private readonly cwd: string) {
    const startedAt = Date.now();
    this.#status = new StatusLines((spinner) => {
      const figures = [formatDuration(Date.now() - startedAt), formatCost(this.#usage)];
      const activity = this.#activity ?? oneLine(this.#narration.slice(-60));
      const output = lastLines([...this.#outputs.values()].at(-1) ?? "", outputRows);
      const status = `${spinner} ${colors.dim(figures.filter(Boolean).join(" · "))} ${activity}`;
      // What scrolls off the screen cannot be erased.
      return [...output, status].slice(-Math.max(1, (process.stderr.rows || 24) - 1));
    });
    this.#status.show();
  }

  show(event: AgentEvent): void {
    this.#narration = foldText(this.#narration, event);
    switch (event.type) {
      case "session":
      case "reasoning-delta":
        this.#activity = "thinking";
        break;
      case "text-delta":
        this.#activity = undefined;
        break;
      case "tool-call":
        this.#endNarration("working");
        break;
      case "files-restored":
      case "check-start":
        this.#endNarration("checking");
        break;
      case "check":
        this.#activity = "thinking";
        break;
      case "tool-output": {
        const output = (this.#outputs.get(event.callId) ?? "") + event.text;
        this.#outputs.delete(event.callId);
        this.#outputs.set(event.callId, output.slice(-outputLength));
        break;
      }
      case "tool-result":
        this.#outputs.delete(event.callId);
        break;
      case "file-change":
        this.#changed.add(event.path);
        break;
      case "usage":
        this.#usage = event.usage;
        break;
      case "done": {
        const { agent, sessionId } = event.result;
        this.#log(
          `${colors.green("✓")} ${[agent, ...summary(event.result, this.#changed.size)].join(" · ")}`,
        );
        if (sessionId) this.#log(colors.dim(`  session ${oneLine(sessionId)}`));
      }
    }
    for (const line of eventLines(event, this.cwd)) this.#log(line);
  }

  /** Gives the terminal to `question` until it settles. */
  async pausedFor<T>(question: () => Promise<T>): Promise<T> {
    this.#status.hide();
    const held: string[] = [];
    this.#held = held;
    try {
      return await question();
    } finally {
      this.#held = undefined;
      for (const line of held) this.#log(line);
      this.#status.show();
    }
  }

  stop(): void {
    this.#status.hide();
  }

  #endNarration(activity: string): void {
    if (this.#narration.trim()) this.#log(colors.dim(oneLine(this.#narration, 200)));
    this.#narration = "";
    this.#activity = activity;
  }

  #log(line: string): void {
    if (this.#held) this.#held.push(line);
    else this.#status.log(line);
  }
}
