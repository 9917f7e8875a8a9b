import { mkdirSync, readdirSync, utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../core/test/fake-cli.js";
import { inFolder, removeAbandoned } from "../src/worker/folders.js";

test("a dead worker's clone is removed, but not a live job's nor a stranger's folder", async () => {
  const parent = scratch();
  for (const name of ["anyagent-job-dead", "other"]) {
    mkdirSync(join(parent, name));
    utimesSync(join(parent, name), 0, 0);
  }
  await inFolder(parent, async (live) => {
    await removeAbandoned(parent);
    expect(readdirSync(parent)).toEqual([basename(live), "other"]);
  });
  expect(readdirSync(parent)).toEqual(["other"]);
});
