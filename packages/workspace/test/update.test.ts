import { join } from "node:path";
import { processAdapter } from "@anyagent/adapter-process";
import { expect, test } from "vitest";
import { applyKept, compete, isolate, listKept, openCopy } from "../src/index.js";
import { kinds, repository, sh, state } from "./repository.js";

const ten = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n";
const quiet = { onKept() {} };

/** A copy in which the agent and the user have each run a script. */
async function diverged(files, agents, users, options) {
  const { cwd } = repository(files);
  const copy = await isolate(cwd, { ...quiet, ...options });
  sh(copy.path, agents);
  sh(cwd, users);
  return { cwd, copy };
}

test("an update brings the project's changes, and the diff still shows only the agent's", async () => {
  const { cwd, copy } = await diverged(
    { ".gitignore": ".env\n*.gen\n", a: ten, "old/gone": "g\n", run: "r\n", cache: "c\n" },
    "sed -i s/9/agent/ a; echo agent >> run",
    `sed -i s/2/user/ a; rm -r old; chmod +x run; echo KEY > .env; ln -s "$PWD/a" link
    echo g > x.gen; git add -f x.gen; git rm -q --cached cache; echo cache >> .gitignore`,
  );
  const project = state(cwd);
  expect([await copy.update(), await copy.update()]).toEqual(Array(2).fill({ conflicts: [] }));
  expect(state(cwd)).toEqual(project);
  expect(sh(copy.path, "ls -A; readlink link").split("\n")).toEqual([
    ...[".git", ".gitignore", "a", "cache", "link", "run", "x.gen", join(copy.path, "a"), ""],
  ]);
  await copy.close();
  await using again = await openCopy(copy.id);
  expect((await again.diff()).match(/^([-+]\w+|.*mode.*)$/gm)).toEqual(["-9", "+agent", "+agent"]);
  await again.apply();
  expect(sh(cwd, "cat a run; test -x run")).toBe(
    `${ten.replace("2", "user").replace("9", "agent")}r\nagent\n`,
  );
});

test.each(["\n", "\r\n"])("markers block apply and commit until they are gone: %j", async (end) => {
  const { cwd, copy } = await diverged(
    { a: ten.replaceAll("\n", end) },
    "sed -i s/5/agent/ a; printf '<<<<<<< HEAD\\n=======\\n>>>>>>> copy\\n' > guide",
    "sed -i s/5/user/ a; git commit -qam user",
  );
  const { reason, advice } = await copy.apply().catch((error) => error);
  expect([reason, advice]).toEqual(["conflict", expect.stringContaining("Update the copy")]);
  expect([await copy.update(), await copy.update()]).toEqual(Array(2).fill({ conflicts: ["a"] }));
  const marked = ["4", `<<<<<<< copy ${copy.id}`, "agent", "=======", "user", ">>>>>>> project"];
  expect(sh(copy.path, "cat a")).toContain(marked.join(end));
  await copy.close({ compact: true });

  const again = await openCopy(copy.id, quiet);
  const fix = { branch: "fix", message: "Fix" };
  const refused = (path) => ({ reason: "conflict", raw: { conflicts: [path] } });
  await expect(again.apply({ paths: ["guide"] })).rejects.toMatchObject(refused("a"));
  await expect(applyKept(copy.id)).rejects.toMatchObject(refused("a"));
  sh(again.path, "mv a b");
  await expect(again.commit(fix)).rejects.toMatchObject(refused("b"));
  sh(again.path, "grep -v '^[<=>u]' b > a; rm b");
  await again.commit(fix);
  expect(sh(cwd, "git log --format=%s fix")).toBe("Fix\nuser\nfirst\n");
  await again.apply();
  await again.close();
  expect(sh(cwd, "cat a")).toBe(ten.replace("5", "agent").replaceAll("\n", end));
  expect(await listKept()).toEqual([]);
});

const binary = (text) => `printf '${text}\\0' > a`;

