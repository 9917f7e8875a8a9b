// Preloaded into Qwen Code, which takes a command's output as soon as it hears of its exit. On a busy
// machine Node can tell of that first, and the model would get no output. So the pipes are read before.
import { ChildProcess } from "node:child_process";

const emit = /** @type {(name: string | symbol, ...args: unknown[]) => boolean} */ (
  ChildProcess.prototype.emit
);

/** @type {WeakMap<ChildProcess, () => void>} */
const heldExits = new WeakMap();

/** @this {ChildProcess} @param {string | symbol} name @param {unknown[]} args */
ChildProcess.prototype.emit = function (name, ...args) {
  if (name === "close") heldExits.get(this)?.();
  if (name !== "exit" || !this.stdout?.readable) return emit.call(this, name, ...args);
  const tell = () => void (heldExits.delete(this) && emit.call(this, name, ...args));
  heldExits.set(this, tell);
  // Node polls its pipes between the two.
  setImmediate(() => setImmediate(tell));
  return true;
};
