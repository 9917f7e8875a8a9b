import { createRequire } from "node:module";

// Importing these two as ES modules loads all that they can do, a fifth of core's own import time.
const load = createRequire(process.execPath);

export function randomId(): string {
  return (load("node:crypto") as typeof import("node:crypto")).randomUUID();
}

export function sha256(text: string): string {
  const { createHash } = load("node:crypto") as typeof import("node:crypto");
  return createHash("sha256").update(text).digest("hex");
}

/** The text without a terminal's colour and cursor codes. */
export function withoutTerminalCodes(text: string): string {
  return (load("node:util") as typeof import("node:util")).stripVTControlCharacters(text);
}
