import type { Adapter } from "../../adapter/adapter.js";
import type { AnyAgentError } from "../../protocol/error.js";
import type { FailureReason } from "../../protocol/events.js";
import type { RunOptions } from "../../protocol/options.js";
import type { Progress } from "./progress.js";

const beforeAnyWork: (FailureReason | undefined)[] = ["not-installed", "outdated", "auth"];

/** These work inside the sandbox. An MCP server may be outside it. */
const confinedTools = ["bash", "write", "edit", "webFetch"];

/** Whether the sandbox leaves a command nothing to write and no host of the caller's to reach. */
const isSealed = ({ sandbox }: RunOptions) =>
  typeof sandbox === "object" &&
  sandbox.write?.length === 0 &&
  sandbox.git !== "write" &&
  !sandbox.network?.length;

/** Whether a run that failed is known to have left everything as it was. */
export function changedNothing(
  { reason }: AnyAgentError,
  { changingCalls, denied }: Progress,
  options: RunOptions,
  adapter: Adapter,
): boolean {
  const hasNoTools = options.onlyMcpTools && Object.keys(options.mcp ?? {}).length === 0;
  if (options.readOnly || hasNoTools) return true;
  // An agent that does not stream may have run tools without saying so.
  const showsWork = Boolean(adapter.capabilities.streaming) || beforeAnyWork.includes(reason);
  const harmless = isSealed(options) ? confinedTools : [];
  return (
    showsWork && [...changingCalls].every(([id, name]) => denied.has(id) || harmless.includes(name))
  );
}
