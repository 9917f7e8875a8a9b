import { addUsage, type Usage, usageSince } from "@anyagent/core/adapter";
import type { Line, NativeUsage } from "./messages.js";

const usageOf = (usage: NativeUsage): Usage => ({
  inputTokens: usage.input_tokens,
  outputTokens: usage.output_tokens,
  cacheReadTokens: usage.cache_read_input_tokens ?? 0,
});

/**
 * Gives a turn's own usage at its result line. That line has the whole session's, so it needs the
 * one before, which a resumed process lacks. There the replies are added up, but a subagent's are
 * not reported, so a turn with one has no usage.
 */
export function usageMeter(isResumed: boolean): (line: Line) => Usage | undefined {
  let before: Usage | undefined = isResumed ? undefined : {};
  let replies: Usage | undefined = {};

  return (line) => {
    if (line.type === "assistant" && replies) {
      const { content, usage } = line.message;
      const delegates = content.some((each) => each.type === "tool_use" && each.name === "agent");
      replies = delegates ? undefined : addUsage(replies, usage && usageOf(usage));
    }
    if (line.type !== "result") return undefined;
    const total = line.usage && usageOf(line.usage);
    const turn = before && total ? usageSince(before, total) : replies;
    before = total;
    replies = {};
    return Number(turn?.inputTokens) > 0 ? turn : undefined;
  };
}
