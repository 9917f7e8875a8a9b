import { lstatSync, readlinkSync, type Stats, statSync, symlinkSync, unlinkSync } from "node:fs";
import { dirname, isAbsolute, join, parse, sep } from "node:path";
import { type Content, inMemory } from "../content.js";
import { Disk, isLink, toBytes } from "../disk.js";
import type { State } from "../record/state.js";
import type { Store } from "../record/store.js";

// As many as Linux follows.
const mostHops = 40;

const raw = (path: string) => Buffer.from(path, "latin1");
const targetOf = (path: string | Buffer) => readlinkSync(path, "latin1");
const partsOf = (path: string) =>
  path.slice(parse(path).root.length).split(sep === "/" ? "/" : /[\\/]/);
const isIn = (path: string, root: string) => (path + sep).startsWith(join(root, sep));
const linksOf = ({ files }: State) => files.where(({ mode }) => isLink(mode));

function statIfReachable(path: string): Stats | undefined {
  try {
    return lstatSync(raw(path));
  } catch {
    // The agent, which runs as the same user, cannot get through there either.
    return undefined;
  }
}

/**
 * Where in the project a link leads, if it gets there from outside: by an absolute path, by `..`, or
 * through other links. The place need not exist, since a write would make it.
 */
function wayBackIn(root: string, link: string, target: string): string | undefined {
  const top = statSync(raw(root));
  let at = isAbsolute(target) ? parse(target).root : dirname(link);
  let hasLeft = isAbsolute(target);
  const parts = partsOf(target);
  for (let hops = 0; parts.length > 0 && hops < mostHops; ) {
    const next = join(at, parts.shift() ?? "");
    const stats = statIfReachable(next);
    if (stats?.isSymbolicLink() && !isIn(next, root)) {
      const further = targetOf(raw(next));
      if (isAbsolute(further)) at = parse(further).root;
      parts.unshift(...partsOf(further));
      hops++;
      continue;
    }
    // A disk that ignores case, or a second mount, gives the project other names.
    at = stats?.ino === top.ino && stats.dev === top.dev ? root : next;
    hasLeft ||= !isIn(at, root);
    // The project's own links are turned each by itself.
    if (stats?.isSymbolicLink()) break;
  }
  return hasLeft && isIn(at, root) ? [at.slice(root.length), ...parts].join(sep) : undefined;
}

/** Where a link leads in the copy, and the id of the project's own. */
export interface TurnedLink {
  target: string;
  oid: string;
}

/** Keeps a copy's links from leading into the project, and the project's from leading into a copy. */
export class Links {
  turned = new Map<string, TurnedLink>();
  readonly #disk: Disk;
  readonly #copy: string;
  readonly #project: string;

  constructor(copy: string, project: string) {
    this.#disk = new Disk(copy);
    [this.#copy, this.#project] = [toBytes(copy), toBytes(project)];
  }

  /** Points each link that leads into the project at the same place in the copy, and lists them. */
  turnInward(original: State): string[] {
    for (const [path, { oid }] of linksOf(original)) {
      const link = this.#disk.at(path);
      const target = this.#turn(path, targetOf(link), oid);
      if (target === undefined) continue;
      unlinkSync(link);
      symlinkSync(raw(target), link);
    }
    return [...this.turned.keys()];
  }

  /** One of the project's files, as the copy must get it. */
  inward(path: string, content: Content): Content {
    const { mode, oid } = content;
    const target = isLink(mode) && oid && this.#turn(path, content.bytes().toString("latin1"), oid);
    return target ? inMemory(mode, raw(target)) : content;
  }

  #turn(path: string, from: string, oid: string): string | undefined {
    const place = wayBackIn(this.#project, join(this.#project, path), from);
    if (place === undefined) return undefined;
    this.turned.set(path, { target: this.#copy + place, oid });
    return this.#copy + place;
  }

  /** Records each link into the copy as the project must get it. */
  recordForProject(state: State, store: Store): State {
    for (const [path, file] of linksOf(state)) {
      const target = targetOf(this.#disk.at(path));
      const turned = this.turned.get(path);
      if (turned?.target === target) file.oid = turned.oid;
      else if (isIn(target, this.#copy))
        file.oid = store.write("blob", raw(this.#project + target.slice(this.#copy.length)));
    }
    return state;
  }
}
