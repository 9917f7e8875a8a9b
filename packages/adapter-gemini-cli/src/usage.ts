import { dirname, join } from "node:path";
import { acpTokens } from "@anyagent/acp";
import {
  type AdapterEvent,
  addUsage,
  filesIn,
  type Host,
  type ModelUsage,
  rowsSince,
  type Usage,
  usageEvent,
  usageSince,
} from "@anyagent/core/adapter";
import type { History } from "./session.js";

interface Row {
  id?: string;
  model?: string;
  tokens?: { input: number; output: number; cached?: number; thoughts?: number } | null;
}

/** The CLI leaves the reasoning out of the output. */
const withReasoning = (usage: Usage): Usage => ({
  ...usage,
  outputTokens: (usage.outputTokens ?? 0) + (usage.reasoningTokens ?? 0),
});

/** ACP gives a turn's tokens only at its end, and without a subagent's. The saved replies have them. */
export class TurnUsage {
  readonly #start = new Date().toISOString();
  readonly #own = new Map<string | undefined, ModelUsage>();
  readonly #subagents = new Map<string | undefined, ModelUsage>();
  readonly #readUpTo = new Map<string, string>();
  /** What ACP's total has beyond the saved replies, such as a reply that was abandoned. */
  #unsaved: ModelUsage[] = [];

  constructor(private readonly host: Host) {}

  *events(): Generator<AdapterEvent> {
    const parts = [...this.#own.values(), ...this.#subagents.values(), ...this.#unsaved];
    if (parts.length > 0) yield usageEvent(parts);
  }

  catchUp({ file, sessionId }: History): void {
    if (!file) return;
    this.#read(file, this.#own);
    for (const path of filesIn(this.host, join(dirname(file), sessionId), ".jsonl"))
      this.#read(path, this.#subagents);
  }

  settle(response: Parameters<typeof acpTokens>[0]): undefined {
    const total = acpTokens(response);
    const saved = [...this.#own.values()];
    const rest = total && usageSince(addUsage(...saved), withReasoning(total));
    if (rest?.inputTokens) this.#unsaved = [{ ...rest, model: saved.at(-1)?.model }];
  }

  #read(path: string, replies: Map<string | undefined, ModelUsage>): void {
    for (const row of rowsSince<Row>(this.host, path, this.#readUpTo.get(path) ?? this.#start)) {
      if (!row.tokens?.input) continue;
      const { input, output, cached, thoughts } = row.tokens;
      this.#readUpTo.set(path, row.timestamp);
      const usage = withReasoning({
        inputTokens: input,
        outputTokens: output,
        cacheReadTokens: cached || undefined,
        reasoningTokens: thoughts || undefined,
      });
      replies.set(row.id, { ...usage, model: row.model });
    }
  }
}
