import { isRecord } from "../adapter-kit.js";
import type { ToolCall } from "../contract/events.js";
import type { RunOptions } from "../contract/options.js";
import type { Verdict } from "../contract/transport.js";
import { AnyAgentError } from "../errors.js";

export const refusal = (message: string): Verdict => ({ allow: false, message });

/** Decides a call that the CLI asks about. Rejects if the caller's callback misbehaves. */
export async function decide(call: ToolCall, options: RunOptions): Promise<Verdict> {
  if (options.readOnly) return refusal("This run is read-only.");
  if (!options.onPermission) return { allow: true };
  const { callId, name, nativeName, input } = call;
  let decision: unknown;
  try {
    decision = await options.onPermission({ callId, name, nativeName, input });
  } catch (cause) {
    const why = cause instanceof Error ? cause.message : String(cause);
    const message = `"onPermission" threw, so the call was denied and the run stopped: ${why}`;
    throw new AnyAgentError("Invocation", message, { cause });
  }
  if (decision === "allow") return { allow: true };
  const reason = decision === "deny" ? "" : isRecord(decision) ? decision.deny : undefined;
  if (typeof reason === "string") return refusal(reason || "The user denied this call.");
  const message = '"onPermission" must answer "allow", "deny" or { deny: "why" }.';
  throw new AnyAgentError("InvalidOptions", message, { raw: decision });
}
