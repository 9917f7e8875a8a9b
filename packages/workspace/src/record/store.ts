import { createHash } from "node:crypto";
import {
  constants,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { copyFile, mkdir, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import type { Env } from "@anyagent/core";
import { atExit } from "../at-exit.js";
import { type Content, createFile, isLarge, objectIdOf, onDisk } from "../content.js";
import { Disk, isLink, toBytes, writeFiles } from "../disk.js";
import { asLines, asRecords, git, lines, quoted } from "../git.js";
import { configText } from "../project.js";
import { shareFiles } from "./sharing.js";

/** A file's bytes in the store, and its whole mode, of which git would keep one bit. */
export interface Entry {
  oid: string;
  mode: number;
  size: number;
}

export type Entries = (readonly [path: string, entry: Entry | undefined])[];

/** As `info/attributes`, it keeps git from changing a byte on its way in or out. */
export const rawAttributes = "* -text !eol !crlf !filter !ident !working-tree-encoding !diff\n";

export const formatSettings = (objectFormat: string) => [
  { name: "core.repositoryformatversion", value: "1" },
  { name: "extensions.objectformat", value: objectFormat },
];

/** The least that git takes for its directory. It is quicker than `git init`, and has no template. */
export const emptyRepository = { HEAD: "ref: refs/heads/none\n", "refs/.keep": "" };

const ownSettings = Object.entries({
  "core.compression": "1",
  "core.quotepath": "false",
  "core.symlinks": "true",
  "core.protectntfs": String(process.platform === "win32"),
  "checkout.workers": "0",
}).map(([name, value]) => ({ name, value }));

export const gitMode = (mode: number) =>
  isLink(mode) ? "120000" : mode & 0o100 ? "100755" : "100644";

// Copying a pack is far quicker than picking objects out of it, unless it is mostly history.
export const packBytesWorthCopying = (objects: number) => (8 << 20) + objects * (32 << 10);
// Fewer objects than this are stored sooner from the files themselves.
export const objectsWorthPacking = 200;
// A few small files are stored sooner than git starts.
const mostWrittenDirectly = { files: 50, bytes: 64 << 10 };

const reading = (objects: string) => ({
  GIT_ALTERNATE_OBJECT_DIRECTORIES: quoted(toBytes(objects)),
});

export const removeTree = (path: string | Buffer) =>
  rm(path, { recursive: true, force: true, maxRetries: 3 });

/**
 * A private git directory that holds files' bytes. It shares nothing with the user's repository,
 * not even a hard link, so nothing that happens there can harm it.
 */
export class Store {
  readonly folder: string;
  /** For what the repository's filters keep in `.git`. */
  readonly filterFolder: string;
  /** Its own folder, and that of a store whose objects it reads. */
  readonly sources: string[];
  /** Set if it started with the packs of an earlier store, and so needs none of the repository's. */
  hasInheritedPacks = false;
  #names = 0;
  #users = 1;
  #keepers = 0;
  /** Large files lie here as they are, by id. Git would take long to pack and unpack them. */
  readonly #large: Disk;
  readonly #callOff?: () => void;

  /** With no `folder`, it gets a temporary one, which goes when it is closed or the process exits. */
  constructor(
    readonly objectFormat: string,
    folder?: string,
  ) {
    this.folder = folder ?? realpathSync(mkdtempSync(join(tmpdir(), "anyagent-snapshot-")));
    this.filterFolder = join(this.folder, "filters");
    this.sources = [this.folder];
    this.#large = new Disk(join(this.folder, "large"));
    if (folder) return;
    this.#callOff = atExit(() => {
      if (this.#keepers === 0) rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    });
  }

  create(): void {
    writeFiles(this.folder, {
      ...emptyRepository,
      config: configText([...formatSettings(this.objectFormat), ...ownSettings]),
      "info/attributes": rawAttributes,
      "objects/pack/.keep": "",
      "empty/.keep": "",
    });
  }

  /** Lets it read another store's objects, for as long as that store lasts. */
  borrow({ folder }: Store): void {
    const objects = quoted(toBytes(join(folder, "objects")));
    writeFiles(this.folder, { "objects/info/alternates": `${objects}\n` });
    this.sources.push(folder);
  }

  /** The entries whose bytes it does not have. */
  async lacking(entries: Entry[]): Promise<Entry[]> {
    const small = entries.filter((entry) => !isLarge(entry));
    const sizes = await this.#sizes(small.map(({ oid }) => oid));
    return [
      ...small.filter((_entry, n) => Number.isNaN(sizes[n])),
      ...entries.filter((entry) => isLarge(entry) && !this.#holderOf(entry)),
    ];
  }

  /** Takes the bytes of these entries from another store. */
  async take(from: Store, entries: Entry[]): Promise<void> {
    const lacking = await this.lacking(entries);
    for (const entry of lacking.filter(isLarge))
      shareFiles(from.#holderOf(entry) ?? from.folder, this.folder, [`large/${entry.oid}`]);
    const oids = lacking.flatMap((entry) => (isLarge(entry) ? [] : entry.oid));
    if (oids.length > 0) await this.#pack(oids, join(from.folder, "objects"));
  }

  /** A path in the store that nothing has used. */
  newPath(): string {
    return join(this.folder, `scratch-${this.#names++}`);
  }

  git(args: string[], { input, env, cwd }: { input?: string; env?: Env; cwd?: string } = {}) {
    const workTree = cwd ?? join(this.folder, "empty");
    const own = {
      GIT_DIR: this.folder,
      GIT_WORK_TREE: workTree,
      GIT_CONFIG_GLOBAL: join(this.folder, "no-config"),
      GIT_CONFIG_NOSYSTEM: "1",
    };
    return git(args, { input, cwd: workTree, env: { ...own, ...env } });
  }

  /** Copies objects from a repository. It gives the size of each, or `NaN` for one that it lacks. */
  async import(objects: string, oids: string[]): Promise<number[]> {
    if (!this.hasInheritedPacks)
      await this.#copyPacks(join(objects, "pack"), packBytesWorthCopying(oids.length));
    const sizes = await this.#sizes(oids);
    if (sizes.filter(Number.isNaN).length < objectsWorthPacking) return sizes;
    const theirs = await this.#sizes(oids, reading(objects));
    const wanted = oids.filter((_oid, n) => Number.isNaN(sizes[n]) && !Number.isNaN(theirs[n]));
    return this.#pack(wanted, objects).then(
      () => theirs,
      () => sizes,
    );
  }

  /** Stores these files as they are on the disk now, and gives their ids. */
  async save(disk: Disk, files: (readonly [path: string, Pick<Stats, "mode" | "size">])[]) {
    const isQuick = files.length <= mostWrittenDirectly.files;
    const oids = files.map(([path, file]) => {
      if (isLarge(file)) return this.#saveLarge(onDisk(disk, path, file));
      // hash-object would follow a link.
      return isLink(file.mode) || (isQuick && file.size <= mostWrittenDirectly.bytes)
        ? this.write("blob", disk.read(path, file.mode))
        : undefined;
    });
    const root = toBytes(disk.root);
    const rest = files.flatMap(([path], n) => (oids[n] ? [] : quoted(`${root}/${path}`)));
    const args = ["hash-object", "-w", "--no-filters", "--stdin-paths"];
    const fromGit = rest.length > 0 ? lines(await this.git(args, { input: asLines(rest) })) : [];
    let next = 0;
    return oids.map((oid) => oid ?? fromGit[next++] ?? "");
  }

  async tree(entries: Entries): Promise<string> {
    return (await this.git(["write-tree"], { env: await this.#index(entries) })).trim();
  }

  /** A flat tree, with each entry named by its place in the list. */
  numberedTree(entries: (Entry | undefined)[]): string {
    // A tree must be sorted by name.
    const name = (n: number) => String(n).padStart(9, "0");
    const rows = entries.flatMap((entry, n) =>
      entry
        ? [Buffer.from(`${gitMode(entry.mode)} ${name(n)}\0`), Buffer.from(entry.oid, "hex")]
        : [],
    );
    return this.write("tree", Buffer.concat(rows));
  }

  /** Writes the files into `folder`. Git gives each one of its own two modes. */
  async checkOut(entries: Entries, folder: string): Promise<void> {
    const small = entries.filter(([, entry]) => entry && !isLarge(entry));
    for (const [path, entry] of entries)
      if (entry && isLarge(entry)) createFile(new Disk(folder), path, this.#largeFile(entry));
    if (small.length === 0) return;
    await mkdir(folder, { recursive: true });
    await this.git(["checkout-index", "--all"], { env: await this.#index(small), cwd: folder });
  }

  /** Lends the contents of these entries to `use`. */
  async withContents<T>(
    entries: (Entry | undefined)[],
    use: (contents: (Content | undefined)[]) => T | Promise<T>,
  ): Promise<T> {
    const disk = new Disk(this.newPath());
    try {
      // Numbers, since two of the real names may be one on this disk.
      await this.checkOut(
        entries.map((entry, n) => [String(n), isLarge(entry) ? undefined : entry]),
        disk.root,
      );
      const contentOf = (entry: Entry, n: number) =>
        isLarge(entry) ? this.#largeFile(entry) : onDisk(disk, String(n), entry);
      return await use(entries.map((entry, n) => entry && contentOf(entry, n)));
    } finally {
      await removeTree(disk.root);
    }
  }

  /** Adds a user, who must also close it. */
  share(): this {
    this.#users++;
    return this;
  }

  /** Lets it outlive its users and the process. It gives the function that takes that back. */
  keep(): () => Promise<void> {
    this.share().#keepers++;
    return () => {
      this.#keepers--;
      return this.close();
    };
  }

  async close(): Promise<void> {
    if (--this.#users === 0) await removeTree(this.folder).finally(this.#callOff);
  }

  /** Writes a loose object, and gives its id. */
  write(type: "blob" | "tree", bytes: Buffer): string {
    const object = Buffer.concat([Buffer.from(`${type} ${bytes.length}\0`), bytes]);
    const oid = createHash(this.objectFormat).update(object).digest("hex");
    const [folder, unfinished] = [join(this.folder, "objects", oid.slice(0, 2)), this.newPath()];
    // One that is there may be shared with another store.
    if (existsSync(join(folder, oid.slice(2)))) return oid;
    mkdirSync(folder, { recursive: true });
    writeFileSync(unfinished, deflateSync(object, { level: 1 }));
    renameSync(unfinished, join(folder, oid.slice(2)));
    return oid;
  }

  #saveLarge(content: Content): string {
    const unfinished = `unfinished-${this.#names++}`;
    createFile(this.#large, unfinished, { ...content, mode: constants.S_IFREG | 0o600 });
    const oid = objectIdOf(new Disk(this.#large.root), unfinished, this.objectFormat) ?? "";
    if (existsSync(this.#large.at(oid))) rmSync(this.#large.at(unfinished));
    else renameSync(this.#large.at(unfinished), this.#large.at(oid));
    return oid;
  }

  #holderOf({ oid }: Entry): string | undefined {
    return this.sources.find((folder) => existsSync(join(folder, "large", oid)));
  }

  #largeFile(entry: Entry): Content {
    return onDisk(new Disk(join(this.#holderOf(entry) ?? this.folder, "large")), entry.oid, entry);
  }

  #pack(oids: string[], objects: string): Promise<string> {
    const args = ["pack-objects", "-q", "--window=0", join(this.folder, "objects/pack/pack")];
    return this.git(args, { input: asLines(oids), env: reading(objects) });
  }

  async #copyPacks(from: string, mostBytes: number): Promise<void> {
    const to = join(this.folder, "objects/pack");
    const unfinished = this.newPath();
    try {
      const packs = readdirSync(from).filter((name) => /^pack-.*\.pack$/.test(name));
      const bytes = packs.reduce((sum, name) => sum + statSync(join(from, name)).size, 0);
      if (bytes > mostBytes) return;
      // Git heeds a pack only once its index is there.
      for (const name of packs.flatMap((pack) => [pack, pack.replace(/pack$/, "idx")])) {
        await copyFile(join(from, name), unfinished, constants.COPYFILE_FICLONE);
        await rename(unfinished, join(to, name));
      }
    } catch {
      // A repack may be under way. What is missing is then stored from the files.
      await removeTree(unfinished);
    }
  }

  async #sizes(oids: string[], env?: Env): Promise<number[]> {
    if (oids.length === 0) return [];
    const args = ["cat-file", "--buffer", "--batch-check=%(objectsize)"];
    return lines(await this.git(args, { input: `${oids.join("\n")}\n`, env })).map(Number);
  }

  async #index(entries: Entries): Promise<Env> {
    const env = { GIT_INDEX_FILE: this.newPath() };
    const rows = entries.flatMap(([path, entry]) =>
      entry ? [`${gitMode(entry.mode)} ${entry.oid}\t${path}`] : [],
    );
    await this.git(["update-index", "-z", "--index-info"], { env, input: asRecords(rows) });
    return env;
  }
}
