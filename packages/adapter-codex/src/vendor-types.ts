// Never run. It fails the build if the vendor's types stop having a field that we read from `exec`.
// Only the CLI itself prints the app-server's types, so a test on it checks those.
import type { ThreadEvent, ThreadItem } from "@openai/codex-sdk";
import type { Item, Line } from "./exec/messages.js";

type ItemLine = Extract<Line, { item: Item }>;
/** The types have no item for a call to a subagent. */
type PublishedItem = Exclude<Item, { type: "collab_tool_call" }>;
/** We allow for a `status` on every item, and for the `phase` that the app-server gives a message. */
type Optional = ".status" | ".phase";

export type Checks = [
  Same<Undeclared<Exclude<Line, ItemLine> | Omit<ItemLine, "item">, ThreadEvent>, never>,
  Same<Undeclared<PublishedItem, ThreadItem>, Optional>,
];
