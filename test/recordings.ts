import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test } from "vitest";

// Other projects' recordings of real CLIs. They are read where they lie, never copied in.
const root =
  process.env.RECORDINGS ?? fileURLToPath(new URL("../../shared/recordings", import.meta.url));

/** One test for each recording of a CLI, or one that is reported as skipped if there are none. */
export function testRecordings(id, check) {
  const folder = join(root, id);
  if (!existsSync(folder))
    return test.skip(`recordings of ${id}: set RECORDINGS to their folder`, () => {});
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".jsonl"))) {
    const output = readFileSync(join(folder, name), "utf8");
    const lines = output
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    test(`recording ${name}`, () => check({ path: join(folder, name), lines }));
  }
}
