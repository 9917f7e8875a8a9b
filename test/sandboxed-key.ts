import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import "@anyagent/sandbox";
import { expect } from "vitest";
import { testBed } from "./real-cli.js";

const key = "planted-key-in-a-file";

/** Writes a file in a bed's home. `change` gets the text that it has now. */
export function rewrite({ model }, name, change) {
  const path = join(model.home, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof change === "string" ? change : change(readFileSync(path, "utf8")));
}

/** Has `setUp` lead the CLI to the key in `~/.secrets/key`. The model must get it, and no command. */
export async function expectKeyFromFile(wiring, setUp) {
  const search = `grep -Rahs 'plante[d]-key' "$HOME" /proc/[0-9]*/environ > seen; true`;
  const bed = await testBed(wiring, [{ shell: search }, { say: "Fine." }]);
  rewrite(bed, ".secrets/key", `${key}\n`);
  const { text } = await bed.agent.run("Look around.", { sandbox: true, ...setUp(bed) });
  expect([text, bed.read("seen")]).toEqual(["Fine.", ""]);
  expect(bed.model.requests[0].headers.authorization).toBe(`Bearer ${key}`);
}
