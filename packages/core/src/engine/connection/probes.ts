import type { ProbeOptions, Query } from "../../adapter/host.js";
import type { Requester } from "../../adapter/rpc.js";
import { abortError, onAbort, throwIfAborted } from "../../async/abort.js";
import { seconds } from "../../async/timing.js";
import type { CliContext } from "../process/cli-context.js";
import { CliProcess } from "../process/cli-process.js";
import { runToEnd } from "../process/command.js";
import { CliWire } from "./cli-wire.js";
import { Supervisor } from "./supervisor.js";

const timeoutMs = 60_000;

export function probe(context: CliContext, args: string[], options: ProbeOptions = {}) {
  return context.probing(async (path, signal) => {
    context.files.write();
    const env = { ...context.env, ...options.env };
    const { cwd, confinement } = context;
    const fixed = { cwd, confinement, env, inheritEnv: false, timeoutMs, signal };
    const result = await runToEnd(path, args, { ...options, ...fixed });
    return { ...result, stderr: context.secrets.hide(result.stderr) };
  });
}

export function query<Result>(
  context: CliContext,
  { args, env, rpc, message = () => undefined, ...format }: Query,
  ask: (server: Requester) => Promise<Result>,
): Promise<Result> {
  return context.probing(async (path, signal) => {
    if (context.confinement) await context.confinement.ready();
    throwIfAborted(signal);
    const supervisor = new Supervisor<Result>({
      meta: context.meta,
      secrets: context.secrets,
      options: {},
    });
    const cli = new CliProcess(path, { args, env }, [], context);
    const wire = new CliWire(cli, format, context, supervisor);
    const late = { reason: "stalled", message: `no answer in ${seconds(timeoutMs)}.` } as const;
    const timer = setTimeout(() => supervisor.stop(late), timeoutMs);
    const stopListening = onAbort(signal, () => supervisor.fail(abortError(signal)));
    const talk = async () => {
      wire.start({ rpc, message }, true);
      supervisor.succeed(await ask(wire.channel));
    };
    talk().catch((error: unknown) => wire.fail(error));
    const outcome = await supervisor.outcome;
    clearTimeout(timer);
    stopListening();
    await cli.stop(0);
    if ("error" in outcome) throw Object.assign(outcome.error, wire.details);
    return outcome.value;
  });
}
