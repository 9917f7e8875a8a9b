import { resolve } from "node:path";
import { AnyAgentError, type CodingAgent, type RunOptions } from "@anyagent/core";
import { Command } from "commander";
import { chooseAgent } from "./choose-agent.js";
import { interruptible } from "./interrupts.js";
import { Progress } from "./progress.js";
import { readPrompt } from "./prompt.js";
import { askOnTerminal } from "./questions.js";
import { reviewInCopy } from "./review.js";
import { type RunFlags, runOptions, withRunFlags } from "./run-flags.js";
import { canAsk, colors, note, plain, print, printJson } from "./terminal.js";

interface Flags extends RunFlags {
  agent?: string;
  bin?: string;
  json?: boolean;
  ask?: boolean;
  review?: boolean;
  setup?: string;
}

/** Runs the prompt with progress on stderr, and prints the answer, or each event, on stdout. */
function watchRun(agent: CodingAgent, prompt: string, options: RunOptions, { json, ask }: Flags) {
  return interruptible(async (stop) => {
    const progress = new Progress(resolve(options.cwd ?? "."));
    const onPermission = ask ? askOnTerminal(progress, stop) : undefined;
    const run = agent.run(prompt, { ...options, onPermission, signal: stop.signal });
    if (json) progress.stop();
    try {
      for await (const event of run) json ? printJson(event) : progress.show(event);
    } finally {
      progress.stop();
    }
    const result = await run;
    if (json) return;
    if (options.schema) printJson(result.json, 2);
    else print(plain(result.text).trimEnd());
  });
}

async function run(words: string[], flags: Flags): Promise<void> {
  const { agent: _id, bin: _bin, json: _json, ask, review, setup, ...runFlags } = flags;
  if (setup && !review) throw new AnyAgentError("InvalidOptions", "--setup needs --review.");
  if (ask && !canAsk) throw new AnyAgentError("InvalidOptions", "--ask needs a terminal.");
  const options = runOptions(runFlags);
  const prompt = await readPrompt(words);
  const agent = await chooseAgent(flags);
  note(
    colors.dim(`${agent.adapter.meta.name} runs this, billed to the account or key that it uses.`),
  );
  const runIn = (cwd?: string) => watchRun(agent, prompt, { ...options, cwd }, flags);
  await (review ? reviewInCopy(options.cwd ?? ".", setup, runIn) : runIn(options.cwd));
}

export function runCommand(): Command {
  const command = new Command("run")
    .description("run a prompt: progress goes to stderr, and the answer to stdout")
    .argument("[prompt...]", 'the prompt, to which stdin is added; a last "-" waits for it')
    .option("-a, --agent <id>", "the agent; with a,b the next is tried if one is unavailable")
    .option("--bin <path>", "the agent's executable")
    .option("--json", "print one JSON event a line")
    .option("--ask", "ask before each edit, shell command and MCP call")
    .option("--review", "work in a copy, show the diff, and ask before applying it")
    .option("--setup <command>", 'with --review: run in the copy first, such as "npm ci"');
  return withRunFlags(command).action((words: string[], flags: Flags) =>
    run(words, flags).catch((error: unknown) => {
      if (flags.json && error instanceof AnyAgentError) {
        const { code, message, reason, retryAt, sessionId, partial, keptAt } = error;
        printJson({
          type: "error",
          error: { code, message, reason, retryAt, sessionId, partial, keptAt },
        });
      }
      throw error;
    }),
  );
}
