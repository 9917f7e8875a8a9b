import type { ChildProcess } from "node:child_process";
import { PassThrough } from "node:stream";
import { onAbort, throwIfAborted } from "./abort.js";
import { CliLink, invoke } from "./connection/cli-link.js";
import { CliProcess } from "./connection/cli-process.js";
import type { Sink } from "./connection/link.js";
import type { RunOptions } from "./contract/options.js";
import { mergeOptions } from "./options/merge.js";
import { buildRequest, type Target } from "./options/request.js";
import { unsupported } from "./options/support.js";
import { validateOptions, validatePrompt } from "./options/validate.js";
import type { Launch } from "./process/launch.js";
import { jsonSchemaSync } from "./schema/json-schema.js";
import { decide, refusal } from "./turn/permission.js";

/**
 * The CLI without the interpretation. Both methods are synchronous and skip the capability check;
 * an option that needs an asynchronous step throws `UnsupportedCapability`.
 */
export interface RawHandle {
  /** Exactly what would be spawned. Temporary files that it names are not written. */
  buildInvocation(prompt: string, options?: RunOptions): Launch;
  /** Starts the CLI and delivers the prompt. The caller reads its native output. */
  spawn(prompt: string, options?: RunOptions): ChildProcess;
}

function plan(target: Target, text: string, options: RunOptions) {
  const { adapter } = target;
  const needsAsync = (): never => {
    throw unsupported(
      `${adapter.meta.id} needs an asynchronous step for these options, which agent.raw cannot wait for. Use agent.run().`,
    );
  };
  const schema = options.schema && (jsonSchemaSync(options.schema) ?? needsAsync());
  const request = buildRequest(target, text, options, { schema, live: false });
  const { prompt, settings, machine } = request;
  const transport = adapter.transport(settings, machine.host);
  if ("connect" in transport) throw unsupported(`${adapter.meta.id} has no process to start.`);
  const invocation = invoke(transport, prompt, settings, { ...machine.host, probe: needsAsync });
  if (invocation instanceof Promise) {
    invocation.catch(() => {});
    return needsAsync();
  }
  return { ...request, transport, invocation };
}

/** Gives the caller pipes of their own: core reads the real ones, to speak the protocol. */
function mirrorOutput(child: ChildProcess): void {
  for (const [name, index] of [
    ["stdout", 1],
    ["stderr", 2],
  ] as const) {
    const mirror = new PassThrough();
    child[name]?.on("data", (chunk: string) => mirror.write(chunk)).on("close", () => mirror.end());
    child[name] = mirror;
    Object.assign(child.stdio, { [index]: mirror });
  }
}

export function rawHandle(target: Target, defaults: () => RunOptions): RawHandle {
  const prepare = (text: string, given: RunOptions = {}) => {
    validateOptions(given, "run");
    validatePrompt(text);
    const options = mergeOptions(defaults(), given);
    return { options, ...plan(target, text, options) };
  };
  return {
    buildInvocation(text, given) {
      const { invocation, settings, machine } = prepare(text, given);
      // Seeing the command line is useful on a machine that lacks the CLI, too.
      const command = machine.pathSync() ?? target.bin ?? target.adapter.meta.bin[0] ?? "";
      return new CliProcess(command, invocation, settings.extraArgs, machine).launch;
    },

    spawn(text, given) {
      const { options, prompt, invocation, transport, settings, machine } = prepare(text, given);
      const signals = [defaults().signal, options.signal];
      signals.forEach(throwIfAborted);
      const command = machine.pathSync() ?? machine.notInstalled();
      const cli = new CliProcess(command, invocation, settings.extraArgs, machine);
      const link = new CliLink(transport, settings, machine);
      const twoWay = "protocol" in transport;
      let child: ChildProcess;
      try {
        child = twoWay ? link.spawn(cli) : cli.start(false);
      } catch (error) {
        machine.files.remove();
        throw error;
      }
      const stop = () => void cli.stop(0);
      const listeners = signals.map((signal) => onAbort(signal, stop));
      const cleanUp = () => {
        for (const stopListening of listeners) stopListening();
        machine.files.remove();
      };
      child.once("exit", cleanUp);
      cli.finished.catch(() => {
        cleanUp();
        stop();
      });
      if (!twoWay) return child;

      const end = () => void link.close();
      const sink: Sink = {
        emit: ({ type }) => (type === "done" || type === "failed") && end(),
        ask: (call) =>
          decide(call, options).then(
            ({ verdict }) => verdict,
            () => refusal("The question went unanswered."),
          ),
        fail: end,
        pulse() {},
      };
      mirrorOutput(child);
      link.deliver(prompt, sink).catch(end);
      return child;
    },
  };
}
