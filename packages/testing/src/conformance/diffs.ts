import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type {
  AgentEvent,
  CodingAgent,
  FileChange,
  FileDiff,
  RunOptions,
  ToolCall,
} from "@anyagent/core";
import { orUndefined } from "@anyagent/core/protocol";
import { scratchFolder } from "../files.js";
import type { TestBed } from "../test-bed.js";
import { eventsOf } from "./case.js";

/** A file's bytes, one to a character, or `null` for no file. */
type Bytes = string | null;

/** One run, with the files of its folder on either side of it. */
interface Watched {
  cwd: string;
  before: Map<string, string>;
  after: Map<string, string>;
  events: AgentEvent[];
  asked: ToolCall[];
}

function filesIn(folder: string, files = new Map<string, string>()): Map<string, string> {
  // Cases also run in folders that are missing, and beside files that come and go.
  for (const entry of orUndefined(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== ".git") filesIn(path, files);
    const bytes = entry.isFile() ? orUndefined(() => readFileSync(path, "latin1")) : undefined;
    if (bytes !== undefined) files.set(path, bytes);
  }
  return files;
}

/** What git makes of a file with this diff. */
function applied({ path, diff }: FileDiff, before: Bytes, cwd: string): Bytes {
  const folder = scratchFolder();
  const file = join(folder, relative(cwd, path));
  try {
    mkdirSync(dirname(file), { recursive: true });
    if (before !== null) writeFileSync(file, before, "latin1");
    const args = ["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"];
    const env = { ...process.env, GIT_CEILING_DIRECTORIES: dirname(folder) };
    execFileSync("git", args, { cwd: folder, env, input: diff, stdio: "pipe" });
    return existsSync(file) ? readFileSync(file, "latin1") : null;
  } catch (error) {
    assert.fail(`${JSON.stringify(diff)} does not fit ${JSON.stringify(before)}. ${error}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Follows one file through its changes, each of which must say whether the file was there. */
function assertKinds(changes: FileChange[], before: Bytes, after: Bytes): void {
  let exists = before !== null;
  for (const { path, kind, unknown } of changes) {
    const mayBeEither = kind === "modified" && unknown === "before";
    assert.ok(mayBeEither || exists === (kind !== "added"), `${path} was not ${kind}.`);
    exists = kind !== "deleted";
  }
  if (changes[0]) assert.equal(after !== null, exists, `${changes[0].path} has the wrong kind.`);
}

function assertTrue({ cwd, before, after, events, asked }: Watched, hasDiffs: boolean): void {
  const calls = eventsOf(events, "tool-call");
  for (const { callId, changes = [] } of asked) {
    const told = calls
      .filter((call) => call.callId === callId)
      .flatMap((call) => call.changes ?? []);
    for (const change of changes)
      assert.ok(
        told.some(({ diff, unknown }) => unknown || diff === change.diff),
        `Only the approval had ${change.diff}`,
      );
  }
  const failed = eventsOf(events, "tool-result").filter(({ isError }) => isError);
  const done = calls.filter(({ callId }) => !failed.some((result) => result.callId === callId));
  const isEdit = ({ name }: ToolCall) => name === "write" || name === "edit";
  const edits = done.filter(isEdit);
  const diffs = edits.flatMap(({ changes = [] }) => changes);
  const reported = eventsOf(events, "file-change");
  const named = edits.flatMap(({ input }) => (input.path ? resolve(cwd, input.path) : []));
  const commands = calls.filter(({ name }) => name === "bash").map(({ input }) => input.command);

  for (const path of new Set([...named, ...[...diffs, ...reported].map(({ path }) => path)])) {
    // What a command does to a file is in no diff.
    if (commands.some((command) => command?.includes(basename(path)))) continue;
    if (!before.has(path) && !after.has(path)) continue;
    const [was, is] = [before.get(path) ?? null, after.get(path) ?? null];
    assertKinds(
      reported.filter((change) => change.path === path),
      was,
      is,
    );
    const own = diffs.filter((change) => change.path === path);
    assertKinds(own, was, is);
    for (const { diff, unknown } of own)
      if (unknown)
        assert.doesNotMatch(diff, /^@@/m, "A change that is not known passes as a diff.");
    if (!hasDiffs || own.some(({ unknown }) => unknown)) continue;
    const result = own.reduce((bytes, change) => applied(change, bytes, cwd), was);
    assert.equal(
      result,
      is,
      `The diffs of ${path} give ${JSON.stringify(result)}, not ${JSON.stringify(is)}.`,
    );
  }
}

/** Notes the files around each run that a case makes on the bed, to hold its changes against them. */
export function watchDiffs(
  bed: TestBed,
  hasDiffs: boolean,
): { bed: TestBed; assertAllAreTrue(): void } {
  const runs: Watched[] = [];

  function watched({ run }: Pick<CodingAgent, "run">, defaultCwd = bed.cwd) {
    return ((prompt: string, options?: RunOptions) => {
      const cwd = options?.cwd ?? defaultCwd;
      const [before, asked] = [filesIn(cwd), [] as ToolCall[]];
      const ask = options?.onPermission;
      const onPermission: typeof ask =
        ask &&
        ((call, request) => {
          asked.push(call);
          return ask(call, request);
        });
      const running = run(
        prompt,
        typeof ask === "function" ? { ...options, onPermission } : options,
      );
      running.then(
        ({ events }) => runs.push({ cwd, before, after: filesIn(cwd), events, asked }),
        () => {},
      );
      return running;
    }) as CodingAgent["run"];
  }

  const session: TestBed["session"] = (options) => {
    const opened = bed.session(options);
    return Object.assign(opened, { run: watched({ run: opened.run.bind(opened) }, options?.cwd) });
  };

  return {
    bed: { ...bed, agent: { ...bed.agent, run: watched(bed.agent) }, session },
    assertAllAreTrue() {
      for (const run of runs) assertTrue(run, hasDiffs);
    },
  };
}
