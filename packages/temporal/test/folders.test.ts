import { mkdirSync, readdirSync, utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { KeptFolder } from "@anyagent/core/internal";
import { listKept } from "@anyagent/workspace";
import { expect, test } from "vitest";
import { scratch } from "../../core/test/fake-cli.js";
import { isolateMachine } from "../../workspace/test/repository.js";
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

test("a clone's backups go with it, also after its worker died, and no other does", async () => {
  isolateMachine();
  const parent = scratch();
  const backUp = (project) => new KeptFolder({ kind: "backup", project }).release();
  const dead = join(parent, "anyagent-job-dead");
  mkdirSync(dead);
  utimesSync(dead, 0, 0);
  const [, mine] = [backUp(dead), backUp(parent)];
  await inFolder(parent, async (clone) => backUp(clone));
  await removeAbandoned(parent);
  expect(await listKept()).toMatchObject([{ id: mine.id }]);
});
