// Never run. It fails the build if the vendor's types stop having a field that we read.
// The plugin is given the first version's client, but the second version's events.
import type { OpencodeClient as Client } from "@opencode-ai/sdk";
import type * as Vendor from "@opencode-ai/sdk/v2/types";
import type { Hooks, StepPart, ToolPart, UserMessage, UserQuestion } from "./messages.js";

export type {
  Event,
  Message,
  Part,
  PermissionRequest,
  QuestionRequest,
} from "@opencode-ai/sdk/v2/types";
export type { Client };

export type ErrorCode = NonNullable<Vendor.AssistantMessage["error"]>["name"];

export type Plugin = (input: {
  client: Client;
  directory: string;
}) => Hooks<Vendor.Event, Vendor.Part>;

export type Checks = [
  Same<Undeclared<ToolPart, Vendor.ToolPart>, never>,
  Same<Undeclared<StepPart, Vendor.StepFinishPart>, never>,
  Same<Undeclared<UserQuestion, Vendor.QuestionInfo>, never>,
  Same<Undeclared<UserMessage, Vendor.UserMessage>, never>,
];
