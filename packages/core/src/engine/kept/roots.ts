import { isAbsolute, join } from "node:path";
import {
  homedir,
  lstatSync,
  mkdirSync,
  randomId,
  readdirSync,
  realpathSync,
  tmpdir,
} from "../../system/node-modules.js";

function stateFolder(): string {
  const { XDG_STATE_HOME = "", LOCALAPPDATA } = process.env;
  if (isAbsolute(XDG_STATE_HOME)) return XDG_STATE_HOME;
  return (process.platform === "win32" && LOCALAPPDATA) || join(homedir(), ".local", "state");
}

/** Not the temporary folder, which a restart may empty, unless the home cannot be written. */
export function keptRoots(): string[] {
  const spare = join(tmpdir(), `anyagent-kept-${process.getuid?.() ?? "user"}`);
  const usual = join(stateFolder(), "anyagent", "kept");
  return [usual, spare].map((root) => (isOurs(root) ? realpathSync(root) : root));
}

/** In a shared temporary folder, another user could have made it first. */
function isOurs(root: string): boolean {
  try {
    const { uid } = lstatSync(root);
    return uid === (process.getuid?.() ?? uid);
  } catch {
    return false;
  }
}

/** Makes an empty folder in the first root that can take it. */
export function makeKeptFolder(family = "", roots = keptRoots()): string {
  const [root = "", ...spares] = roots;
  try {
    mkdirSync(root, { recursive: true, mode: 0o700 });
    if (!isOurs(root)) throw new Error(`${root} belongs to another user.`);
    const folder = join(realpathSync(root), family + randomId().slice(0, 8));
    mkdirSync(folder, { mode: 0o700 });
    return folder;
  } catch (error) {
    if (spares.length === 0) throw error;
    return makeKeptFolder(family, spares);
  }
}

/** Ends the name of a folder that is being removed. */
export const clearedSuffix = ".cleared";

const everything = () =>
  keptRoots()
    .filter(isOurs)
    .flatMap((root) => readdirSync(root).map((name) => join(root, name)));

export const allKeptFolders = () => everything().filter((path) => !path.endsWith(clearedSuffix));

/** What is left where a removal was killed. */
export const halfClearedFolders = () => everything().filter((path) => path.endsWith(clearedSuffix));
