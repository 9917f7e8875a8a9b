import { join } from "node:path";
import { isLink, toText, writeFiles } from "../disk.js";
import { asRecords, records } from "../git.js";
import { configText } from "../project.js";
import type { Baseline } from "./baseline.js";
import type { Difference, FileState } from "./state.js";
import { emptyRepository, formatSettings } from "./store.js";

const converting = ["filter", "ident", "working-tree-encoding"];

/** Runs git with the user's filters as they were: an agent must not be able to add a command. */
function gitWithFilters({ project, store, attributes, filterFolder: folder }: Baseline) {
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
  baseline: Baseline,
  differences: Difference[],
): Promise<Difference[]> {
  const git = gitWithFilters(baseline);
  const paths = asRecords(differences.map(({ path }) => `./${path}`));
  // The project's folder may be gone, and its attributes with it.
  const answer = await git(["check-attr", "-z", "--stdin", ...converting], paths).catch(() => "");
  const values = records(answer).filter((_field, n) => n % 3 === 2);

  async function clean(path: string, file: FileState | undefined) {
    if (!file || isLink(file.mode)) return file;
    return baseline.store.withContents([file], async ([content]) => {
      const args = ["hash-object", "-w", `--path=${toText(path)}`, String(content?.source)];
      const oid = await git(args).catch(() => file.oid);
      return { ...file, oid: oid.trim() };
    });
  }

  const cleaned: Difference[] = [];
  for (const [n, difference] of differences.entries()) {
    const { path, before, after } = difference;
    const own = values.slice(n * converting.length, (n + 1) * converting.length);
    if (own.every((value) => value === "unspecified" || value === "unset")) {
      cleaned.push(difference);
      continue;
    }
    // An LFS pointer would name bytes that are nowhere. Its filter lets the bytes themselves pass.
    const result = own[0] === "lfs" ? after : await clean(path, after);
    cleaned.push({ ...difference, before: await clean(path, before), after: result });
  }
  return cleaned;
}
