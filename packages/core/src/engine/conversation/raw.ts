import type { ChildProcess } from "node:child_process";
import type { RawHandle } from "../../adapter/raw-handle.js";
import { onAbort, throwIfAborted } from "../../async/abort.js";
import { checkPrompt, checkValues, refuseResponder } from "../../protocol/check-options.js";
import { jsonSchemaSync } from "../../protocol/json-schema.js";
import { mergeOptions } from "../../protocol/merge-options.js";
import type { RunOptions } from "../../protocol/options.js";
import { unsupported } from "../../protocol/refusals.js";
import { streams } from "../../system/node-modules.js";
import { CliConnection } from "../connection/cli-connection.js";
import { connect } from "../connection/lifecycle.js";
import { refusal, type TurnListener } from "../connection/managed.js";
import { type AgentChoice, buildRequest } from "../connection/request.js";
import { answersTo, decide } from "../run/ask-caller.js";
import { OpenRequests } from "../run/requests.js";

/** The steps that a run takes before its spawn, none of which may wait. */
function prepare(agent: AgentChoice, text: string, defaults: RunOptions, given: RunOptions = {}) {
  const { adapter, meta } = agent;
  const needsAsync = (): never => {
    throw unsupported(
      `${meta.id} needs an asynchronous step for these options, which agent.raw cannot wait for. Use agent.run().`,
    );
  };
  checkValues(given, "run");
  checkPrompt(text);
  const options = mergeOptions(defaults, given);
  refuseResponder(options, "agent.raw");
  const schema = options.schema && (jsonSchemaSync(options.schema) ?? needsAsync());
  const request = buildRequest(agent, { text, schema, live: false }, options);
  const connection = connect(adapter, request);
  if (!(connection instanceof CliConnection))
    throw unsupported(`${meta.id} has no process to start.`);
  const host = { ...request.host, probe: needsAsync, query: needsAsync };
  const invocation = connection.invocation(host);
  if (invocation instanceof Promise) {
    invocation.catch(() => {});
    return needsAsync();
  }
  return { ...request, options, connection, invocation };
}

/** Only a run keeps these promises, and a process that seemed to would be worse than none. */
function refuseUnenforced(options: RunOptions): void {
  const option = (["until", "timeoutMs", "maxTokens", "prices"] as const).find(
    (name) => options[name],
  );
  if (!option) return;
  throw unsupported(`agent.raw.spawn() cannot honour "${option}".`, {
    option,
    advice: "Use agent.run().",
  });
}

/** Answers a two-way CLI's questions, and ends it after its turn. */
const unattended = (
  context: { options: RunOptions; cwd: string; requests: OpenRequests },
  end: () => void,
): TurnListener => ({
  emit: ({ type }) => (type === "done" || type === "failed") && end(),
  ask: (call) =>
    decide(call, call.paths ?? [], context).then(
      ({ verdict }) => verdict,
      () => refusal("The question went unanswered."),
    ),
  askUser: (question) => answersTo(question, context).catch(() => undefined),
  fail: end,
  pulse() {},
});

/** Gives the caller pipes of their own: core reads the real ones, to speak the protocol. */
function mirrorOutput(child: ChildProcess): void {
  for (const [name, index] of [
    ["stdout", 1],
    ["stderr", 2],
  ] as const) {
    const mirror = new (streams().PassThrough)();
    child[name]?.on("data", (chunk: string) => mirror.write(chunk)).on("close", () => mirror.end());
    child[name] = mirror;
    Object.assign(child.stdio, { [index]: mirror });
  }
}

export function rawHandle(agent: AgentChoice, defaults: RunOptions): RawHandle {
  return {
    buildInvocation(text, given) {
      const { connection, invocation, context } = prepare(agent, text, defaults, given);
      // Seeing the command line is useful on a machine that lacks the CLI, too.
      const command = context.pathSync() ?? agent.bin ?? agent.meta.bin[0] ?? "";
      return connection.plan(command, invocation).launch;
    },

    spawn(text, given) {
      const { connection, invocation, context, options, prompt } = prepare(
        agent,
        text,
        defaults,
        given,
      );
      refuseUnenforced(options);
      const signals = [defaults.signal, options.signal];
      signals.forEach(throwIfAborted);
      const cli = connection.plan(context.pathSync() ?? context.notInstalled(), invocation);
      let child: ChildProcess;
      try {
        child = connection.spawn(cli, { unparsed: true });
      } catch (error) {
        context.removeFiles();
        throw error;
      }
      // The caller may look for them as soon as it hears of the exit.
      child.once("exit", () => context.removeFiles());
      const listeners = signals.map((signal) => onAbort(signal, () => void cli.stop(0)));
      const requests = new OpenRequests();
      const end = () => {
        requests.closeAll();
        void connection.close();
      };
      void cli.finished.then(end, end).then(() => {
        for (const stopListening of listeners) stopListening();
      });
      if (connection.isTwoWay) mirrorOutput(child);
      connection.start(prompt, unattended({ options, cwd: context.cwd, requests }, end)).catch(end);
      return child;
    },
  };
}
