import { resolve } from "node:path";
import {
  type AgentEvent,
  type CodingAgent,
  create,
  type RunOptions,
  redactedEvents,
} from "@anyagent/core";
import { forOwnCheckout, shellCommand } from "@anyagent/core/internal";
import { invalid } from "@anyagent/core/protocol";
import { Command, Option } from "commander";
import { printAnswer } from "./answer.js";
import { askOnTerminal } from "./ask.js";
import { type AgentFlags, chooseAgent } from "./choose-agent.js";
import { addFindings } from "./error-line.js";
import { latestSession } from "./find-session.js";
import { interruptible } from "./interrupts.js";
import { defaultAgents } from "./named-agents.js";
import { Progress } from "./progress.js";
import { readPrompt } from "./prompt.js";
import { reviewInCopy } from "./review.js";
import {
  collect,
  number,
  runOptions,
  shellLine,
  type WorkFlags,
  withRunFlags,
} from "./run-flags.js";
import { requireCheck } from "./shell-lines.js";
import { canAsk, colors, localTime, note, oneLine, printJson, warn } from "./terminal.js";

interface Flags extends WorkFlags, AgentFlags {
  ask?: boolean;
  review?: boolean;
  continue?: boolean;
  attempts?: number;
}

/**
 * Runs the prompt with progress on stderr, and prints the answer, or each event, on stdout. It gives
 * the `done` event unprinted, since that is the last line and a review may still fail.
 */
function watchRun(agent: CodingAgent, prompt: string, options: RunOptions, { json, ask }: Flags) {
  return interruptible(async (stop) => {
    const progress = new Progress(resolve(options.cwd ?? "."));
    const asking = ask ? askOnTerminal(progress, stop) : undefined;
    const run = agent.run(prompt, {
      ...options,
      onPermission: asking?.onPermission,
      onQuestion: agent.supports("onQuestion") ? asking?.onQuestion : undefined,
      signal: stop.signal,
    });
    if (json) progress.stop();
    let done: AgentEvent | undefined;
    try {
      // Progress shows what commands print, and often ends up in a log.
      for await (const event of json ? run : redactedEvents(run)) {
        if (!json) progress.show(event);
        else if (event.type === "done") done = event;
        else printJson(event);
      }
    } finally {
      progress.stop();
    }
    const result = await run;
    if (json) return done;
    if (options.schema) printJson(result.json, 2);
    else await printAnswer(result.text);
    return undefined;
  });
}

/** For each flag, the one without which it would do nothing. */
const needs = { setup: "review", apply: "review", attempts: "check", protect: "check" } as const;

/** The agent that `--continue` means, and its session. */
async function continued(
  flags: Flags,
  { cwd, env, inheritEnv, sandbox, trustProject }: RunOptions,
) {
  const { agent: named, bin, json } = flags;
  const defaults = named === undefined ? defaultAgents() : [];
  const search = {
    ...{ agent: named, bin, place: { cwd, env, inheritEnv, sandbox, trustProject } },
    warn: json ? (message: string) => printJson({ type: "warning", message }) : warn,
  };
  const { agent, session } = await latestSession(search, "Leave out --continue to start one.");
  note(colors.dim(`Continuing "${oneLine(session.title)}" of ${localTime(session.updatedAt)}.`));
  if (named !== undefined) return { agent: await chooseAgent(flags), resume: session.id };
  const { model } = defaults.find(({ id }) => id === agent.adapter.meta.id) ?? {};
  return { agent: create(agent.adapter, { bin, model }), resume: session.id };
}

async function run(words: string[], flags: Flags): Promise<void> {
  const { agent: _id, bin: _bin, setup: _setup, apply: _apply, json, ...rest } = flags;
  const { ask, review, continue: continues, check, attempts, protect, ...runFlags } = rest;
  for (const [flag, needed] of Object.entries(needs))
    if (flag in flags && !(needed in flags)) throw invalid(`--${flag} needs --${needed}.`);
  if (ask && !canAsk) throw invalid("--ask needs a terminal.");
  const options = await runOptions(runFlags);
  if (check) options.until = { check: shellCommand(check), attempts, protect };
  if (review) options.sandbox = forOwnCheckout(options.sandbox);
  const prompt = await readPrompt(words);
  const { agent, resume } = continues
    ? await continued(flags, options)
    : { agent: await chooseAgent(flags), resume: options.resume };
  note(
    colors.dim(`${agent.adapter.meta.name} runs this, billed to the account or key that it uses.`),
  );
  let done: AgentEvent | undefined;
  const runIn = async (cwd?: string) => {
    // Only now, since --setup may be what installs it.
    if (check) await requireCheck(check, { ...options, cwd });
    done = await watchRun(agent, prompt, { ...options, resume, cwd }, flags);
    if (done?.type === "done") addFindings({ result: done.result });
  };
  if (review) {
    const outcome = await reviewInCopy(options, flags, runIn);
    if (json) printJson({ type: "review", ...outcome });
  } else await runIn(options.cwd);
  if (done) printJson(done);
}

export function runCommand(): Command {
  const command = new Command("run")
    .description("run a prompt: progress goes to stderr, and the answer to stdout")
    .argument("[prompt...]", 'the prompt, to which stdin is added; a last "-" waits for it')
    .option(
      "-a, --agent <id[:model]>",
      "the agent (default: $ANYAGENT_AGENT); with a,b the next is tried if one is unavailable",
    )
    .option("--bin <path>", "the agent's executable")
    .option("--json", "print one JSON event a line")
    .addOption(
      new Option(
        "-c, --continue",
        "continue this project's latest session, on its own agent",
      ).conflicts(["resume", "review"]),
    )
    .option("--check <command>", 'go on until this passes, such as "npm test"', shellLine)
    .option("--attempts <count>", "with --check: how often the agent may try (default: 3)", number)
    .option(
      "--protect <glob>",
      "with --check: put these files back before it (repeatable)",
      collect,
    )
    .option("--ask", "ask before each edit, shell command and MCP call, and let the agent ask you")
    .option("--review", "work in a copy, show the diff, and ask before applying it")
    .option("--apply", "with --review: apply the changes without asking")
    .option("--setup <command>", 'with --review: run in the copy first, such as "npm ci"');
  return withRunFlags(command).action(run);
}
