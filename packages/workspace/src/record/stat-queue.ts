import type { Stats } from "node:fs";
import { Worker } from "node:worker_threads";
import { toBytes } from "../disk.js";

// Half of a scan is spent in lstat, so in a large project a second thread does that meanwhile.

const fields = ["mode", "size", "uid", "gid", "ino", "mtimeMs", "ctimeMs", "birthtimeMs"] as const;

/** The part of `Stats` that a scan reads. */
export type Facts = Pick<Stats, (typeof fields)[number]>;

/** With fewer files, a scan is over about as soon as a thread has started. */
export const filesWorthAThread = 10_000;
const batchSize = 1000;

// Text, so that it is still there when the package is bundled.
const program = `
  const { lstatSync } = require("node:fs");
  const { parentPort, workerData: root } = require("node:worker_threads");
  parentPort.on("message", (list) => {
    const paths = list.split("\\0");
    const table = new Float64Array(paths.length * ${fields.length});
    const isAscii = !/[\\x80-\\xff]/.test(root + list);
    paths.forEach((path, row) => {
      try {
        const stats = lstatSync(isAscii ? root + path : Buffer.from(root + path, "latin1"));
        table.set([${fields.map((name) => `stats.${name}`)}], row * ${fields.length});
      } catch {}
    });
    parentPort.postMessage(table, [table.buffer]);
  });`;

function rowOf(table: Float64Array, row: number): Facts | undefined {
  const at = (column: number) => table[row * fields.length + column] ?? 0;
  if (at(0) === 0) return undefined;
  return {
    mode: at(0),
    size: at(1),
    uid: at(2),
    gid: at(3),
    ino: at(4),
    mtimeMs: at(5),
    ctimeMs: at(6),
    birthtimeMs: at(7),
  };
}

/** Paths, with the facts of each that the thread could look at. The scan looks at the others. */
export interface Batch {
  paths: string[];
  factsOf(row: number): Facts | undefined;
}

const noAnswer = new Float64Array();

/** Has a thread look at paths, a batch at a time, while more are being added. */
export class StatQueue {
  readonly #sent: Promise<Batch>[] = [];
  readonly #waiting: ((table: Float64Array) => void)[] = [];
  #paths: string[] = [];
  #thread?: Worker;
  #hasFailed = false;

  constructor(private readonly root: string) {}

  add(path: string): void {
    if (this.#paths.push(path) < batchSize) return;
    const paths = this.#paths.splice(0);
    const answer = this.#ask(paths);
    this.#sent.push(answer.then((table) => ({ paths, factsOf: (row) => rowOf(table, row) })));
  }

  /** All that was added. The last few come first, since they need not wait for the thread. */
  async *batches(): AsyncIterable<Batch> {
    yield { paths: this.#paths, factsOf: () => undefined };
    yield* this.#sent;
  }

  close(): void {
    void this.#thread?.terminate();
  }

  #ask(paths: string[]): Promise<Float64Array> {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      try {
        if (this.#hasFailed) return this.#giveUp();
        this.#thread ??= this.#start();
        this.#thread.postMessage(paths.join("\0"));
      } catch {
        // Node's permission model can forbid threads.
        this.#giveUp();
      }
    });
  }

  #start(): Worker {
    const workerData = `${toBytes(this.root)}/`;
    return new Worker(program, { eval: true, execArgv: [], workerData })
      .on("message", (table: Float64Array) => this.#waiting.shift()?.(table))
      .on("error", () => this.#giveUp());
  }

  #giveUp(): void {
    this.#hasFailed = true;
    for (const resolve of this.#waiting.splice(0)) resolve(noAnswer);
  }
}
