// Never run. It fails the build if the vendor's types stop having a field that we read.
import type { SDKMessage } from "@qwen-code/sdk";
import type { Line } from "./messages.js";

export type ErrorCode = Extract<SDKMessage, { type: "result"; is_error: true }>["subtype"];

export type Checks = [Same<Undeclared<Line, SDKMessage>, never>];
