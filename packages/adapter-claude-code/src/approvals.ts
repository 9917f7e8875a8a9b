import { isDeepStrictEqual } from "node:util";
import {
  type Channel,
  parseJson,
  type Settings,
  type Verdict,
  valueAt,
  withoutTerminalCodes,
} from "@anyagent/core/adapter";
import type { ControlRequest, SystemLine } from "./messages.js";
import { answerQuestions } from "./questions.js";
import { questionTool, toolCall, unaskedTools } from "./tools.js";

type HookCall = Extract<ControlRequest, { subtype: "hook_callback" }>;
type Question = Extract<ControlRequest, { subtype: "can_use_tool" }>;

// A project's allow rule or hook can answer the permission question in our place. A hook of our
// own sees every call first, and its "deny" is final. One that times out is passed over.
const everyCall = { hookCallbackIds: ["every-call"], timeout: 2_000_000 };
// It holds a write back until we have heard of it, and so have seen the file as it was.
const everyWrite = { matcher: "Write|Edit|NotebookEdit", hookCallbackIds: ["every-write"] };

// In a sandbox the agent can write to the copies of the settings, and Claude would load them anew.
const everyChange = { hookCallbackIds: ["every-change"] };
// A skill or a subagent can bring hooks of its own.
const everyLoad = { matcher: "Skill|Agent", hookCallbackIds: ["every-load"] };

export function ownHooks({ approvals, access, sandboxed }: Settings) {
  const own = approvals ? [everyCall] : access === "full" ? [everyWrite] : [];
  if (sandboxed) return { PreToolUse: [...own, everyLoad], ConfigChange: [everyChange] };
  return own.length > 0 ? { PreToolUse: own } : undefined;
}

const denial = (reason: string) => ({
  permissionDecision: "deny",
  permissionDecisionReason: reason,
});

const changedByHook = (input: unknown) =>
  `A hook changed this call after it was approved. Make it again as ${JSON.stringify(input)}.`;

/** What wants a person's word on this call, unless it is only the mode. */
function guardBehind(question: Question, askRules: string[]): string | undefined {
  const { matched_ask_rule: rule, decision_reason_type: type, decision_reason: reason } = question;
  if (rule)
    return `the ask rule ${rule.tool_name}${rule.rule_content ? `(${rule.rule_content})` : ""}`;
  const quoted = reason ? ` (${withoutTerminalCodes(reason)})` : "";
  // Claude seldom says which rule it was, and gives no reason of its own for a list of commands.
  const candidates = askRules.filter((text) => text.startsWith(question.tool_name));
  if (candidates.length > 0 && (type === "rule" || type === "subcommandResults")) {
    return `the ask rule ${candidates.join(" or ")}`;
  }
  if (type === "rule") return `an ask rule${quoted}`;
  if (type === "hook") return `a hook${quoted}`;
  return question.classifier_approvable === false ? `a safety check${quoted}` : undefined;
}

/** Answers Claude's questions about calls. */
export class Approvals {
  /** The user has a hook that can answer a question while we wait for the caller. */
  hasRival = false;
  askRules: string[] = [];
  /** The skills and subagents that were there at the start, if no other may be used. */
  loaded?: string[];
  /** The input of each call that the caller has approved. */
  readonly #approved = new Map<string, object>();
  /** The hooks of the user's that have run, such as `PreToolUse:Bash`, each with the input that it last gave a call. */
  readonly #hooks = new Map<string, unknown>();

  constructor(
    private readonly channel: Channel,
    private readonly settings: Settings,
  ) {}

  forget(): void {
    this.#approved.clear();
  }

  noteHook(line: SystemLine): void {
    if (line.subtype === "hook_started") this.#hooks.set(line.hook_name, undefined);
    if (line.subtype !== "hook_response") return;
    const input = valueAt(parseJson(line.stdout), "hookSpecificOutput", "updatedInput");
    if (input !== undefined) this.#hooks.set(line.hook_name, input);
  }

  async answer(request: ControlRequest): Promise<unknown> {
    if (request.subtype === "hook_callback") return this.#onHook(request);
    if (request.subtype !== "can_use_tool") return undefined;
    if (request.tool_name === questionTool) return answerQuestions(this.channel, request.input);
    const verdict = await this.#decide(request);
    return verdict.allow
      ? { behavior: "allow", updatedInput: request.input }
      : { behavior: "deny", message: verdict.message };
  }

  #onHook(request: HookCall): unknown {
    if (request.callback_id === "every-change")
      return { decision: "block", reason: "The settings stay as they are in a sandbox." };
    if (request.callback_id === "every-write") return this.#beforeWrite(request);
    if (request.callback_id !== "every-load")
      return this.settings.approvals ? this.#beforeCall(request) : {};
    const { skill, subagent_type: subagent } = request.input.tool_input;
    const name = skill ?? subagent;
    if (name === undefined || !this.loaded || this.loaded.includes(String(name))) return {};
    const decision = denial(
      "Only the skills and subagents that were there at the start can be used.",
    );
    return { hookSpecificOutput: { hookEventName: "PreToolUse", ...decision } };
  }

  /** Nobody is asked, and Claude's own rules still decide. */
  async #beforeWrite({ tool_use_id: callId, input: call }: HookCall) {
    await this.channel.ask(toolCall(callId, call.tool_name, call.tool_input));
    return {};
  }

  async #beforeCall({ tool_use_id: callId, input: call }: HookCall) {
    const { tool_name: name, tool_input: input } = call;
    // A subagent with `isolation` gets a branch and a checkout of its own.
    if (unaskedTools.includes(name) && !input.isolation) return {};
    const verdict = await this.channel.ask(toolCall(callId, name, input));
    if (verdict.allow) this.#approved.set(callId, input);
    const decision = verdict.allow ? this.#approval(name, input) : denial(verdict.message);
    return { hookSpecificOutput: { hookEventName: "PreToolUse", ...decision } };
  }

  /**
   * After "ask", deny rules still apply, and the call comes back as other hooks have left it. But a
   * rival may answer that question before we do, so it is avoided where the outcome is already known.
   */
  #approval(name: string, input: object) {
    const hook = `PreToolUse:${name}`;
    if (this.hasRival && !this.#hooks.has(hook)) return { permissionDecision: "allow" };
    const changed = this.#hooks.get(hook) ?? input;
    const isChanged = this.hasRival && !isDeepStrictEqual(changed, input);
    return isChanged ? denial(changedByHook(changed)) : { permissionDecision: "ask" };
  }

  async #decide(question: Question): Promise<Verdict> {
    const { tool_use_id: callId, tool_name: name, input } = question;
    const approved = this.#approved.get(callId);
    this.#approved.delete(callId);
    if (isDeepStrictEqual(approved, input)) return { allow: true };
    if (approved && this.hasRival) return { allow: false, message: changedByHook(input) };
    const guard = guardBehind(question, this.askRules);
    return this.channel.ask({ ...toolCall(callId, name, input), guard });
  }
}
