import {
  appendFileSync,
  existsSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import type { Entry } from "./entries.ts";

// Each entry starts a line, so one that a crash cut off cannot spoil the next.
const asLine = (entry: Entry) => `\n${JSON.stringify(entry)}`;

function parse(line: string): Entry[] {
  try {
    return [JSON.parse(line)];
  } catch {
    return [];
  }
}

/** A chat's entries, each of which is on the disk before any page sees it. */
export class Log {
  readonly entries: Entry[];
  readonly #file: string;

  /** `first` are the entries of a log that does not exist yet. */
  constructor(file: string, first: Entry[] = []) {
    this.#file = file;
    if (!existsSync(file)) {
      writeFileSync(`${file}.new`, first.map(asLine).join(""), { mode: 0o600 });
      renameSync(`${file}.new`, file);
    }
    this.entries = readFileSync(file, "utf8").split("\n").flatMap(parse);
  }

  get updatedAt(): number {
    return statSync(this.#file).mtimeMs;
  }

  add(entry: Entry): void {
    appendFileSync(this.#file, asLine(entry));
    this.entries.push(entry);
  }

  last<Type extends Entry["type"]>(...types: Type[]) {
    const isWanted = (entry: Entry): entry is Entry & { type: Type } =>
      types.includes(entry.type as Type);
    return this.entries.filter(isWanted).at(-1);
  }
}
