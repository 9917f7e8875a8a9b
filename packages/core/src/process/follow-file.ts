import { closeSync, fstatSync, openSync, readSync } from "./node-modules.js";

const pollMs = 250;

export interface FileFollower {
  /** Passes on what has been added, without waiting for the next poll. */
  catchUp(): void;
  close(): void;
}

/** Passes on the text that is added to a file from now on. Throws if the file cannot be opened. */
export function followFile(path: string, onText: (text: string) => void): FileFollower {
  const file = openSync(path, "r");
  const decoder = new TextDecoder();
  const buffer = Buffer.alloc(64 * 1024);
  let position = fstatSync(file).size;
  const next = () => readSync(file, buffer, 0, buffer.length, position);
  function catchUp(): void {
    for (let length = next(); length > 0; length = next()) {
      position += length;
      onText(decoder.decode(buffer.subarray(0, length), { stream: true }));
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
