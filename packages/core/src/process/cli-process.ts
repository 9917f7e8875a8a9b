import type { ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import { settlesWithin } from "../async/timing.js";
import type { Invocation } from "../contract/transport.js";
import type { CliContext } from "./cli-context.js";
import { mergeEnv } from "./environment.js";
import { finishOutput } from "./exit.js";
import { type Launch, prepareLaunch, spawnOptions, startFailure } from "./launch.js";
import { childProcess, closeSync, openSync } from "./node-modules.js";
import { ProcessTree } from "./tree.js";

/** One CLI process, from the description of it until nothing of it is left. */
export class CliProcess {
  readonly launch: Launch;
  readonly tree = new ProcessTree();
  #child?: ChildProcess;
  #handles: (ChildProcess | Socket | null)[] = [];
  #stoppedByUs = false;
  #exited: Promise<unknown> = Promise.resolve();
  /** Settles when the output has ended and the tree is gone. Rejects if it never started. */
  finished: Promise<void> = Promise.resolve();

  constructor(
    command: string,
    private readonly invocation: Invocation,
    extraArgs: string[],
    private readonly context: CliContext,
  ) {
    const { cwd, env } = context;
    this.launch = prepareLaunch({
      command,
      args: [...invocation.args, ...extraArgs, ...(invocation.trailingArgs ?? [])],
      env: mergeEnv(env, { ...invocation.env, ...this.tree.env }),
      cwd,
    });
  }

  get isRunning(): boolean {
    const child = this.#child;
    return child?.pid !== undefined && child.exitCode === null && child.signalCode === null;
  }

  /** The exit code, unless it only reflects our own signal. */
  get exitCode(): number | undefined {
    const code = this.#child?.pid === undefined ? undefined : this.#child.exitCode;
    return this.#stoppedByUs ? undefined : (code ?? undefined);
  }

  /** The signal that ended it, unless that was ours. */
  get signal(): NodeJS.Signals | undefined {
    return this.#stoppedByUs ? undefined : (this.#child?.signalCode ?? undefined);
  }

  /** Spawns it. With `keepStdin` the caller goes on writing; else stdin is given and closed. */
  start(keepStdin: boolean): ChildProcess {
    const { launch, tree } = this;
    const { stdin } = this.invocation;
    this.context.files.write();
    const input = typeof stdin === "object" ? openSync(stdin.file, "r") : "pipe";
    let child: ChildProcess;
    try {
      child = childProcess().spawn(launch.command, launch.args, {
        ...spawnOptions(launch),
        stdio: [input, "pipe", "pipe"],
      });
    } catch (error) {
      throw startFailure(launch, error);
    } finally {
      if (input !== "pipe") closeSync(input);
    }
    tree.plant(child);
    this.#child = child;
    this.#handles = [child, ...((child.stdio ?? []) as (Socket | null)[])];
    this.#exited = new Promise((resolve, reject) => {
      child.once("exit", resolve);
      child.on("error", (error) => reject(startFailure(launch, error)));
    });
    this.finished = this.#exited.then(() => finishOutput(child, tree));
    // A CLI that exits without reading its input explains itself; EPIPE would only hide that.
    child.stdin?.on("error", () => {});
    if (!keepStdin) child.stdin?.end(typeof stdin === "string" ? stdin : undefined);
    return child;
  }

  send(text: string): void {
    const stdin = this.#child?.stdin;
    if (stdin?.writable) stdin.write(text);
  }

  /** Sets whether the process keeps the host alive. */
  hold(held: boolean): void {
    for (const handle of this.#handles) handle?.[held ? "ref" : "unref"]();
  }

  /** Closes stdin, gives the CLI `graceMs` to exit by itself, then ends the whole tree. */
  async stop(graceMs: number): Promise<void> {
    if (this.isRunning) {
      this.hold(true);
      await this.tree.members();
      if (graceMs > 0) this.#child?.stdin?.end();
      await settlesWithin(this.#exited, graceMs);
      this.#stoppedByUs ||= this.isRunning;
    }
    await this.tree.end();
    // A process stuck in the kernel survives even SIGKILL, and must not hang the run.
    if (!(await settlesWithin(this.finished, 1000))) this.hold(false);
    this.#child?.stdin?.destroy();
  }
}
