// A CLI's folder of history also holds what instructs its next run, and may hold another project's
// sessions. So the sandbox has a folder of its own, and only transcripts pass between the two.
import {
  appendFileSync,
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseJson } from "@anyagent/core/adapter";
import type { SandboxRequest } from "@anyagent/core/internal";
import { entriesOf, lstatOf, real } from "./paths.js";

/** A folder of transcripts, and the sandbox's own. */
export interface Transcripts {
  folder: string;
  copy: string;
  /** The copy of each file that has passed, as it then was, by its path in the folder. */
  passed: Record<string, { size: number; ctimeMs: number }>;
}

const isTranscript = (name: string) => /[\da-f]{8}.*\.jsonl$/i.test(name);

function filesBelow(root: string, folder: string): string[] {
  if (!lstatOf(join(root, folder))?.isDirectory()) return [];
  return entriesOf(join(root, folder)).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isFile() && !path.endsWith(".md") ? path : filesBelow(root, path);
  });
}

/** A session's file, and those of its subagents and long results, which lie in a folder of its name. */
const filesOf = (root: string, name: string) => [
  name,
  ...filesBelow(root, basename(name, ".jsonl")),
];

const transcriptsIn = (folder: string) =>
  entriesOf(folder).flatMap((entry) =>
    entry.isFile() && isTranscript(entry.name) ? entry.name : [],
  );

/** The agent may have put a link or a pipe in the file's place. */
function bytesAt(path: string): Buffer | undefined {
  if (real(path) !== path || !lstatOf(path)?.isFile()) return undefined;
  const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    return readFileSync(file);
  } finally {
    closeSync(file);
  }
}

function write(path: string, bytes: Buffer): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, bytes, { mode: 0o600 });
  renameSync(draft, path);
}

function isOf(cwd: string, transcript: Buffer | undefined): boolean {
  const start = transcript?.indexOf('"cwd":') ?? -1;
  if (start < 0) return false;
  const [, json] =
    /^"cwd": ?("(?:[^"\\]|\\.)*")/.exec(transcript?.toString("utf8", start, start + 8192) ?? "") ??
    [];
  return real(String(parseJson(json))) === real(cwd);
}

/** Gives the sandbox the session that it resumes. A CLI's own flags may name one, or ask for the latest. */
export function carryIn(
  folder: string,
  copy: string,
  { cwd, resume, extraArgs = [] }: SandboxRequest,
): Transcripts {
  mkdirSync(copy, { recursive: true, mode: 0o700 });
  const ids = [
    ...(resume ? [resume] : []),
    ...extraArgs.flatMap((arg) => /[\da-f-]{8,}/i.exec(arg) ?? []),
  ];
  const names = ids.length + extraArgs.length > 0 ? transcriptsIn(folder) : [];
  const isOwn = (name: string) => isOf(cwd, bytesAt(join(folder, name)));
  const wanted = names.filter((name) => ids.some((id) => name.includes(id)) && isOwn(name));
  if (extraArgs.length > 0 && wanted.length === 0) {
    const changedAt = (name: string) => lstatOf(join(folder, name))?.mtimeMs ?? 0;
    const latest = names.map((name) => ({ name, at: changedAt(name) })).sort((a, b) => b.at - a.at);
    wanted.push(...[latest.find(({ name }) => isOwn(name))].flatMap((each) => each?.name ?? []));
  }
  const passed: Transcripts["passed"] = {};
  for (const path of wanted.flatMap((name) => filesOf(folder, name))) {
    const bytes = bytesAt(join(folder, path));
    if (!bytes) continue;
    write(join(copy, path), bytes);
    passed[path] = { size: bytes.length, ctimeMs: lstatOf(join(copy, path))?.ctimeMs ?? 0 };
  }
  return { folder, copy, passed };
}

/** Brings out what the CLI has saved since, and notes that in `passed`. */
export function carryOut({ folder, copy, passed }: Transcripts): void {
  for (const name of transcriptsIn(copy)) {
    // A session that never went in is somebody else's.
    if (!passed[name] && lstatOf(join(folder, name))) continue;
    for (const path of filesOf(copy, name)) {
      const was = passed[path];
      const { size, ctimeMs = 0 } = lstatOf(join(copy, path)) ?? {};
      const bytes =
        was?.ctimeMs === ctimeMs && was.size === size ? undefined : bytesAt(join(copy, path));
      if (!bytes) continue;
      const outside = was && bytesAt(join(folder, path));
      // If its size has changed, the user has gone on with it meanwhile, and their lines stay.
      const isAdded =
        outside && (outside.length !== was.size || outside.equals(bytes.subarray(0, was.size)));
      if (isAdded) appendFileSync(join(folder, path), bytes.subarray(was.size));
      else write(join(folder, path), bytes);
      passed[path] = { size: bytes.length, ctimeMs };
    }
  }
}
