import type { Verdict } from "../../adapter/transport.js";
import type { PermissionRequest, Question } from "../../protocol/events.js";
import { canAsk } from "../../protocol/options.js";
import { refusal, stopped } from "../connection/managed.js";
import type { Supervisor } from "../connection/supervisor.js";
import { type AskContext, answersTo, decide } from "./ask-caller.js";
import type { Progress } from "./progress.js";
import type { OpenCalls } from "./tool-calls.js";

/** The caller as one turn's CLI reaches it. No wait for an approval or an answer outlasts the turn. */
export class Caller {
  constructor(
    private readonly supervisor: Pick<
      Supervisor<unknown>,
      "isOver" | "outcome" | "watchdog" | "warn" | "fail"
    >,
    private readonly calls: OpenCalls,
    private readonly context: AskContext & { progress: Progress },
  ) {}

  async permit(request: PermissionRequest): Promise<Verdict> {
    const { supervisor, context } = this;
    const { guard, nativeName, paths = [] } = request;
    const hasApprover = canAsk(context.options);
    if (guard && !supervisor.isOver && !hasApprover) {
      const message = this.approvalMissing(guard, nativeName);
      context.progress.deny(request, message);
      return refusal(message);
    }
    const decided = await this.#waitFor(async () =>
      this.calls.decide(request, hasApprover, (call) =>
        decide(call, paths, context, () => supervisor.isOver),
      ),
    );
    if (decided?.refused && !decided.verdict.allow)
      context.progress.deny(decided.refused, decided.verdict.message);
    return decided?.verdict ?? stopped;
  }

  answer(question: Question): Promise<string[] | undefined> {
    this.calls.report();
    return this.#waitFor(() => answersTo(question, this.context));
  }

  /** Warns the caller, and gives the reason for the model. */
  approvalMissing(guard: string, nativeName?: string): string {
    const { options } = this.context;
    const call = nativeName ? `a ${nativeName} call` : "a call";
    const reason = `Because of ${guard}, ${call} needs a person's approval, so it was denied.`;
    const advice = options.readOnly || canAsk(options) ? "" : " Pass onPermission to be asked.";
    this.supervisor.warn(reason + advice);
    return reason;
  }

  /** If the caller's callback rejects, the turn fails. */
  async #waitFor<Reply>(call: () => Promise<Reply>): Promise<Reply | undefined> {
    const { supervisor } = this;
    if (supervisor.isOver) return undefined;
    const replying = call().catch((error: unknown) => void supervisor.fail(error));
    const ended = supervisor.outcome.then(() => undefined);
    const reply = await supervisor.watchdog.during(Promise.race([replying, ended]));
    return supervisor.isOver ? undefined : reply;
  }
}
