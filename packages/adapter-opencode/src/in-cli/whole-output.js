// Runs inside the CLI, which stops reading a command's output once the process has closed, though
// some may still be on its way. The model would lose the end, or all of it. So the news is held back.
import { ChildProcess } from "node:child_process";

/** @import { Part } from "../vendor-types.js" */
/** @typedef {Extract<Part, { type: "tool" }>} ToolPart */
/** @typedef {{ command: string, shown: string }} Call */

const longestHoldMs = 3000;
const endLength = 200;
/** What the CLI puts before the end of a long output. */
const cutMark = "...\n\n";

/** @type {Map<string, Call>} The shell calls under way, by id. */
const calls = new Map();
/** @type {Set<() => void>} One for each process that is held. */
const checks = new Set();

/** @param {string} id @param {string} command */
export const expectCommand = (id, command) => void calls.set(id, { command, shown: "" });

/** Takes the CLI's account of what a command has printed so far. @param {ToolPart} part */
export function noteOutput({ callID, state }) {
  const call = calls.get(callID);
  if (!call || state.status === "pending") return;
  if (state.status === "running") call.shown = String(state.metadata?.output ?? call.shown);
  else calls.delete(callID);
  for (const check of checks) check();
}

/** @param {ChildProcess} child */
const callsOf = ({ spawnargs }) =>
  [...calls.values()].filter(({ command }) => spawnargs.at(-1) === command);

/** Gives the test of whether the CLI has taken in all that was read from the pipes. @param {ChildProcess} child */
function watchPipes(child) {
  const decoder = new TextDecoder();
  const ends = ["", ""];
  let length = 0;
  for (const [n, pipe] of [child.stdout, child.stderr].entries()) {
    if (!pipe) continue;
    const emit = pipe.emit.bind(pipe);
    // A listener of our own would make the pipe flow before the CLI reads it.
    pipe.emit = (/** @type {string} */ name, /** @type {unknown[]} */ ...args) => {
      if (name === "data" && args[0] instanceof Uint8Array) {
        const text = decoder.decode(args[0], { stream: true });
        length += text.length;
        if (text) ends[n] = text.slice(-endLength);
      }
      return emit(name, ...args);
    };
  }
  /** @param {Call} call */
  const isWhole = ({ shown }) =>
    shown.length >= length ||
    (shown.startsWith(cutMark) && ends.some((end) => end && shown.endsWith(end)));
  return () => {
    const own = callsOf(child);
    return own.length === 0 || own.some(isWhole);
  };
}

export function holdCommandsUntilRead() {
  const emit = /** @type {(name: string | symbol, ...args: unknown[]) => boolean} */ (
    ChildProcess.prototype.emit
  );
  /** @type {WeakMap<ChildProcess, () => boolean>} */
  const watched = new WeakMap();
  /** @this {ChildProcess} @param {string | symbol} name @param {unknown[]} args */
  ChildProcess.prototype.emit = function (name, ...args) {
    if (name === "spawn" && callsOf(this).length > 0) watched.set(this, watchPipes(this));
    const isRead = name === "close" && watched.get(this);
    if (!isRead || isRead()) return emit.call(this, name, ...args);
    const tell = () => {
      clearTimeout(timer);
      checks.delete(check);
      emit.call(this, name, ...args);
    };
    const check = () => isRead() && tell();
    const timer = setTimeout(tell, longestHoldMs);
    checks.add(check);
    return true;
  };
}
