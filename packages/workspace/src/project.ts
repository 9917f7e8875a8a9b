import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import { expandHome } from "@anyagent/core/adapter";
import { toText } from "./disk.js";
import { git, lines, orNone, records } from "./git.js";

const gitFiles = {
  index: "index",
  objects: "objects",
  hooks: "hooks",
  shallow: "shallow",
  exclude: "info/exclude",
  attributes: "info/attributes",
  sparseCheckout: "info/sparse-checkout",
};

/** A git repository, and where its own files are. */
export interface Repository extends Record<keyof typeof gitFiles, string> {
  top: string;
  objectFormat: string;
}

/** One line of git's settings. The name and value are byte strings. */
export interface Setting {
  scope: string;
  name: string;
  value: string;
}

/** Where a folder stands, and the settings that decide how git sees its files. */
export interface Project {
  /** The folder as the caller named it, made absolute. */
  cwd: string;
  /** The repository's top folder, or with no repository the folder itself. */
  root: string;
  /** The folder's path from `root`: empty, or ending in "/". */
  prefix: string;
  /** What `git apply` expects before each path, in a folder that its repository ignores. */
  patchPrefix: string;
  repository?: Repository;
  settings: Setting[];
  globalIgnores: string;
}

export async function readSettings(cwd: string): Promise<Setting[]> {
  const fields = records(await git(["config", "-z", "--list", "--show-scope"], { cwd }));
  return fields.flatMap((field, n) => {
    if (n % 2 === 0) return [];
    const [name = "", ...value] = field.split("\n");
    return { scope: fields[n - 1] ?? "", name, value: value.length ? value.join("\n") : "true" };
  });
}

export const settingOf = (settings: Setting[], name: string) =>
  settings.filter((setting) => setting.name === name).at(-1)?.value;

export const ignoresCase = ({ settings }: Project) =>
  /^(true|yes|on|1)$/i.test(settingOf(settings, "core.ignorecase") ?? "");

/** Settings in the form of git's `config` file. */
export function configText(settings: Omit<Setting, "scope">[]): string {
  const quoted = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  const entries = settings.map(({ name, value }) => {
    const [section, ...middle] = name.split(".");
    const key = middle.pop();
    const subsection = middle.length > 0 ? ` ${quoted(middle.join("."))}` : "";
    return `[${section}${subsection}]\n\t${key} = ${quoted(value)}\n`;
  });
  return entries.join("");
}

/** The repository that holds a folder, and the folder's path in it. */
export async function findRepository(cwd: string) {
  // Asked for "hooks", git would answer with `core.hooksPath`.
  const paths = Object.values(gitFiles).flatMap((name) =>
    name === "hooks" ? ["--git-common-dir"] : ["--git-path", name],
  );
  const questions = ["--show-prefix", "--show-toplevel", "--show-object-format", ...paths];
  const output = await git(["rev-parse", ...questions], { cwd }).catch((error: AnyAgentError) => {
    if (/not a git repository/.test(error.stderr ?? "")) return undefined;
    throw error;
  });
  if (output === undefined) return undefined;
  const [prefix = "", top = "", objectFormat = "", ...answers] = lines(output);
  const names = Object.keys(gitFiles);
  if (answers.length !== names.length)
    throw new AnyAgentError("InvalidOptions", `The path ${cwd} holds a line break.`);
  const real = realpathSync(cwd);
  const places = names.map((name, n) => [
    name,
    resolve(real, toText(answers[n] ?? ""), name === "hooks" ? name : ""),
  ]);
  const repository = { ...Object.fromEntries(places), top: resolve(toText(top)), objectFormat };
  return { prefix, repository: repository as Repository };
}

/** Whether the repository would leave out every file of this folder. */
async function ignoresAllOf({ top }: Repository, prefix: string): Promise<boolean> {
  if (prefix === "") return false;
  const args = ["check-ignore", "--no-index", "--", `./${toText(prefix).slice(0, -1)}`];
  if ((await git(args, { cwd: top, accept: orNone })) === "") return false;
  return (await git(["ls-files"], { cwd: join(top, toText(prefix)) })) === "";
}

export async function findProject(cwd: string): Promise<Project> {
  const [settings, found] = await Promise.all([
    // Beside a `.git` that leads nowhere, git will not even list its settings.
    readSettings(cwd).catch(() => []),
    findRepository(cwd),
  ]);
  const place =
    found && !(await ignoresAllOf(found.repository, found.prefix))
      ? { ...found, root: found.repository.top, patchPrefix: "" }
      : { root: realpathSync(cwd), prefix: "", patchPrefix: found?.prefix ?? "" };
  const usual = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", "ignore");
  const named = settingOf(settings, "core.excludesfile");
  const ignores = named === undefined ? usual : expandHome(toText(named), homedir());
  return { ...place, cwd: resolve(cwd), settings, globalIgnores: resolve(place.root, ignores) };
}
