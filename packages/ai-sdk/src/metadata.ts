import type { SharedV4ProviderMetadata } from "@ai-sdk/provider";
import type { ToolCall } from "@anyagent/core";

/** Our own fields, as the AI SDK carries a provider's: plain JSON under its name. */
export const metadata = (fields: object): SharedV4ProviderMetadata => ({
  anyagent: JSON.parse(JSON.stringify(fields)),
});

/** What the AI SDK's tool calls have no field for. */
export const callMetadata = ({ nativeName, changes, parentCallId }: ToolCall) =>
  metadata({ nativeName, changes, parentCallId });

export const unfinishedCall = "The run ended before this call did.";
