import type { AdapterEvent, FailureReason, Usage } from "@anyagent/core";
import type { Action, Step } from "../steps.js";

type FailAction = { fail: number | FailureReason; message?: string; retryAfterSeconds?: number };

/** A step of a scripted model. Here `fail` also takes a reason, and `usage` any figure. */
export type MockStep = (Action | FailAction) &
  Pick<Step, "say" | "think" | "stop" | "times" | "when"> & {
    /** Default: 100 tokens in, 10 out, and $0.001. */
    usage?: Usage;
  };

export const noStepLeft: MockStep = { fail: 400, message: "The mock agent has no step left." };

export function failureFor({ fail, message, retryAfterSeconds }: FailAction): AdapterEvent {
  return {
    type: "failed",
    message: message ?? `Scripted failure ${fail}`,
    ...(typeof fail === "number" ? { status: fail } : { reason: fail }),
    retryAt:
      retryAfterSeconds === undefined ? undefined : new Date(Date.now() + retryAfterSeconds * 1000),
  };
}
