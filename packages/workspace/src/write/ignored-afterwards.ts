import { join } from "node:path";
import type { Content } from "../content.js";
import { ancestorsOf, childOf, Disk, isLink, readIfAny, toText } from "../disk.js";
import { findRepository, ignoresCase, type Project } from "../project.js";
import { readIndex } from "../record/git-index.js";
import { IgnoreRules, readRules } from "../record/ignore-rules.js";

/**
 * Those of these paths that git will ignore once the project has got the `writes`. Either side may
 * have changed the rules, so neither side's own tell.
 */
export async function ignoredAfterwards(
  project: Project,
  writes: { path: string; to?: Content }[],
  paths: string[],
): Promise<Set<string>> {
  const disk = new Disk(project.root);
  const written = new Map(writes.map(({ path, to }) => [path, to]));
  const rules = new IgnoreRules(ignoresCase(project));
  const tracked = new Set<string>();

  async function addRepository(folder: string) {
    const cwd = join(project.root, toText(folder));
    const found = folder ? await findRepository(cwd).catch(() => undefined) : undefined;
    const repository = folder
      ? found?.prefix
        ? undefined
        : found?.repository
      : project.repository;
    rules.addRepository(folder, readIfAny(project.globalIgnores), readIfAny(repository?.exclude));
    for (const { path } of repository ? await readIndex(cwd) : [])
      tracked.add(childOf(folder, path));
  }

  for (const folder of new Set(paths.flatMap((path) => ["", ...ancestorsOf(path)]))) {
    if (folder === "" || disk.stat(`${folder}/.git`)) await addRepository(folder);
    const file = childOf(folder, ".gitignore");
    const content = written.get(file);
    if (!written.has(file)) rules.addFolder(folder, readRules(disk, folder));
    else if (content && !isLink(content.mode))
      rules.addFolder(folder, content.bytes().toString("latin1"));
  }
  const isIgnored = (path: string) =>
    rules.ignores(path, false) || ancestorsOf(path).some((folder) => rules.ignores(folder, true));
  return new Set(paths.filter((path) => !tracked.has(path) && isIgnored(path)));
}
