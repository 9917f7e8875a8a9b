import { resolve } from "node:path";
import type { FileChange, FileEdit, PermissionRequest } from "../../protocol/events.js";
import { type Files, type FileText, noText } from "./files.js";
import { isKnown, type Outcome, outcomesOf, targetOf } from "./outcome.js";

/** A write or an edit that has no result yet. */
interface Pending {
  edits: FileEdit[];
  /** Each of its files as we last saw it. */
  seen: Map<string, FileText>;
  /** The CLI waited while we looked, so that is how the call finds them. */
  wasHeld: boolean;
  /** Settles once the call has been allowed or refused. */
  decided?: Promise<unknown>;
}

/** What the CLI says of a call that has ended. */
export interface Ending {
  succeeded: boolean;
  edits?: FileEdit[];
  changes?: FileChange[];
}

const mostRemembered = 2 ** 20;

/** A write empties the file first, and then a reader sees it grow by whole pages. */
const mayBeHalfWritten = (seen: FileText, now: FileText) =>
  typeof seen === "string" &&
  typeof now === "string" &&
  now.startsWith(seen) &&
  Buffer.byteLength(seen) % 4096 === 0;

/** Follows the files of a turn's writes and edits, to tell how each call found and left them. */
export class Edits {
  readonly #pending = new Map<string, Pending>();
  /** Each file as the turn's latest edit left it, or as its latest read found it. */
  readonly #left = new Map<string, FileText>();

  constructor(
    private readonly cwd: string,
    private readonly read: Files,
  ) {}

  has(callId: string): boolean {
    return this.#pending.has(callId);
  }

  /** For a call that the CLI has announced, and may be carrying out already. */
  announce(call: PermissionRequest): void {
    if (!this.has(call.callId)) this.#follow(call, this.read, false);
  }

  /** Runs `decide` for a call that the CLI holds back, once it is known how that finds its files. */
  hold<Result>(call: PermissionRequest, decide: () => Promise<Result>): Promise<Result> {
    const paths = this.#pathsOf(this.#editsOf(call));
    if (paths.length === 0) return decide();
    this.announce(call);
    const sharing = this.#others(call.callId, paths);
    const look = () => {
      const read: Files = (path) => {
        // Some CLIs ask about all the calls of a reply before they run the first.
        const last = this.#others(call.callId, [path])
          .filter(({ wasHeld }) => wasHeld)
          .at(-1);
        return last ? this.#predict(last).get(path)?.after : this.read(path);
      };
      if (this.has(call.callId)) this.#follow(call, read, true);
      return decide();
    };
    const earlier = sharing.flatMap(({ decided }) => decided ?? []);
    const deciding = earlier.length > 0 ? Promise.allSettled(earlier).then(look) : look();
    const pending = this.#pending.get(call.callId);
    if (pending) pending.decided = deciding;
    return deciding;
  }

  forget(callId: string): void {
    this.#pending.delete(callId);
  }

  /** A model reads a file before it edits it, and an edit that we hear of late is held against that. */
  noteRead(given: string): void {
    const path = resolve(this.cwd, given);
    const text = this.#others("", [path]).length === 0 && this.read(path);
    if (text && text.length <= mostRemembered) this.#left.set(path, text);
  }

