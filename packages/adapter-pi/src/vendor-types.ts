// Never run. It fails the build if the vendor's types stop having a field that we read.
import type {
  ExtensionError,
  JsonAgentSessionEvent,
  RpcExtensionUIRequest,
  RpcResponse,
} from "@earendil-works/pi-coding-agent";
import type { Line } from "./messages.js";

type Output =
  | JsonAgentSessionEvent
  | RpcExtensionUIRequest
  | RpcResponse
  | ({ type: "extension_error" } & ExtensionError);

export type Checks = [Same<Undeclared<Line, Output>, never>];
