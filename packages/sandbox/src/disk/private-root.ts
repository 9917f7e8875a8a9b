import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { lstatOf, real } from "../paths.js";

/**
 * The sandbox's own files, which go when the CLI does. Each lies at its usual path under one folder.
 * On Linux that folder is the sandbox's `/`. On macOS the CLI's variables lead into it.
 */
export class PrivateRoot {
  constructor(readonly path: string) {}

  /** The private place of a path. */
  at = (path: string) => join(this.path, path);

  addFolder(path: string): void {
    if (this.#isDirect(path)) mkdirSync(this.at(path), { recursive: true, mode: 0o700 });
  }

  addFile(path: string, text: string, { isProgram = false } = {}): void {
    const mode = isProgram ? 0o700 : 0o600;
    if (this.#isFree(path)) writeFileSync(this.at(path), text, { mode, flag: "wx" });
  }

  addLink(path: string, text: string): void {
    if (this.#isFree(path)) symlinkSync(text, this.at(path));
  }

  /** Beneath a link, a write would land in some real folder. */
  #isDirect = (path: string) => real(this.at(path)) === this.at(path);

  #isFree(path: string): boolean {
    if (lstatOf(this.at(path)) || !this.#isDirect(path)) return false;
    this.addFolder(dirname(path));
    return true;
  }
}
