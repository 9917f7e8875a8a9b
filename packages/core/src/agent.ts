import { unexpectedOutput, unexplainedExit } from "./connection/failures.js";
import type { Adapter, AuthStatus, ModelInfo } from "./contract/adapter.js";
import type { Capabilities } from "./contract/capabilities.js";
import type { Host } from "./contract/host.js";
import type {
  AgentOptions,
  RunOptions,
  Schema,
  SchemaOutput,
  SessionOptions,
} from "./contract/options.js";
import { Conversation } from "./conversation.js";
import type { InstalledAgent } from "./detect.js";
import { mergeOptions } from "./options/merge.js";
import { machineFor, type Target } from "./options/request.js";
import {
  checkCombination,
  checkSupport,
  type Feature,
  requireCapability,
  supports,
} from "./options/support.js";
import { invalid, validateOptions, validatePrompt } from "./options/validate.js";
import { perform } from "./perform.js";
import { type RawHandle, rawHandle } from "./raw.js";
import { adapterNamed } from "./registry.js";
import { type Run, startRun } from "./run.js";
import { hideInError } from "./secrets/error.js";
import { openSession, type Session } from "./session.js";

/** One coding agent, behind the interface that they all share. */
export interface CodingAgent {
  readonly adapter: Adapter;
  readonly capabilities: Capabilities;
  readonly raw: RawHandle;
  /** Takes a capability, or an option that needs one, such as `schema`. */
  supports(feature: Feature): boolean;
  /** Starts a prompt at once. With no options the agent may edit and run commands unasked. */
  run<S extends Schema | undefined = undefined>(
    prompt: string,
    options?: RunOptions<S>,
  ): Run<SchemaOutput<S>>;
  /** Opens a conversation. Unlike `run`, it throws at once on bad options. */
  session(options?: SessionOptions): Session;
  /** The installed CLI's version, such as `2.1.358`. */
  version(): Promise<string>;
  models(): Promise<ModelInfo[]>;
  authStatus(): Promise<AuthStatus>;
}

function targetOf(source: InstalledAgent | Adapter | string, bin: string | undefined): Target {
  if (typeof source === "string") return { adapter: adapterNamed(source), bin };
  const found = (source ?? {}) as Partial<InstalledAgent>;
  const adapter = found.adapter ?? (found as Partial<Adapter>);
  if (adapter.contract === 1) return { adapter: adapter as Adapter, bin: bin ?? found.path };
  throw invalid(
    source === undefined
      ? "create() was given no agent. If it came from detect(), none is installed."
      : "create() takes an id, an entry from detect(), or an adapter made by defineAdapter().",
  );
}

async function readVersion(host: Host, { adapter }: Target): Promise<string> {
  const output = await host.probe(["--version"]);
  const version = /\d+(\.\d+)+[\w+-]*(\.\w+)*/.exec(`${output.stdout}\n${output.stderr}`)?.[0];
  if (output.exitCode !== 0) throw unexplainedExit(adapter.meta, output);
  return version ?? output.stdout.trim();
}

/**
 * Makes an agent from an id, an adapter or an entry from `detect()`. `options` are the defaults
 * for every run. Nothing is checked yet: a missing CLI fails the first run.
 */
export function create(
  source: InstalledAgent | Adapter | string,
  options: AgentOptions = {},
): CodingAgent {
  const { bin, ...unchecked } = { ...options };
  const target = targetOf(source, bin);
  const { adapter } = target;
  const defaults = () => {
    validateOptions(options, "agent");
    return unchecked;
  };

  async function inquire<T>(question: (host: Host) => Promise<T> | undefined): Promise<T> {
    const machine = machineFor(target, defaults());
    try {
      if (adapter.meta.bin.length > 0) await machine.path();
      return (
        (await question(machine.host)) ?? Promise.reject(invalid("The adapter gave no answer."))
      );
    } catch (cause) {
      throw hideInError(unexpectedOutput(adapter.meta, cause, undefined), machine.site.secrets);
    } finally {
      await machine.release();
    }
  }

  return {
    adapter,
    capabilities: adapter.capabilities,
    raw: rawHandle(target, defaults),
    supports: (feature) => supports(adapter.capabilities, feature),

    run: (prompt, given = {}) =>
      startRun([unchecked, given], (control) => {
        validateOptions(given, "run");
        validatePrompt(prompt);
        const merged = mergeOptions(defaults(), given);
        checkCombination(merged);
        checkSupport(adapter, merged);
        const start = { resume: merged.resume, fork: merged.forkSession };
        return perform(new Conversation(target, start), prompt, merged, control);
      }),

    session: (given = {}) => openSession(target, defaults(), given),

    version: () => inquire((host) => readVersion(host, target)),

    async models() {
      requireCapability(adapter, "models", "models()");
      return inquire((host) => adapter.models?.(host));
    },

    async authStatus() {
      requireCapability(adapter, "authStatus", "authStatus()");
      const status = await inquire((host) => adapter.authStatus?.(host));
      const hint = status.state === "authenticated" ? undefined : adapter.meta.signIn;
      return { ...(hint && { hint }), ...status };
    },
  };
}
