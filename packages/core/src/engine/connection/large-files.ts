import { unreadable } from "../../adapter/kit/files.js";
import { limits } from "../../protocol/limits.js";
import { isRecord, parseJson } from "../../protocol/values.js";
import {
  closeSync,
  createReadStream,
  fstatSync,
  openSync,
  readSync,
  statSync,
} from "../../system/node-modules.js";
import { LineSplitter } from "../wire/lines.js";

const overLimit = (what: string, limit: number, unit: string) =>
  new Error(`${what} over the limit of ${limit.toLocaleString("en-US")} ${unit}`);

/** Reads a file of JSON lines piece by piece, so that the host's other work goes on meanwhile. */
export async function readRows<Row>(path: string): Promise<Row[]> {
  const rows: Row[] = [];
  let brokenLines = 0;
  const lines = new LineSplitter(
    (line) => {
      // A crash can leave a torn line, and the CLIs read on past it.
      const row = parseJson(line);
      if (isRecord(row)) rows.push(row as Row);
      else brokenLines++;
    },
    limits.lineLength,
    () => {
      throw overLimit("it has a line that is", limits.lineLength, "characters");
    },
  );
  try {
    if (statSync(path).size > limits.transcriptBytes)
      throw overLimit("it is", limits.transcriptBytes, "bytes");
    const decoder = new TextDecoder();
    for await (const chunk of createReadStream(path, { highWaterMark: 1024 * 1024 }))
      lines.push(decoder.decode(chunk, { stream: true }));
    lines.flush();
  } catch (cause) {
    throw unreadable(path, cause);
  }
  if (rows.length === 0 && brokenLines > 0) throw unreadable(path, "no line of it is JSON");
  return rows;
}

const firstExcerptBytes = 64 * 1024;

function textAt(file: number, position: number, length: number): string {
  const bytes = Buffer.allocUnsafe(length);
  return new TextDecoder().decode(bytes.subarray(0, readSync(file, bytes, { position })));
}

/** Ever more of a file's first or last lines, and at last all of it. */
export function* readExcerpts(path: string, from: "start" | "end"): Generator<string> {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    const { size } = fstatSync(file);
    for (let length = firstExcerptBytes; length * 2 < size; length *= 4) {
      if (length > limits.lineLength / 2) return;
      const text = textAt(file, from === "start" ? 0 : size - length, length);
      yield from === "start"
        ? text.slice(0, text.lastIndexOf("\n") + 1)
        : text.slice(text.indexOf("\n") + 1);
    }
    yield textAt(file, 0, size);
  } catch (cause) {
    throw unreadable(path, cause);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
