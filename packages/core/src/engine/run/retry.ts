import { judged } from "../../adapter/failures/reasons.js";
import { withoutJson } from "../../adapter/failures/reported-failure.js";
import type { AdapterEvent } from "../../protocol/events.js";
import type { Supervisor } from "../connection/supervisor.js";
import type { Confinement } from "../process/confinement.js";

/** Lets the CLI go on with a request that it tries again, unless no retry can help. */
export function superviseRetry<Value>(
  { attempt, maxAttempts, ...given }: Extract<AdapterEvent, { type: "retry" }>,
  supervisor: Supervisor<Value>,
  confinement?: Confinement,
): void {
  const failure = judged(given);
  // One retry lets a CLI refresh its token. A private sign-in is refreshed outside the sandbox,
  // which takes about as long as five.
  const authRetries = confinement?.env.ANYAGENT_SIGN_IN ? 5 : 1;
  const isRejected = failure.reason === "auth" && supervisor.watchdog.rejections >= authRetries;
  // No retry brings back credit.
  if (isRejected || failure.reason === "billing") {
    supervisor.stop(failure);
    return;
  }
  if (failure.reason === "auth") confinement?.onRejected();
  const count = attempt ? ` Retry ${attempt}${maxAttempts ? ` of ${maxAttempts}` : ""}.` : "";
  supervisor.warn(withoutJson(failure.message) + count);
  supervisor.watchdog.retrying(failure);
}
