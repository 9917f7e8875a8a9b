/**
 * A map by path, with one small table for each folder. Paths come folder by folder, so the table in
 * use stays in the processor's cache, which one table of a large project's files does not.
 */
export class PathMap<Value> {
  readonly #tables = new Map<string, Map<string, Value>>();
  #lastFolder = "";
  #lastTable = new Map<string, Value>();

  constructor(entries: Iterable<readonly [string, Value]> = []) {
    this.#tables.set(this.#lastFolder, this.#lastTable);
    for (const [path, value] of entries) this.set(path, value);
  }

  get(path: string): Value | undefined {
    return this.#tableOf(path).get(path);
  }

  has(path: string): boolean {
    return this.#tableOf(path).has(path);
  }

  set(path: string, value: Value): void {
    this.#tableOf(path).set(path, value);
  }

  delete(path: string): boolean {
    return this.#tableOf(path).delete(path);
  }

  get size(): number {
    return [...this.#tables.values()].reduce((sum, { size }) => sum + size, 0);
  }

  /** The folders that hold an entry directly. */
  folders(): string[] {
    return [...this.#tables].flatMap(([folder, { size }]) => (size > 0 ? folder.slice(0, -1) : []));
  }

  forEach(visit: (value: Value, path: string) => void): void {
    for (const table of this.#tables.values()) table.forEach(visit);
  }

  *keys(): Iterable<string> {
    for (const table of this.#tables.values()) yield* table.keys();
  }

  *[Symbol.iterator](): Iterator<[string, Value]> {
    for (const table of this.#tables.values()) yield* table;
  }

  #tableOf(path: string): Map<string, Value> {
    let end = path.length;
    while (end > 0 && path.charCodeAt(end - 1) !== slash) end--;
    const folder = path.slice(0, end);
    if (folder !== this.#lastFolder) {
      this.#lastFolder = folder;
      this.#lastTable = this.#tables.get(folder) ?? new Map();
      this.#tables.set(folder, this.#lastTable);
    }
    return this.#lastTable;
  }
}

const slash = "/".charCodeAt(0);
