// Type tests of the built declarations. `tsc -p examples` checks them; they are never run.
import {
  type AgentEvent,
  type AnyAgentError,
  type CodingAgent,
  create,
  type FailureReason,
  isToolCall,
  type KnownAgents,
} from "anyagent";
import { Agent, Runner } from "anyagent/runner";
import { tool } from "anyagent/tools";
import { z } from "zod";

type Equal<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** Compiles only if the value has exactly this type, which `any` does not. */
declare function has<Expected>(): <Actual>(
  value: Actual,
  ...mismatch: Equal<Actual, Expected> extends true ? [] : [never]
) => void;

const agent = create("codex");
const schema = z.object({ count: z.string().transform(Number) });

has<{ count: number }>()((await agent.run("hi", { schema })).json);
has<{ count: number }>()((await agent.session().run("hi", { schema })).json);
has<unknown>()((await agent.run("hi", { schema: { type: "object" } })).json);
has<unknown>()((await agent.run("hi")).json);

const counter = create("codex", { schema });
has<{ count: number }>()((await counter.run("hi")).json);
has<{ count: number }>()((await counter.session().run("hi")).json);
has<{ count: number }>()((await agent.session({ schema }).run("hi")).json);
has<string>()((await counter.run("hi", { schema: z.string() })).json);
has<string>()((await counter.session({ schema: z.string() }).run("hi")).json);
void (counter satisfies CodingAgent);

// What an editor offers for `create("`.
void ("claude-code" satisfies keyof KnownAgents);
// @ts-expect-error Only the adapters that are imported.
void ("acme" satisfies keyof KnownAgents);
void create("acme");

void agent.run("hi", {
  onPermission(call) {
    if (isToolCall(call, "edit")) has<string>()(call.input.path);
    else has<string | undefined>()(call.input.path);
    return "allow";
  },
});

for await (const event of agent.run("hi")) {
  if (isToolCall(event, "bash")) has<string>()(event.input.command);
  has<AgentEvent>()(event);
  if (event.type === "text-discard") has<string>()(event.text);
  // @ts-expect-error An adapter's events never reach the caller.
  if (event.type === "message-end") break;
}

declare const error: AnyAgentError;
has<FailureReason | undefined>()(error.reason);
// @ts-expect-error A misspelt reason is caught.
void (error.reason === "ratelimit");
// @ts-expect-error So is a misspelt option.
void agent.run("hi", { readonly: true });
// @ts-expect-error A session threads its own id.
void agent.session().run("hi", { resume: "id" });
// @ts-expect-error A verdict is not a boolean.
void agent.run("hi", { onPermission: () => true });
// @ts-expect-error It takes only capabilities and options.
agent.supports("toString");

tool({ description: "", input: schema, execute: (input) => has<{ count: number }>()(input) });

const typed = new Agent({ name: "", instructions: "", provider: "codex", output: schema });
has<{ count: number }>()((await new Runner().run(typed, { message: "hi" })).output);
