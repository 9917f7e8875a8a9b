import { outputGap } from "../../adapter/kit/tools.js";
import { limits } from "../../protocol/limits.js";
import { closeSync, fstatSync, openSync, readSync } from "../../system/node-modules.js";

const pollMs = 250;

export interface FileFollower {
  /** Passes on what has been added, without waiting for the next poll. */
  catchUp(): void;
  close(): void;
}

/**
 * Passes on the text that is added to a file from now on, or that of `range` and a mark if there is
 * more. Throws if the file cannot be opened.
 */
export function followFile(
  path: string,
  onText: (text: string) => void,
  range?: { start: number; end: number },
): FileFollower {
  const file = openSync(path, "r");
  const decoder = new TextDecoder();
  const buffer = Buffer.alloc(64 * 1024);
  let position = range?.start ?? fstatSync(file).size;
  let isCut = false;
  const next = () => (isCut ? 0 : readSync(file, buffer, 0, buffer.length, position));
  function catchUp(): void {
    for (let length = next(); length > 0; length = next()) {
      isCut = range !== undefined && position >= range.end;
      position += length;
      onText(isCut ? outputGap : decoder.decode(buffer.subarray(0, length), { stream: true }));
    }
  }
  const poll = setInterval(catchUp, pollMs).unref();
  return {
    catchUp,
    close() {
      clearInterval(poll);
      closeSync(file);
    },
  };
}

/** Waits for a file that `find` will name, and then passes on its text from the start. */
export function followNewFile(
  find: () => string | undefined,
  onText: (text: string) => void,
): FileFollower {
  let follower: FileFollower | undefined;
  const search = setInterval(() => {
    try {
      const path = find();
      if (!path) return;
      follower = followFile(path, onText, { start: 0, end: limits.followedBytes });
      clearInterval(search);
      follower.catchUp();
    } catch {
      // It went as soon as it had come.
    }
  }, pollMs).unref();
  return {
    catchUp: () => follower?.catchUp(),
    close() {
      clearInterval(search);
      follower?.close();
    },
  };
}
