import type { Adapter } from "../adapter/adapter.js";
import type { RawHandle } from "../adapter/raw-handle.js";
import { throwIfAborted } from "../async/abort.js";
import { type Feature, requireCapability, supports } from "../manifest/support.js";
import type { Capabilities } from "../protocol/capabilities.js";
import { checkValues } from "../protocol/check-options.js";
import type { JsonOf, Schema } from "../protocol/option-values.js";
import {
  type ListOptions,
  type OptionName,
  optionNames,
  type RunOptions,
  type SessionOptions,
} from "../protocol/options.js";
import type {
  AuthStatus,
  ModelInfo,
  PastTurn,
  Readiness,
  SessionInfo,
  UsageStatus,
} from "../protocol/queries.js";
import type { CallRequest, Calls } from "../protocol/service.js";
import { OptionsCaller, requestFor } from "./caller.js";
import { type Run, startRun } from "./run.js";
import { type Binding, openSession, type Session } from "./session.js";
import { followTask } from "./task.js";

/** One coding agent, behind the interface that they all share. `Json` follows its default `schema`. */
export interface CodingAgent<Json = unknown> {
  readonly adapter: Adapter;
  readonly capabilities: Capabilities;
  readonly raw: RawHandle;
  /** Its default options, without those that may hold a secret, belong to one machine, or are callbacks. */
  readonly defaults: Readonly<Pick<RunOptions, OptionName<"anywhere" | "reader" | "responder">>>;
  /** Takes a capability, or an option that needs one, such as `schema`. */
  supports(feature: Feature): boolean;
  /** Starts a prompt at once. With no options the agent may edit and run commands unasked. */
  run<S extends Schema | undefined = undefined>(
    prompt: string,
    options?: RunOptions<S>,
  ): Run<JsonOf<S, Json>>;
  /** Opens a conversation. Unlike `run`, it throws at once on bad options. */
  session<S extends Schema | undefined = undefined>(
    options?: SessionOptions<S>,
  ): Session<JsonOf<S, Json>>;
  /**
   * Throws what a run with these options would, as far as that can be known with no model request.
   * It starts the CLI as the run would, and gives it no prompt.
   */
  check(options?: RunOptions): Promise<Readiness>;
  /** The installed CLI's version, such as `2.1.358`. */
  version(): Promise<string>;
  models(): Promise<ModelInfo[]>;
  authStatus(): Promise<AuthStatus>;
  /** How much of the subscription is used up. It costs no tokens. */
  usageStatus(): Promise<UsageStatus>;
  /** A project's saved sessions, newest first, also those that were begun in the CLI itself. */
  sessions(options?: ListOptions): Promise<SessionInfo[]>;
  /** A saved session's turns, each with the events of a live run. It changes nothing. */
  history(id: string, options?: Pick<ListOptions, "cwd">): Promise<PastTurn[]>;
}

export interface AgentBinding extends Binding {
  raw: RawHandle;
  /** Unchecked, since making an agent checks nothing. */
  defaults: RunOptions;
  checkDefaults?(): void;
}

function shownDefaults(defaults: RunOptions): CodingAgent["defaults"] {
  const names = optionNames("anywhere", "reader", "responder").filter(
    (name) => defaults[name] !== undefined,
  );
  return Object.freeze(Object.fromEntries(names.map((name) => [name, defaults[name]])));
}

type Screen = (options: RunOptions) => Promise<unknown>;

/** Kept by each agent's `check`, which a wrapper that copies the agent also has. */
const screens = new WeakMap<CodingAgent["check"], Screen>();

/** Throws the refusals of a run that need no process. An agent of the caller's own making has none. */
export const screen = async (agent: CodingAgent, options: RunOptions) =>
  void (await screens.get(agent.check)?.(options));

/** An agent over any service. Callbacks, signals and Standard Schemas go no further than this. */
export function createClient<Json>(binding: AgentBinding): CodingAgent<Json> {
  const { adapter, raw, service, resolve } = binding;
  const defaults = () => {
    binding.checkDefaults?.();
    return binding.defaults;
  };
  const call = <Method extends keyof Calls>(
    method: Method,
    options: RunOptions,
    more?: Partial<CallRequest>,
  ) => service().call(method, { ...requestFor(options), ...more }, new OptionsCaller(options));
  // The default signal stops runs, and leaves questions about the CLI to be asked.
  const ask = async <Method extends keyof Calls>(
    method: Method,
    cwd?: string,
    more?: Partial<CallRequest>,
  ) => followTask(call(method, { ...defaults(), ...(cwd && { cwd }) }, more)).result;
  async function tryOut<Method extends "check" | "screen">(method: Method, given: RunOptions) {
    const options = resolve(defaults(), given);
    const signals = [binding.defaults.signal, given.signal];
    signals.forEach(throwIfAborted);
    return followTask(call(method, options), signals).result;
  }
  const check = (given: RunOptions = {}) => tryOut("check", given);
  screens.set(check, (given) => tryOut("screen", given));

  return {
    adapter,
    capabilities: adapter.capabilities,
    raw,
    defaults: shownDefaults(binding.defaults),
    supports: (feature) => supports(adapter.capabilities, feature),

    run: (prompt, given = {}) =>
      startRun(adapter, service(), {
        prompt,
        layers: [binding.defaults, given],
        resolve: () => ({ options: resolve(defaults(), given) }),
      }),

    session: (given = {}) => openSession(binding, defaults(), given),

    check,
    version: () => ask("version"),
    models: () => ask("models"),
    authStatus: () => ask("authStatus"),

    async usageStatus() {
      const { state, windows } = await ask("usageStatus");
      const dated = windows.map(({ resetsAt, ...window }) => ({
        ...window,
        ...(resetsAt && { resetsAt: new Date(resetsAt) }),
      }));
      return { state, windows: dated };
    },

    async sessions(given = {}) {
      checkValues(given, "list");
      requireCapability(adapter, "sessions", "sessions()");
      const found = await ask("sessions", given.cwd, { limit: given.limit });
      return found.map((session) => ({ ...session, updatedAt: new Date(session.updatedAt) }));
    },

    async history(sessionId, given = {}) {
      checkValues(given, "history");
      requireCapability(adapter, "history", "history()");
      return ask("history", given.cwd, { sessionId });
    },
  };
}
