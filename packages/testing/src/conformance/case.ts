import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Adapter,
  type AgentEvent,
  type AgentOptions,
  AnyAgentError,
  type Capability,
  type ErrorCode,
  type FailureReason,
  foldText,
  type Run,
  type Wiring,
} from "@anyagent/core";
import type { Untold } from "@anyagent/core/adapter";
import { isRecord } from "@anyagent/core/protocol";
import type { ScriptedModelOptions } from "../scripted-model.js";
import type { Step } from "../steps.js";
import type { CreateAgent, TestBed } from "../test-bed.js";

export interface Context extends TestBed {
  wiring: Wiring;
  adapter: Adapter;
  facts: Wiring["conformance"];
  /** Whether the adapter has a capability on the release under test. */
  can(capability: Capability): boolean;
  /** Makes another agent, in the way that the bed's own was made. */
  create: CreateAgent;
  script(...steps: Step[]): void;
  /** All that the model was told in its latest request. */
  told(): string;
  /** Takes the user's settings as they are now for the ones that must not change. */
  acceptSettings(): void;
}

export interface Case {
  name: string;
  /** The case applies only to an adapter that declares all of these. */
  needs?: Capability[];
  /** The case applies only where the wiring has what it asks for. */
  appliesTo?(wiring: Wiring): unknown;
  /** The case runs again on each of the wiring's `otherModels`. */
  core?: boolean;
  /** The case is about approvals or secrets, though `needs` does not say so. */
  safeguard?: true;
  /** The case runs without the sweep's MCP servers, as the plainest run does. */
  bare?: true;
  /** The case is about the CLI's own process, which an in-process agent does not have. */
  aboutProcess?: true;
  /** Nothing in the case gives cause for a warning, so any would be about the adapter's own doing. */
  quiet?: true;
  /** Defaults for each of its runs. */
  options?: AgentOptions;
  /** The case needs the model served in this way, and so runs without the sweep. */
  model?: ScriptedModelOptions;
  run(context: Context): Promise<void>;
}

export function eventsOf<Type extends AgentEvent["type"]>(events: AgentEvent[], type: Type) {
  return events.filter(
    (event): event is Extract<AgentEvent, { type: Type }> => event.type === type,
  );
}

/** The warnings that a sandbox gave. */
export const warningsIn = (events: AgentEvent[]) =>
  eventsOf(events, "warning").flatMap(({ message }) =>
    /The sandbox /.test(message) ? message : [],
  );

/** Makes a repository, and gives the function that runs git in it. */
export function gitIn({ model }: Context, cwd: string) {
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd, env: model.options.env, encoding: "utf8" });
  git("init", "--quiet");
  // In the repository, since some CLIs hide the user's own git settings from their commands.
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.com");
  return git;
}

/** The text that a reader is left with: each delta, less each discard. */
export function streamedText(events: AgentEvent[]): string {
  return events.reduce((text, event) => {
    if (event.type === "text-discard")
      assert.ok(text.endsWith(event.text), `A discard is not the end of the stream: ${event.text}`);
    return foldText(text, event);
  }, "");
}

export const hides = ({ facts }: Pick<Context, "facts">, kind: Untold) =>
  facts.faults?.untold?.includes(kind) ?? false;

/** Waits for a run to end either way, for a case that takes the right value from the requests. */
export const settled = (run: Run) =>
  run.then(
    () => {},
    () => {},
  );

export async function failure(
  work: Promise<unknown>,
  code: ErrorCode,
  reason?: FailureReason,
): Promise<AnyAgentError> {
  const error = await work.then(
    (result) => {
      const text = isRecord(result) ? JSON.stringify(result.text) : "";
      assert.fail(`It should have failed with ${reason ?? code}, and succeeded: ${text}`);
    },
    (thrown: unknown) => thrown,
  );
  assert.ok(error instanceof AnyAgentError, `Not an AnyAgentError: ${error}`);
  const found = `${error.code} (${error.reason}): ${error.message}\n${error.stderr ?? ""}`;
  assert.ok(error.code === code && (!reason || error.reason === reason), `Failed with ${found}`);
  return error;
}

/** Waits for something that a run should bring about, and fails if the run ends first. */
export async function whileRunning(run: Run, happened: () => unknown): Promise<void> {
  let ended = false;
  const end = () => {
    ended = true;
  };
  run.then(end, end);
  while (!happened()) {
    if (ended) assert.fail(`The run ended too soon, with: ${(await run).text}`);
    await sleep(25);
  }
}

/** Each file's content and each folder, leaving out the CLI's own bookkeeping inside `.git`. */
export function contents(root: string): Record<string, string> {
  const names = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => !/^\.git[\\/](?!refs|hooks|config|HEAD)/.test(name))
    .sort();
  return Object.fromEntries(names.map((name) => [name, fileOrKind(join(root, name))]));
}

export function fileOrKind(path: string): string {
  if (!existsSync(path)) return "(missing)";
  return statSync(path).isDirectory() ? "(folder)" : readFileSync(path, "utf8");
}

export function assertHolds(text: string, wanted: string, message: string): void {
  assert.ok(text.includes(wanted), `${message}: ${JSON.stringify(wanted.slice(0, 200))}`);
}

/** Text of about that many characters in which no stretch repeats, so a cut shows. */
export function longText(length: number): string {
  return Array.from({ length: length / 50 }, (_, line) => `line ${line} `.padEnd(49, "x")).join(
    "\n",
  );
}

/** A command that tells when it has started, and writes `finished` if it is left to go on. */
export const longCommand = "echo > started; sleep 200; echo > finished";

export const mainPrompt = "Delegate the counting of the cranes.";

/** A subagent is given its own task, and not the prompt that the main agent got. */
export const bySubagent = ({ text }: { text: string }) => !text.includes(mainPrompt);

/** For a step that answers every retry too. */
export const always = Number.POSITIVE_INFINITY;

// Core gives each process that it starts a variable of its own.
export const noteProcess = (file: string) => ({
  shell: `env | grep ^ANYAGENT_RUN_ | sort > ${file}`,
});
