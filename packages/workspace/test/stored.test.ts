// Each file in `stored` is kept work as a release wrote it, without the copies' `.git`. Never change one.
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { applyKept, clearKept, listKept, openCopy, openSnapshot, showKept } from "../src/index.js";
import { isolateMachine, kinds, sh, write } from "./repository.js";

function unpack(name) {
  const { base } = isolateMachine();
  const root = join(process.env.HOME, ".local/state/anyagent/kept");
  const stored = new URL(`stored/${name}.json`, import.meta.url);
  const { items, files } = JSON.parse(readFileSync(stored, "utf8"));
  for (const [path, file] of Object.entries<string>(files)) {
    const [, mode, encoding, text] = /^(\d+) (\w+) (.*)$/s.exec(file);
    write(root, { [path]: Buffer.from(text.replaceAll("(base)", base), encoding) });
    chmodSync(join(root, path), mode);
  }
  const cwd = join(base, "project/pkg");
  write(cwd, { "../.gitignore": ".env\n", a: "1\n2\n3\n4\n5\n", b: "b\n" });
  sh(dirname(cwd), "git init -q; git add -A; git commit -qm first");
  return { items, cwd, root };
}

describe.each(["kept-without-records", "kept-1"])("%s", (name) => {
  test("is listed and cleared", async () => {
    const { items, root } = unpack(name);
    const ids = (await listKept()).map(({ id }) => id);
    expect(ids.toSorted()).toEqual(Object.values(items).sort());
    await clearKept(ids);
    expect(readdirSync(root)).toEqual([]);
  });

  test.each(["whole", "compact", "entry"])("%s is shown and applied", async (item) => {
    const { items, cwd } = unpack(name);
    const { changes, diff } = await showKept(items[item]);
    expect(kinds(changes.filter(({ ignored }) => !ignored))).toEqual([
      "modified a",
      "deleted b",
      "added bin",
    ]);
    expect(diff).toContain("+agent");
    sh(cwd, "sed -i s/5/user/ a");
    await expect(applyKept(items[item])).rejects.toMatchObject({
      reason: "conflict",
      raw: { conflicts: ["pkg/a"] },
    });
    sh(cwd, "git checkout a; sed -i s/1/user/ a");
    const { remainsAt } = await applyKept(items[item]);
    expect(sh(cwd, "ls; cat a; test -x bin")).toBe("a\nbin\nuser\n2\n3\n4\nagent\n");
    // With no record, a whole copy's ignored file is not known to be the agent's, so the copy stays.
    const withEnv = remainsAt ? join(remainsAt, "copy/project/pkg") : cwd;
    expect(sh(withEnv, "cat .env")).toBe("KEY=agent\n");
  });
});

test("with no record, a backup is put back, and a bare copy is named and left alone", async () => {
  const { items, cwd, root } = unpack("kept-without-records");
  await applyKept(items.backup);
  expect(sh(cwd, "cat a")).toBe("saved\n");
  expect(await showKept(items.killed)).toMatchObject({ changes: [], parts: ["copy"] });
  await expect(applyKept(items.killed)).rejects.toThrow(join(root, items.killed));
  await expect(openCopy(items.killed)).rejects.toThrow("older AnyAgent");
});

test("format 1 opens as a snapshot, and as a copy that was applied in part and updated", async () => {
  const { items, cwd } = unpack("kept-1");
  await using before = await openSnapshot(items.snapshot);
  sh(cwd, "sed -i s/5/user/ a; echo agent > new");
  expect(kinds(await before.changes())).toEqual(["modified a", "added new"]);
  const copy = await openCopy(items.updated);
  await expect(copy.apply()).rejects.toThrow("an update left conflicts");
  sh(copy.path, "echo both > a");
  expect(kinds(await copy.changes())).toEqual(["modified a"]);
  await copy.apply();
  await copy.close();
  expect(sh(cwd, "cat a b new")).toBe("both\nb\nagent\n");
  await (await before.restore()).close();
  expect(sh(cwd, "git status -s")).toBe("");
});
