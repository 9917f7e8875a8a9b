import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Content, Disk, isLink, toBytes } from "./disk.js";
import { asRecords, git } from "./git.js";
import type { Project } from "./project.js";
import { seedStore } from "./store-seed.js";

/** A file's bytes in the store, and its whole mode, of which git would keep one bit. */
export interface Entry {
  oid: string;
  mode: number;
}

export type Entries = Iterable<readonly [path: string, entry: Entry | undefined]>;

interface StoreCall {
  input?: string;
  workTree?: string;
  /** Default: the copy of the user's index. */
  index?: string;
  accept?: (exitCode: number) => boolean;
}

const gitMode = (mode: number) => (isLink(mode) ? "120000" : mode & 0o100 ? "100755" : "100644");

const octal = (char: string) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`;
const quoted = (path: string) => `"${path.replace(/[^ -~]|["\\]/g, octal)}"\n`;

/**
 * A private git directory over the user's files. It borrows their objects and writes nothing of
 * theirs, and no attribute, filter or setting of theirs changes a byte on its way in or out.
 */
export class Store {
  readonly folder = mkdtempSync(join(tmpdir(), "anyagent-snapshot-"));
  #names = 0;

  constructor(readonly project: Project) {}

  seed(): void {
    seedStore(this.folder, this.project);
  }

  /** A path in the store that nothing has used. */
  newPath(): string {
    return join(this.folder, `scratch-${this.#names++}`);
  }

  git(args: string[], { workTree = this.project.root, index, ...options }: StoreCall = {}) {
    const env = {
      GIT_DIR: this.folder,
      GIT_WORK_TREE: workTree,
      GIT_INDEX_FILE: index,
      GIT_CONFIG_GLOBAL: join(this.folder, "no-config"),
      GIT_CONFIG_NOSYSTEM: "1",
    };
    return git(args, { ...options, cwd: workTree, env });
  }

  /** Stores these files as they are on the disk now. */
  async save(
    disk: Disk,
    files: (readonly [path: string, mode: number])[],
  ): Promise<Map<string, Entry>> {
    if (files.length === 0) return new Map();
    const sources = files.map(([path, mode]) => {
      if (!isLink(mode)) return path;
      // hash-object would follow the link.
      const target = this.newPath();
      writeFileSync(target, disk.read(path, mode));
      return toBytes(target);
    });
    const args = ["hash-object", "-w", "--no-filters", "--stdin-paths"];
    const oids = (await this.git(args, { input: sources.map(quoted).join("") })).split("\n");
    return new Map(files.map(([path, mode], n) => [path, { oid: oids[n] ?? "", mode }]));
  }

  async tree(entries: Entries): Promise<string> {
    return (await this.git(["write-tree"], { index: await this.#index(entries) })).trim();
  }

  /** Writes the files into `folder`, with git's own two modes. */
  async checkOut(entries: Entries, folder: string): Promise<void> {
    mkdirSync(folder, { recursive: true });
    await this.git(["checkout-index", "--all"], {
      index: await this.#index(entries),
      workTree: folder,
    });
  }

  /** The contents of these entries, good until the store is closed. */
  async contents(entries: Entries): Promise<Map<string, Content>> {
    const present = [...entries].flatMap(([path, entry]) =>
      entry ? [[path, entry] as const] : [],
    );
    const disk = new Disk(this.newPath());
    await this.checkOut(present, disk.root);
    return new Map(
      present.map(([path, { mode }]) => [path, { mode, bytes: () => disk.read(path, mode) }]),
    );
  }

  close(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  async #index(entries: Entries): Promise<string> {
    const index = this.newPath();
    const lines = [...entries].flatMap(([path, entry]) =>
      entry ? [`${gitMode(entry.mode)} ${entry.oid}\t${path}`] : [],
    );
    await this.git(["update-index", "-z", "--index-info"], { index, input: asRecords(lines) });
    return index;
  }
}
