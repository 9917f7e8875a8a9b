// Never run. It fails the build if the vendor's types stop having a field that we read.
import type * as Sdk from "@github/copilot-sdk";
import type { HookCall, Quota, Results, SessionEvent } from "./messages.js";

type Result<Method extends (...args: never) => unknown> = Awaited<ReturnType<Method>>;
type HookInput = Parameters<NonNullable<Sdk.SessionHooks["onPreToolUse" | "onPostToolUse"]>>[0];
type Fork = Result<Sdk.CopilotClient["rpc"]["sessions"]["fork"]>;
type ServerList = Result<Sdk.CopilotSession["rpc"]["mcp"]["list"]>;
type Policy = Result<Sdk.CopilotSession["rpc"]["managedSettings"]["get"]>;

type SessionError = Extract<Sdk.SessionEvent, { type: "session.error" }>["data"];
export type Remediation = NonNullable<SessionError["remediation"]>;

// The CLI sends these, as the tests on it show, but its types leave them out.
type UnpublishedEvent = { type: "assistant.turn_retry" };
type UnpublishedField = ".toolResult.contents";

export type Checks = [
  Same<Undeclared<Exclude<SessionEvent, UnpublishedEvent>, Sdk.SessionEvent>, never>,
  Same<Undeclared<HookCall["input"], HookInput>, UnpublishedField>,
  Same<
    Undeclared<
      Quota,
      Result<Sdk.CopilotClient["rpc"]["account"]["getQuota"]>["quotaSnapshots"][string]
    >,
    never
  >,
  Same<Undeclared<Results["sessions.fork"], Fork>, never>,
  Same<Undeclared<Results["session.mcp.list"], ServerList>, never>,
  Same<Undeclared<Results["session.managedSettings.get"], Policy>, never>,
];
