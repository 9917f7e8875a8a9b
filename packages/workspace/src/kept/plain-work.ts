import { existsSync } from "node:fs";
import { AnyAgentError } from "@anyagent/core";
import type { KeptFolder } from "@anyagent/core/internal";
import { type Content, fileOn, isLarge } from "../content.js";
import { Disk } from "../disk.js";
import { findProject, type Project } from "../project.js";
import { type Change, listChanges, nameIn } from "../record/changes.js";
import type { Difference, FileState } from "../record/state.js";
import type { Store } from "../record/store.js";
import { ignoredAfterwards } from "../write/ignored-afterwards.js";
import type { Edit } from "../write/merge.js";
import { reading } from "./format.js";
import { beforePart, filesPart, patchPart } from "./parts.js";
import { editsOfPatch, readPatch } from "./patch.js";
import { hasEdits, loadEdits } from "./stored-edits.js";

/** An item that is files or a patch, with no copy or snapshot to open. */
export interface PlainWork {
  project: Project;
  changes(store: Store): Promise<Change[]>;
  edits(store: Store): Promise<Edit[]>;
}

function filesIn(folder: string): [path: string, content: Content][] {
  const disk = new Disk(folder);
  return (existsSync(folder) ? disk.leaves("").sort() : []).flatMap((path) => {
    const content = fileOn(disk, path);
    return content ? [[path, content]] : [];
  });
}

/** Puts the edits' bytes in a store, which can then count their lines or make their diff. */
export function differencesOf(store: Store, edits: Edit[]): Difference[] {
  const stored = (content?: Content) => {
    if (!content) return undefined;
    const oid = isLarge(content) ? "" : store.write("blob", content.bytes());
    return { oid, mode: content.mode, size: content.size } as FileState;
  };
  return edits.map(({ path, from, to, ignored = false }) => ({
    ...{ path, ignored },
    before: stored(from),
    after: stored(to),
  }));
}

const ofEdits = (project: Project, edits: Edit[]): PlainWork => ({
  project,
  edits: async () => edits,
  changes: (store) => listChanges(store, differencesOf(store, edits), project.prefix),
});

/** Kept work must still be shown when its project has gone. */
const projectAt = async (cwd: string): Promise<Project> =>
  existsSync(cwd)
    ? findProject(cwd)
    : { cwd, root: cwd, prefix: "", patchPrefix: "", settings: [], globalIgnores: "" };

/** A backup's files take the place of whatever the project has now. */
async function ofBackup(kept: KeptFolder): Promise<PlainWork> {
  const root = kept.work.project;
  const found = await projectAt(root);
  const project = found.prefix ? { ...found, root, prefix: "", repository: undefined } : found;
  const files = [beforePart, filesPart].flatMap((part) => filesIn(kept.at(part)));
  const ignored = await ignoredAfterwards(
    project,
    [],
    files.map(([path]) => path),
  );
  const disk = new Disk(root);
  const edits = files.flatMap(([path, to]) => {
    const from = fileOn(disk, path, project.repository?.objectFormat);
    const isSame =
      from?.mode === to.mode && !isLarge(from) && !isLarge(to) && from.bytes().equals(to.bytes());
    return isSame ? [] : { path, from, to, ignored: ignored.has(path) };
  });
  return ofEdits(project, edits);
}

async function ofPatch(kept: KeptFolder): Promise<PlainWork> {
  const project = await projectAt(kept.work.project);
  const patch = kept.at(patchPart);
  async function read(store: Store) {
    const changes = await reading(kept, () => readPatch(patch, project, store));
    const inPatch = new Set(changes.map(({ path }) => path));
    // A patch lacks the ignored files.
    const others = filesIn(kept.at(filesPart)).filter(([path]) => !inPatch.has(path));
    const edits = others.map(([path, to]) => ({ path, to, ignored: true }));
    return { changes, paths: [...inPatch], edits };
  }
  return {
    project,
    async changes(store) {
      const { changes, edits } = await read(store);
      const named = changes.map((each) => ({ ...each, path: nameIn(project.prefix, each.path) }));
      return [...named, ...(await ofEdits(project, edits).changes(store))];
    },
    async edits(store) {
      const { paths, edits } = await read(store);
      return [...(await editsOfPatch(patch, paths, project, store)), ...edits];
    },
  };
}

export async function readPlainWork(kept: KeptFolder): Promise<PlainWork> {
  if (kept.work.kind === "backup") return ofBackup(kept);
  if (kept.work.kind !== "work") {
    const message = `"${kept.work.id}" was kept by a newer AnyAgent. Upgrade AnyAgent to open it.`;
    throw new AnyAgentError("InvalidOptions", message);
  }
  if (!hasEdits(kept)) return ofPatch(kept);
  const { project, edits } = await reading(kept, () => loadEdits(kept));
  return ofEdits(project, edits);
}
