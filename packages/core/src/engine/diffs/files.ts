import { limits } from "../../protocol/limits.js";
import { isUtf8, readFileSync, statSync } from "../../system/node-modules.js";
import type { Confinement } from "../process/confinement.js";

/** A file that exists, but is binary, too large or unreadable. */
export const noText = false;

/** A file's text, `null` for no file, or `undefined` if not even that is known. */
export type FileText = string | null | typeof noText | undefined;

/** Reads a file that a turn works on, as it is now. */
export type Files = (path: string) => FileText;

export const filesOnDisk =
  (confinement?: Confinement): Files =>
  (path) => {
    if (confinement?.canRead(path) === false) return undefined;
    let exists = false;
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return null;
      exists = true;
      const bytes = stats.isFile() && stats.size <= limits.diffBytes && readFileSync(path);
      return bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : noText;
    } catch {
      return exists ? noText : undefined;
    }
  };

/** For a turn that is long past, or that may touch no file. */
export const noFiles: Files = () => undefined;
