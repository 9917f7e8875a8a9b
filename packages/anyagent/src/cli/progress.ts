import { isAbsolute, relative } from "node:path";
import {
  type AgentEvent,
  foldText,
  type RunResult,
  type ToolCall,
  type Usage,
} from "@anyagent/core";
import { withFlagNames } from "./flag-names.js";
import { StatusLines } from "./status-lines.js";
import { colors, oneLine } from "./terminal.js";

export const formatDuration = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

export function formatCost({ costUsd }: Usage = {}): string | undefined {
  return costUsd === undefined ? undefined : `$${costUsd.toFixed(costUsd < 1 ? 4 : 2)}`;
}

function shortPath(path: string, cwd: string): string {
  const inside = isAbsolute(path) ? relative(cwd, path) : path;
  return inside.startsWith("..") ? path : inside;
}

export function describeCall({ name, input }: ToolCall, cwd: string): string {
  const path = typeof input.path === "string" ? shortPath(input.path, cwd) : undefined;
  const command = name === "bash" ? input.command : undefined;
  return oneLine(`${name} ${command ?? path ?? JSON.stringify(input)}`);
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

const planMarks = { pending: "[ ]", in_progress: "[›]", completed: "[x]" };

/** Shows a run on stderr as it goes. */
export class Progress {
  readonly #status: StatusLines;
  readonly #changed = new Set<string>();
  #narration = "";
  /** With none, the end of the narration is shown. It is cut only then, since cutting copies it all. */
  #activity? = "starting";
  #usage?: Usage;
  /** Lines that wait while a question has the terminal. */
  #held?: string[];

  constructor(private readonly cwd: string) {
    const startedAt = Date.now();
    this.#status = new StatusLines((spinner) => {
      const figures = [formatDuration(Date.now() - startedAt), formatCost(this.#usage)];
      const activity = this.#activity ?? oneLine(this.#narration.slice(-60));
      return [`${spinner} ${colors.dim(figures.filter(Boolean).join(" · "))} ${activity}`];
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
        if (this.#narration.trim()) this.#log(colors.dim(oneLine(this.#narration, 200)));
        this.#narration = "";
        this.#activity = "working";
        this.#log(`${colors.cyan("›")} ${describeCall(event, this.cwd)}`);
        break;
      case "tool-result":
        if (event.isError)
          this.#log(`  ${colors.red("failed")} ${colors.dim(oneLine(event.output, 70))}`);
        break;
      case "file-change":
        this.#changed.add(event.path);
        this.#log(
          `  ${colors.green(event.unknown && event.kind === "modified" ? "wrote" : event.kind)} ${oneLine(shortPath(event.path, this.cwd))}`,
        );
        break;
      case "plan":
        for (const { text, status } of event.items)
          this.#log(`  ${colors.dim(planMarks[status])} ${oneLine(text)}`);
        break;
      case "usage":
        this.#usage = event.usage;
        break;
      case "warning":
        this.#log(`${colors.yellow("!")} ${oneLine(withFlagNames(event), 400)}`);
        break;
      case "schema-retry":
        this.#log(`${colors.yellow("!")} The answer missed the schema. Asking once more.`);
        break;
      case "done": {
        const { agent, sessionId } = event.result;
        this.#log(
          `${colors.green("✓")} ${[agent, ...summary(event.result, this.#changed.size)].join(" · ")}`,
        );
        if (sessionId) this.#log(colors.dim(`  session ${oneLine(sessionId)}`));
      }
    }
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

  #log(line: string): void {
    if (this.#held) this.#held.push(line);
    else this.#status.log(line);
  }
}