  /** A command has ended, which may have changed any file. */
  lookAgain(): void {
    this.#left.clear();
    for (const { seen, wasHeld } of this.#pending.values())
      if (!wasHeld) for (const path of seen.keys()) seen.set(path, this.read(path));
  }

  /** What a call will do. */
  expect(callId: string): Outcome[] {
    const pending = this.#pending.get(callId);
    if (!pending) return [];
    const before: Files = (path) => this.#found(callId, pending, path, this.read(path), false);
    return [...outcomesOf(pending.edits, before).values()];
  }

  /** What a call has done. `isQuiet`: no command runs that could have changed its files too. */
  end(callId: string, { succeeded, edits, changes }: Ending, isQuiet: boolean): Outcome[] {
    const pending = this.#pending.get(callId);
    if (!pending) return [];
    if (edits) pending.edits = edits.map((edit) => this.#resolved(edit));
    const isAlone = (path: string) => isQuiet && this.#others(callId, [path]).length === 0;
    const now = new Map([...pending.seen.keys()].map((path) => [path, this.read(path)]));
    const before: Files = (path) => {
      if (!succeeded) return pending.seen.get(path);
      const found = this.#found(callId, pending, path, now.get(path), isAlone(path));
      const told = changes?.find((change) => resolve(this.cwd, change.path) === path);
      if (found !== undefined || !told || told.unknown) return found;
      return told.kind === "added" ? null : noText;
    };
    const outcomes = [...outcomesOf(pending.edits, before).values()];
    for (const outcome of outcomes) {
      const { path } = outcome;
      // This takes in loose matching, formatters and hooks, which nothing can foresee.
      const onDisk = now.get(path);
      if (succeeded && isAlone(path) && isKnown(outcome.before) && onDisk !== undefined)
        outcome.after = onDisk === outcome.before && onDisk === null ? outcome.after : onDisk;
      if (succeeded) this.#left.set(path, outcome.after);
      const [next] = this.#others(callId, [path]);
      if (next && (succeeded || pending.wasHeld))
        next.seen.set(path, succeeded ? outcome.after : outcome.before);
    }
    this.forget(callId);
    return outcomes;
  }

  /** How a call found a file. If the CLI did not wait, the file must prove that we looked in time. */
  #found(
    callId: string,
    pending: Pending,
    path: string,
    now: FileText,
    isAlone: boolean,
  ): FileText {
    const seen = pending.seen.get(path);
    if (pending.wasHeld || seen === undefined) return seen;
    const calls = [pending, ...this.#others(callId, [path])];
    const leadsToNow = (start: FileText) => {
      let text = start;
      return calls.some(({ edits, seen }) => {
        const read: Files = (each) => (each === path ? text : seen.get(each));
        text = outcomesOf(edits, read).get(path)?.after;
        return text !== undefined && text === now;
      });
    };
    const removes = this.#predict(pending).get(path)?.after === null;
    if (seen === null) return removes ? undefined : null;
    if (seen === noText) return noText;
    if (seen !== now && !mayBeHalfWritten(seen, now) && (isAlone || leadsToNow(seen))) return seen;
    // Any old text leads to what a whole write leaves, so that would prove nothing.
    const left = pending.edits.some((edit) => "after" in edit) ? undefined : this.#left.get(path);
    return typeof left === "string" && leadsToNow(left) ? left : undefined;
  }

  #predict({ edits, seen }: Pending): Map<string, Outcome> {
    return outcomesOf(edits, (path) => seen.get(path));
  }

  #follow(call: PermissionRequest, read: Files, wasHeld: boolean): void {
    const edits = this.#editsOf(call);
    if (edits.length === 0) return;
    const seen = new Map(this.#pathsOf(edits).map((path) => [path, read(path)]));
    const { decided } = this.#pending.get(call.callId) ?? {};
    // The map keeps the order in which the calls are let through.
    this.forget(call.callId);
    this.#pending.set(call.callId, { edits, seen, wasHeld, decided });
  }

  #others(callId: string, paths: string[]): Pending[] {
    return [...this.#pending]
      .filter(([id, { seen }]) => id !== callId && paths.some((path) => seen.has(path)))
      .map(([, pending]) => pending);
  }

  #editsOf({ name, input: { path }, edits, paths }: PermissionRequest): FileEdit[] {
    if (edits) return edits.map((edit) => this.#resolved(edit));
    if (name !== "write" && name !== "edit") return [];
    const unforeseen = { replacements: [], apply: () => undefined };
    const named = paths ?? (typeof path === "string" ? [path] : []);
    return named.map((each) => this.#resolved({ path: each, ...unforeseen }));
  }

  #resolved(edit: FileEdit): FileEdit {
    const [path, target] = [resolve(this.cwd, edit.path), targetOf(edit)];
    const movedTo = target && resolve(this.cwd, target);
    return { ...edit, path, ...(movedTo && { movedTo: movedTo === path ? undefined : movedTo }) };
  }

  #pathsOf(edits: FileEdit[]): string[] {
    return edits.flatMap((edit) => [edit.path, targetOf(edit) ?? []].flat());
  }
}
