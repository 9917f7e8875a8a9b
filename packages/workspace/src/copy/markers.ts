import { constants } from "node:fs";
import { type Content, inMemory } from "../content.js";
import { nameOf } from "../disk.js";
import type { Edit } from "../write/merge.js";
import { isText } from "../write/merge-text.js";

export type Side = "copy" | "project";

/**
 * How a conflict is written into a copy, and found again. Each marker has the copy's id, so a file's
 * own marker-like lines never count, and a conflict is still found after its file was moved.
 */
export class Markers {
  readonly labels: { mine: string; theirs: string };

  constructor(private readonly id: string) {
    this.labels = { mine: `copy ${id}`, theirs: `project ${id}` };
  }

  /** Where one side's file goes when the two cannot share a file. */
  asideOf(path: string, side: Side): string {
    return `${path}~${side}-${this.id}`;
  }

  /** One conflict over a whole text file, which one side has deleted. */
  around(mine?: Content, theirs?: Content): Content {
    const [ours = "", others = ""] = [mine, theirs].map((each) => each?.bytes().toString("latin1"));
    return this.#conflict(ours, others, (mine ?? theirs)?.mode);
  }

  /** A conflict that takes the place of a file that is not text, and says where each side is. */
  pointingAside(path: string, mine?: Content, theirs?: Content): Content {
    const line = (side: Side, content?: Content) =>
      content
        ? `The ${side}'s version is in ${nameOf(this.asideOf(path, side))}. Move it here, or delete it.`
        : `The ${side} has deleted this file.`;
    return this.#conflict(line("copy", mine), line("project", theirs));
  }

  /** The paths among these edits that are still in conflict. */
  findIn(edits: Edit[]): string[] {
    const aside = new RegExp(`~(copy|project)-${this.id}$`);
    const lines = [`<<<<<<< ${this.labels.mine}`, `>>>>>>> ${this.labels.theirs}`];
    const hasMarker = (bytes: Buffer) => lines.some((line) => bytes.includes(line));
    const paths = edits.flatMap(({ path, to }) =>
      to && (aside.test(path) || (isText(to) && hasMarker(to.bytes()))) ? path : [],
    );
    return [...new Set(paths.map((path) => path.replace(aside, "")))].sort();
  }

  #conflict(mine: string, theirs: string, mode = constants.S_IFREG | 0o644): Content {
    const end = (mine + theirs).includes("\r\n") ? "\r\n" : "\n";
    const ended = (text: string) => (text === "" || text.endsWith("\n") ? text : text + end);
    const parts = [
      `<<<<<<< ${this.labels.mine}`,
      mine,
      "=======",
      theirs,
      `>>>>>>> ${this.labels.theirs}`,
    ];
    return inMemory(mode, Buffer.from(parts.map(ended).join(""), "latin1"));
  }
}
