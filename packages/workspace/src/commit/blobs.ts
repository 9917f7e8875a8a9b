import { writeFileSync } from "node:fs";
import { type Content, inMemory, isLarge } from "../content.js";
import { isLink, toBytes, toText } from "../disk.js";
import { asLines, git, lines, quoted } from "../git.js";
import { conversionsOf } from "../record/filters.js";
import type { Place } from "../record/stand-in.js";
import type { Store } from "../record/store.js";

/** A file's bytes as they are on a disk. With `isRaw`, git takes them as they are. */
export interface Version {
  path: string;
  content: Content;
  isRaw?: boolean;
}

const hasCrlf = (content: Content) => content.bytes().includes("\r\n");

/**
 * Turns files into the objects of the user's repository and back, as `git add` and `git checkout`
 * would. Git never runs in the copy, so no filter or script that an agent wrote there is used.
 */
export class Blobs {
  private constructor(
    private readonly place: Place,
    private readonly store: Store,
    private readonly filtered: Set<string>,
  ) {}

  static async for(place: Place, store: Store, paths: string[]): Promise<Blobs> {
    const conversions = await conversionsOf((args, input) => git(args, { ...place, input }), paths);
    return new Blobs(place, store, new Set(conversions.keys()));
  }

  /** The id of each. With `write`, the repository gets the objects too. */
  async idsOf(versions: Version[], { write = false } = {}): Promise<string[]> {
    const { place } = this;
    const command = ["-c", "core.safecrlf=false", "hash-object", ...(write ? ["-w"] : [])];
    const ids: (string | undefined)[] = [];
    const plain: string[] = [];
    for (const version of versions) {
      const file = this.#fileOf(version.content);
      const args = [...command, `--path=${toText(version.path)}`, "--", file];
      if (this.#mayConvert(version)) ids.push((await git(args, place)).trim());
      else {
        ids.push(undefined);
        plain.push(quoted(toBytes(file)));
      }
    }
    const args = [...command, "--no-filters", "--stdin-paths"];
    const rest = lines(await git(args, { ...place, input: asLines(plain) })).values();
    return ids.map((id) => id ?? rest.next().value ?? "");
  }

  /**
   * A committed file in the form that `like` has on the disk. Git leaves the line endings of a file
   * alone if it was committed with CRLF.
   */
  async checkOut(oid: string, like: Version, isConverted: boolean): Promise<Version> {
    const { path, content } = like;
    const isFiltered = this.filtered.has(path);
    const how = isFiltered ? ["--filters", `--path=${toText(path)}`] : ["blob"];
    const text = await git(["cat-file", ...how, oid], this.place);
    const isRaw = !isFiltered && text.includes("\r\n");
    const bytes = isConverted && !isFiltered && !isRaw ? text.replaceAll("\n", "\r\n") : text;
    return { path, content: inMemory(content.mode, Buffer.from(bytes, "latin1")), isRaw };
  }

  #mayConvert({ path, content, isRaw }: Version): boolean {
    if (isRaw || isLink(content.mode)) return false;
    return this.filtered.has(path) || isLarge(content) || hasCrlf(content);
  }

  #fileOf({ source, mode, bytes }: Content): string {
    if (source && !isLink(mode)) return String(source);
    const file = this.store.newPath();
    writeFileSync(file, bytes());
    return file;
  }
}
