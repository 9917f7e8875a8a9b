import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import { toText } from "./disk.js";
import { git, records } from "./git.js";

interface Repository {
  index: string;
  objects: string;
  localIgnores: string;
  objectFormat: string;
}

/** Where a folder stands, and the settings that decide how git sees its files. */
export interface Project {
  /** The repository's top folder, or with no repository the folder itself. */
  root: string;
  /** The folder's path from `root`: empty, or ending in "/". */
  prefix: string;
  repository?: Repository;
  globalIgnores: string;
  config: Map<string, string>;
}

async function readConfig(cwd: string): Promise<Map<string, string>> {
  const names = "^core\\.(excludesfile|ignorecase|precomposeunicode|filemode)$";
  const output = await git(["config", "-z", "--get-regexp", names], { cwd, accept: () => true });
  return new Map(records(toText(output)).map((record) => record.split("\n") as [string, string]));
}

async function findRepository(cwd: string) {
  const paths = ["index", "objects", "info/exclude"].flatMap((name) => ["--git-path", name]);
  const questions = ["--show-prefix", "--show-toplevel", "--show-object-format", ...paths];
  const output = await git(["rev-parse", ...questions], { cwd }).catch((error: AnyAgentError) => {
    if (/not a git repository \(or any/.test(error.stderr ?? "")) return undefined;
    throw error;
  });
  if (output === undefined) return undefined;
  const [prefix = "", ...rest] = output.split("\n");
  if (rest.length !== 6)
    throw new AnyAgentError("InvalidOptions", `The path ${cwd} holds a line break.`);
  // In a folder that its repository ignores, every file would be outside the snapshot.
  const ignoredBy = ["check-ignore", "--no-index", "--", `./${toText(prefix).slice(0, -1)}`];
  const [top = "", objectFormat = "", ...files] = rest.map(toText);
  const isIgnored =
    prefix !== "" && (await git(ignoredBy, { cwd: top, accept: (code) => code === 1 }));
  if (isIgnored && (await git(["ls-files"], { cwd })) === "") return undefined;
  const [index = "", objects = "", localIgnores = ""] = files.map((path) =>
    resolve(realpathSync(cwd), path),
  );
  return { root: resolve(top), prefix, repository: { index, objects, localIgnores, objectFormat } };
}

export async function findProject(cwd: string): Promise<Project> {
  const [config, found] = await Promise.all([readConfig(cwd), findRepository(cwd)]);
  const place = found ?? { root: realpathSync(cwd), prefix: "" };
  const usual = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", "ignore");
  const named = config.get("core.excludesfile")?.replace(/^~(?=\/)/, homedir);
  config.delete("core.excludesfile");
  return { ...place, config, globalIgnores: resolve(place.root, named ?? usual) };
}