test.each([
  ["an edit and a deletion", "echo agent >> a", "rm a", "a"],
  ["a deletion and an edit", "rm a", "echo user >> a", "a"],
  ["two new files", "echo agent > b", "echo user > b", "b"],
  ["two binary files", binary("agent"), binary("user"), "a"],
  ["a binary file and a deletion", binary("agent"), "rm a", "a"],
  ["two links", "ln -sf agent a", "ln -sf user a", "a"],
  ["an edit and a link", "echo agent >> a", "ln -sf user a", "a"],
  ["a new folder and a new file", "mkdir b; echo agent > b/c", "echo user > b", "b"],
  ["a new file and a new folder", "echo agent > b", "mkdir b; echo user > b/c", "b"],
  ["an edit and a folder in its place", "echo agent >> a", "rm a; mkdir a; echo user > a/c", "a"],
  [
    "an ignored thing and a tracked file",
    "printf 'agent\\0' > x.db",
    "echo user > x.db; git add -f x.db",
    "x.db",
  ],
])("%s conflict, and both sides are in the copy", async (_name, agents, users, path) => {
  const { cwd, copy } = await diverged({ a: ten, ".gitignore": "*.db\n" }, agents, users);
  expect(await copy.update()).toEqual({ conflicts: [path] });
  const all = Object.values(state(copy.path)).join();
  for (const [word] of `${agents} ${users}`.matchAll(/agent|user/g)) expect(all).toContain(word);
  await expect(copy.apply()).rejects.toMatchObject({ reason: "conflict" });
  sh(copy.path, `rm -rf ${path} ${path}~*; echo resolved > ${path}`);
  await copy.apply();
  expect(state(cwd)).toEqual(state(copy.path));
  await copy.close();
});

test.each([
  ["project", "sed -i s/9/edit/ src/a", "mv src lib; sed -i s/2/more/ lib/a"],
  ["agent", "mv src lib; sed -i s/2/more/ lib/a", "sed -i s/9/edit/ src/a"],
])("an edit follows a folder that the %s renamed", async (_name, agents, users) => {
  const { cwd, copy } = await diverged({ "src/a": ten.repeat(3), "src/b": "b\n" }, agents, users);
  expect(await copy.update()).toEqual({ conflicts: [] });
  await copy.apply();
  await copy.close();
  expect(sh(cwd, "ls . lib; cat lib/a")).toBe(
    `.:\nlib\n\nlib:\na\nb\n${ten.replace("2", "more").replace("9", "edit").repeat(3)}`,
  );
});

test("what only setup changed gives way, and does not become the agent's", async () => {
  const { copy } = await diverged(
    { lock: "1\n", other: "1\n" },
    "echo agent > a",
    "echo user > lock",
    {
      setup: ["sh", "-c", "echo setup | tee lock > other"],
    },
  );
  expect(await copy.update()).toEqual({ conflicts: [] });
  expect([sh(copy.path, "cat lock other"), kinds(await copy.changes())]).toEqual([
    "user\nsetup\n",
    ["added a"],
  ]);
  await copy.close({ force: true });
});

test("after an apply and an update, the agent can still take its work back", async () => {
  const { cwd, copy } = await diverged(
    { a: "a\n", ".gitignore": ".env\n" },
    "echo 1 | tee a > .env",
    ":",
  );
  await copy.apply();
  await copy.update();
  expect(await copy.changes()).toEqual([]);
  sh(copy.path, "echo a > a");
  await copy.apply();
  expect([sh(cwd, "cat a .env"), sh(copy.path, "cat .env")]).toEqual(["a\n1\n", "1\n"]);
  await copy.close();
});

test("an entry's conflict has the reason, and no advice to update a copy that is gone", async () => {
  const { cwd } = repository({ a: "a\n" });
  const agent = processAdapter({ command: "sh", args: ["-c", "echo agent > a"] });
  const { winner } = await compete([agent], "Go.", { cwd });
  sh(cwd, "echo user > a");
  const { reason, advice, message } = await winner.apply().catch((error) => error);
  expect([reason, message.endsWith(advice)]).toEqual(["conflict", true]);
  expect(advice).toMatch(/^Undo your own changes/);
});
