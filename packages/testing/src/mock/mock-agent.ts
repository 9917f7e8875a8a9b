import {
  type Adapter,
  type AuthStatus,
  type Capabilities,
  type CodingAgent,
  create,
  defineAdapter,
  type RunOptions,
} from "@anyagent/core";
import type { UsageWindow } from "@anyagent/core/adapter";
import { capabilityNames } from "@anyagent/core/protocol";
import { Script } from "../steps.js";
import { connectMock, type MockCall, type MockRequest, type MockState } from "./connection.js";
import { refusalsOf } from "./refusals.js";
import type { MockStep } from "./steps.js";
import type { MockShell } from "./tools.js";

/** Steps that all runs take from in turn, or a function that gives each prompt its own. */
export type MockScript = readonly MockStep[] | ((call: MockCall) => readonly MockStep[]);

/** Options for {@link mockAgent}. Any run option is a default for every run. */
export interface MockAgentOptions extends RunOptions {
  /** An adapter, or a registered id, whose name, capabilities, efforts and refusals the mock takes on. */
  as?: Adapter | string;
  /** Overrides. Without `as`, every capability is native. */
  capabilities?: Partial<Capabilities>;
  /** What `result.agent` says. Default: `mock`, or the id of `as`. */
  id?: string;
  /** By default a `shell` step is reported and asked about, but not run, and prints nothing. */
  shell?: MockShell;
  /** Default: authenticated. */
  authStatus?: AuthStatus;
  /** What `usageStatus()` goes by. Default: none, so the state is `unknown`. */
  usageWindows?: UsageWindow[];
}

/** An agent that plays a script in this process. */
export interface MockAgent extends CodingAgent {
  /** Each prompt that it got, in order. A schema's second try is a prompt too. */
  readonly calls: MockCall[];
  /** One for each step taken. Search its `text` for history and tool results. */
  readonly requests: MockRequest[];
  /** Replaces the steps that are left. */
  script(steps: MockScript): void;
}

type Pose = Pick<Adapter, "meta" | "capabilities" | "efforts" | "attachmentKinds" | "caveats">;

const allNative = Object.fromEntries(capabilityNames.map((name) => [name, "native"]));
const version = "0.0.0";

const ownPose: Pose = {
  meta: { id: "mock", name: "Mock agent", bin: [] },
  capabilities: allNative as Capabilities,
  attachmentKinds: ["image", "pdf"],
};

const sourceOf = (steps: MockScript) => (typeof steps === "function" ? steps : new Script(steps));

/**
 * An agent for unit tests, with no CLI. It goes through the same option checks, events, schemas
 * and errors as a real one, and really writes its files in `cwd`.
 */
export function mockAgent(steps: MockScript = [], options: MockAgentOptions = {}): MockAgent {
  const {
    as,
    capabilities: overrides,
    id,
    shell,
    authStatus,
    usageWindows = [],
    ...defaults
  } = options;
  const posed = as === undefined ? undefined : create(as).adapter;
  const pose = posed ?? ownPose;
  const capabilities = { ...pose.capabilities, ...overrides };
  const calls: MockCall[] = [];
  let scriptFor = sourceOf(steps);
  const state: MockState = {
    capabilities,
    shell,
    sessions: new Map(),
    requests: [],
    summary: () => (scriptFor instanceof Script ? scriptFor.summary : undefined),
    begin(call) {
      calls.push(call);
      return scriptFor instanceof Script ? scriptFor : new Script(scriptFor(call));
    },
  };
  const adapter = defineAdapter({
    meta: { ...pose.meta, id: id ?? pose.meta.id, bin: [] },
    capabilities,
    // The mock has the code for every capability.
    emulates: capabilityNames.filter((name) => capabilities[name] === "emulated"),
    efforts: pose.efforts,
    attachmentKinds: pose.attachmentKinds,
    caveats: pose.caveats,
    ...(posed && refusalsOf(posed)),
    nativeSchema: (schema) => (capabilities.structuredOutput === "native" ? schema : undefined),
    authStatus: async () => authStatus ?? { state: "authenticated" },
    models: async () => [{ id: "mock-model" }],
    usageWindows: async () => usageWindows,
    sessions: async ({ cwd }) =>
      [...state.sessions].reverse().flatMap(
        ([
          id,
          {
            events: [first],
            ...session
          },
        ]) =>
          session.cwd === cwd && first?.type === "prompt"
            ? { ...session, id, title: first.text }
            : [],
      ),
    history: async (_host, id) => state.sessions.get(id)?.events,
    connect: (settings, host) => connectMock(state, settings, host),
  });
  const agent = create(adapter, defaults);
  return {
    ...agent,
    version: async () => version,
    check: async (given) => ({ ...(await agent.check(given)), version }),
    calls,
    requests: state.requests,
    script(next) {
      scriptFor = sourceOf(next);
    },
  };
}
