import { chmodSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { childOf, Disk, isLink, isWithin, toText } from "../disk.js";
import { type Baseline, rescan } from "../record/baseline.js";
import type { IndexEntry } from "../record/git-index.js";
import { PathMap } from "../record/path-map.js";
import { Links } from "./links.js";
import { type CopiedRepository, copyRepository, initRepository, pinFiles } from "./repository.js";

/** A new copy's files and repositories. */
export interface Filled {
  baseline: Baseline;
  repositories: CopiedRepository[];
  /** What the index has and the project lacks: submodules and files that are not checked out. */
  absent: IndexEntry[];
  links: Links;
}

/** Fills a new folder with exactly the files of `original`, and records it without reading them. */
export async function fill(root: string, original: Baseline): Promise<Filled> {
  const { store, state } = original;
  const disk = new Disk(root);
  mkdirSync(root, { recursive: true });
  for (const folder of state.folders.keys()) mkdirSync(disk.at(folder), { recursive: true });
  if (!original.repositories.has("")) await initRepository(root);

  const left = new PathMap(state.files);
  const repositories: CopiedRepository[] = [];
  const absent: IndexEntry[] = [];
  for (const [folder, repository] of original.repositories) {
    if (!state.folders.has(folder)) continue;
    const copied = await copyRepository(repository, join(root, toText(folder)), (name, matches) => {
      const file = left.get(childOf(folder, name));
      return !!file && matches(file) && left.delete(childOf(folder, name));
    });
    repositories.push(copied);
    for (const entry of copied.unwritten) {
      const path = childOf(folder, entry.path);
      const isAbsent =
        entry.kind === "submodule"
          ? !original.repositories.has(path)
          : entry.status === "skipped" && !state.files.has(path);
      if (isAbsent) absent.push({ ...entry, path });
    }
  }
  await store.checkOut([...left], root);

  const folders = [...new Set(["", ...original.repositories.keys()])];
  const links = new Links(root, original.project.root);
  const turned = links.turnInward(state);
  for (const folder of folders) {
    const own = turned.flatMap((path) =>
      isWithin(path, folder) ? path.slice(childOf(folder, "").length) : [],
    );
    if (own.length > 0) await pinFiles(join(root, toText(folder)), new Set(own));
  }

  const liveIndexes = folders.map((folder) => {
    const top = join(root, toText(folder));
    const objectFormat = original.repositories.get(folder)?.objectFormat ?? "sha1";
    return { folder, prefix: "", top, index: join(top, ".git/index"), objectFormat };
  });
  const excludeFiles = new Map(
    liveIndexes.map(({ folder, top }) => [folder, join(top, ".git/info/exclude")]),
  );
  const project = { ...original.project, root };
  const unread: Baseline = { ...original, project, indexes: [], liveIndexes, purpose: "copy" };
  const copy = await rescan(unread, { excludeFiles });
  for (const [path, { oid, mode }] of state.files) {
    const file = copy.files.get(path);
    if (!file) throw new Error(`${toText(path)} could not be copied to ${root}.`);
    file.oid = oid;
    if (isLink(mode) || file.mode === mode) continue;
    // Git writes one of two modes.
    chmodSync(disk.at(path), mode);
    const changed = statSync(disk.at(path));
    Object.assign(file, { mode: changed.mode, ctimeMs: changed.ctimeMs, isFresh: true });
  }
  return { baseline: { ...unread, state: copy }, repositories, absent, links };
}
