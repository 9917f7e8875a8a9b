import { join } from "node:path";
import { isLink, toText, writeFiles } from "../disk.js";
import { asRecords, records } from "../git.js";
import { configText } from "../project.js";
import type { Baseline } from "./baseline.js";
import type { Difference, FileState } from "./state.js";
import { emptyRepository, formatSettings } from "./store.js";

export type Filtering = Pick<Baseline, "project" | "store" | "attributes" | "filterFolder">;

const converting = ["filter", "ident", "working-tree-encoding"];

/** The paths whose bytes git converts by more than line endings, each with its `filter` attribute. */
export async function conversionsOf(
  git: (args: string[], input: string) => Promise<string>,
  paths: string[],
): Promise<Map<string, string>> {
  const input = asRecords(paths.map((path) => `./${path}`));
  const answer = await git(["check-attr", "-z", "--stdin", ...converting], input);
  const values = records(answer).filter((_field, n) => n % 3 === 2);
  return new Map(
    paths.flatMap((path, n) => {
      const own = values.slice(n * converting.length, (n + 1) * converting.length);
      return own.every((value) => /^un(specified|set)$/.test(value)) ? [] : [[path, own[0] ?? ""]];
    }),
  );
}

/** Runs git with the user's filters as they were: an agent must not be able to add a command. */
function gitWithFilters({ project, store, attributes, filterFolder: folder }: Filtering) {
  const settings = project.settings.filter(({ name }) =>
    /^(filter\..*\.(clean|process)|core\.(autocrlf|eol|attributesfile))$/.test(name),
  );
  const config = configText([...formatSettings(store.objectFormat), ...settings]);
  writeFiles(folder, { ...emptyRepository, config, "info/attributes": attributes });
  const env = { GIT_DIR: folder, GIT_OBJECT_DIRECTORY: join(store.folder, "objects") };
  return (args: string[], input?: string) => store.git(args, { input, env, cwd: project.root });
}

/** `git apply` passes a file through its clean filter first, so a patch must be of that form. */
export async function throughFilters(
  baseline: Filtering,
  differences: Difference[],
): Promise<Difference[]> {
  const git = gitWithFilters(baseline);
  const paths = differences.map(({ path }) => path);
  // The project's folder may be gone, and its attributes with it.
  const conversions = await conversionsOf(git, paths).catch(() => undefined);

  async function clean(path: string, file: FileState | undefined) {
    if (!file || isLink(file.mode)) return file;
    return baseline.store.withContents([file], async ([content]) => {
      const args = ["hash-object", "-w", `--path=${toText(path)}`, String(content?.source)];
      const oid = await git(args).catch(() => file.oid);
      return { ...file, oid: oid.trim() };
    });
  }

  const cleaned: Difference[] = [];
  for (const difference of differences) {
    const { path, before, after } = difference;
    const filter = conversions?.get(path);
    if (filter === undefined) {
      cleaned.push(difference);
      continue;
    }
    // An LFS pointer would name bytes that are nowhere. Its filter lets the bytes themselves pass.
    const result = filter === "lfs" ? after : await clean(path, after);
    cleaned.push({ ...difference, before: await clean(path, before), after: result });
  }
  return cleaned;
}
