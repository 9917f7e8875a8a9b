import { basename, dirname } from "node:path";
import { words } from "@anyagent/core/adapter";
import { ancestorsOf } from "@anyagent/core/internal";
import { follow, insideAnyOf, linkAt, lstatOf, outermost, pathsOf } from "../paths.js";

/** Where programs and their data are. Servers keep their sockets elsewhere, in `/run` and `/var`. */
export const systemFolders = words(`
  /usr /etc /opt /bin /sbin /lib /lib32 /lib64 /libx32 /sys /snap /nix/store /gnu/store
  /run/current-system /home/linuxbrew/.linuxbrew /var/lib/dpkg /var/lib/rpm`);

/** What a sandbox sees of the machine, besides the project. */
export class View {
  /** The text of each link on the way to what is shown, by its place. */
  readonly links = new Map<string, string>();
  readonly #wanted = new Set<string>();
  readonly #opened = new Set<string>();

  /** `isWhole` tells the places that are shown with all that is in them. */
  constructor(private readonly isWhole: (path: string) => boolean) {}

  /** Keeps the links that lead to a path, and gives its real place. */
  leadTo(path: string): string {
    const { links, target } = follow(path);
    for (const link of links) if (!this.isWhole(link)) this.links.set(link, linkAt(link) ?? "");
    return target;
  }

  /** With `opens`, a folder that is hidden as a rule shows what is in it. */
  show(paths: Iterable<string>, { opens = false } = {}): void {
    for (const path of paths) {
      if (this.#wanted.has(path) && !opens) continue;
      const target = lstatOf(path) && this.leadTo(path);
      if (!target || !lstatOf(target)) continue;
      this.#wanted.add(target);
      if (opens) this.#opened.add(target);
    }
  }

  /**
   * The paths to show read-only. A folder that holds one of `withheld` is shown entry by entry, since
   * a mask on that one would go when the user replaces it.
   */
  readable(withheld: string[]): string[] {
    const isWithheld = new Set(withheld);
    const holdsWithheld = new Set(withheld.flatMap((path) => ancestorsOf(dirname(path))));
    const around = (path: string, isOpened = false): string[] => {
      if (this.isWhole(path) || /^\/(dev|proc)$/.test(path)) return [];
      const stats = lstatOf(path);
      const isSplit = holdsWithheld.has(path) || isWithheld.has(path);
      if (!stats || stats.isSocket() || (isWithheld.has(path) && !isOpened)) return [];
      if (stats.isSymbolicLink()) this.links.set(path, linkAt(path) ?? "");
      if (!isSplit || !stats.isDirectory()) return stats.isSymbolicLink() || isSplit ? [] : [path];
      // These are other runs' temporary files.
      const entries = pathsOf(path).filter(
        (each) => !/^anyagent-[\da-f-]{36}$/.test(basename(each)),
      );
      return entries.flatMap((each) => around(each));
    };
    return outermost([...this.#wanted].flatMap((path) => around(path, this.#opened.has(path))));
  }

  /** The links that no shown folder has already. */
  linksBeside(readable: string[]): [string, string][] {
    const isShown = insideAnyOf(readable);
    return [...this.links].filter(([path]) => !isShown(path));
  }
}
