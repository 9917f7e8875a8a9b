import { resolve } from "node:path";
import { type AgentEvent, AnyAgentError, type CodingAgent, type RunOptions } from "@anyagent/core";
import { forOwnCheckout } from "@anyagent/core/internal";
import { Command, Option } from "commander";
import { printAnswer } from "./answer.js";
import { askOnTerminal } from "./ask.js";
import { chooseAgent } from "./choose-agent.js";
import { interruptible } from "./interrupts.js";
import { Progress } from "./progress.js";
import { readPrompt } from "./prompt.js";
import { reviewInCopy } from "./review.js";
import { type RunFlags, runOptions, withRunFlags } from "./run-flags.js";
import { latestSession } from "./sessions.js";
import { canAsk, colors, note, printJson } from "./terminal.js";
import { type Duration, duration, within } from "./timeout.js";

interface Flags extends RunFlags {
  agent?: string;
  bin?: string;
  json?: boolean;
  ask?: boolean;
  review?: boolean;
  setup?: string;
  continue?: boolean;
  timeout?: Duration;
}

/**
 * Runs the prompt with progress on stderr, and prints the answer, or each event, on stdout. It gives
 * the `done` event unprinted, since that is the last line and a review may still fail.
 */
function watchRun(
  agent: CodingAgent,
  prompt: string,
  options: RunOptions,
  { json, ask, timeout }: Flags,
) {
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
    await within(timeout, stop, async () => {
      for await (const event of run) {
        if (!json) progress.show(event);
        else if (event.type === "done") done = event;
        else printJson(event);
      }
    }).finally(() => progress.stop());
    const result = await run;
    if (json) return done;
    if (options.schema) printJson(result.json, 2);
    else await printAnswer(result.text);
    return undefined;
  });
}

async function run(words: string[], flags: Flags): Promise<void> {
  const { agent: _id, bin: _bin, json: _json, timeout: _timeout, ...rest } = flags;
  const { ask, review, setup, continue: continues, ...runFlags } = rest;
  if (setup && !review) throw new AnyAgentError("InvalidOptions", "--setup needs --review.");
  if (ask && !canAsk) throw new AnyAgentError("InvalidOptions", "--ask needs a terminal.");
  const options = await runOptions(runFlags);
  if (review) options.sandbox = forOwnCheckout(options.sandbox);
  const prompt = await readPrompt(words);
  // Sessions are looked up as the run would find them. Only `extraArgs` would count twice.
  const defaults = continues ? { ...options, extraArgs: undefined } : undefined;
  const agent = await chooseAgent(flags, { defaults });
  if (continues) options.resume = await latestSession(agent, options.cwd);
  note(
    colors.dim(`${agent.adapter.meta.name} runs this, billed to the account or key that it uses.`),
  );
  let done: AgentEvent | undefined;
  const runIn = async (cwd?: string) => {
    done = await watchRun(agent, prompt, { ...options, cwd }, flags);
  };
  if (review) {
    const outcome = await reviewInCopy(options, setup, runIn);
    if (flags.json) printJson({ type: "review", ...outcome });
  } else await runIn(options.cwd);
  if (done) printJson(done);
}

export function runCommand(): Command {
  const command = new Command("run")
    .description("run a prompt: progress goes to stderr, and the answer to stdout")
    .argument("[prompt...]", 'the prompt, to which stdin is added; a last "-" waits for it')
    .option(
      "-a, --agent <id[:model]>",
      "the agent; with a,b the next is tried if one is unavailable",
    )
    .option("--bin <path>", "the agent's executable")
    .option("--json", "print one JSON event a line")
    .addOption(
      new Option("-c, --continue", "continue the agent's latest session in this project").conflicts(
        ["resume", "review"],
      ),
    )
    .option("--timeout <time>", "stop the agent after this long, such as 90s or 10m", duration)
    .option("--ask", "ask before each edit, shell command and MCP call, and let the agent ask you")
    .option("--review", "work in a copy, show the diff, and ask before applying it")
    .option("--setup <command>", 'with --review: run in the copy first, such as "npm ci"');
  return withRunFlags(command).action(run);
}
