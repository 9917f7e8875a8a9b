/** One entry of a conversation. The model is shown its other fields too. */
export interface HistoryMessage {
  role: "user" | "assistant" | "tool";
  content: string;
}

const requests = {
  tool: "Go on from these tool results. Do not repeat a call that has its result.",
  assistant: "Continue the assistant's last message. Give only what comes after it.",
};

/** The caller has the only history, so each run is new and is told all of it. */
export function replayPrompt(messages: readonly HistoryMessage[]): string {
  const { role, content } = messages.at(-1) ?? { role: "user", content: "" };
  const earlier = role === "user" ? messages.slice(0, -1) : messages;
  if (earlier.length === 0) return content;
  return [
    "The conversation so far, one JSON message a line:",
    // As JSON, no message can pass itself off as another speaker's.
    ...earlier.map((message) => JSON.stringify(message)),
    "",
    role === "user" ? `Reply to the user's new message:\n${content}` : requests[role],
  ].join("\n");
}
