// What the manual promises, as checks on random projects. Git says which files are ignored.
// It runs in a process of its own, so that a stand-in for the disk can be loaded into it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { isolate, snapshot } from "../dist/index.js";
import {
  agentSteps,
  build,
  filesIn,
  projects,
  sh,
  statOf,
  take,
  userSteps,
} from "./random-project.mjs";

const records = (output) => output.split("\0").slice(0, -1);
const looks = (file) => file && `${file.mode.toString(8)} ${file.bytes}`;
const allLooks = (files) => new Map([...files].map(([path, file]) => [path, looks(file)]));

const inAnySpelling = (root, files, path) =>
  statOf(join(root, path)) &&
  [...files].find(([each]) => each.toLowerCase() === path.toLowerCase())?.[1];

/** Those of these paths that a rule in `root` ignores, tracked or not. */
function matchedIn(root, paths, gitFolder = ".git") {
  const script = `git --git-dir=${gitFolder} --work-tree=. check-ignore --no-index -z --stdin`;
  // Git refuses a path that leads through a link.
  const isLink = (path) =>
    path !== "." && (isLink(dirname(path)) || !!statOf(join(root, path))?.isSymbolicLink());
  const input = paths.flatMap((path) => (isLink(dirname(path)) ? [] : `${path}\0`)).join("");
  return new Set(records(sh(root, script, input)));
}

/** Each file's kind: "plain", "ignored" if it is covered although ignored, or "uncovered". */
function classify(root) {
  const files = filesIn(root);
  const above = (path) => (path === "." ? [] : [`${path}/`, ...above(dirname(path))]);
  const tops = [...new Set([...files.keys()].map(dirname).flatMap(above))]
    .filter((folder) => fs.existsSync(join(root, folder, ".git")))
    .sort();
  const kinds = new Map();
  const hidden = [];
  for (const top of ["", ...tops]) {
    const cwd = join(root, top);
    const isHidden = hidden.some((folder) => top.startsWith(folder));
    const own = [...files.keys()].flatMap((path) =>
      path.startsWith(top) ? path.slice(top.length) : [],
    );
    const tracked = new Set(records(sh(cwd, "git ls-files -z")));
    const matched = matchedIn(cwd, [...own, ...own.map(dirname).filter((path) => path !== ".")]);
    for (const path of own) {
      const { bytes, isLink } = files.get(top + path);
      const isText = !isLink && !bytes.includes("\0") && !matched.has(dirname(path));
      const isPlain = tracked.has(path) || !matched.has(path);
      const kind = isPlain ? "plain" : isText ? "ignored" : "uncovered";
      kinds.set(top + path, isHidden ? "uncovered" : kind);
    }
    for (const path of matched) if (!tracked.has(path)) hidden.push(`${top}${path}/`);
  }
  return (kind) => new Map([...files].filter(([path]) => kinds.get(path) === kind));
}

/** Each thing that was ever written in these files is still in a file, or in `inGit`. */
function assertNothingLost(files, folders, inGit = "") {
  const found = folders.flatMap((folder) => [...filesIn(folder).values()]);
  const all = found.map(({ bytes }) => bytes).join() + inGit;
  for (const [path, { bytes }] of files) {
    for (const [text] of bytes.matchAll(/text-\d+-/g))
      assert(all.includes(text), `${path} is lost`);
  }
}

/** Gives `false` if the job refused, which it may do only by naming files and changing none. */
async function succeeds(root, job) {
  const before = allLooks(filesIn(root));
  try {
    await job();
    return true;
  } catch (error) {
    if (!(error.raw?.conflicts?.length > 0)) throw error;
    assert.deepEqual(allLooks(filesIn(root)), before);
    return false;
  }
}

async function checkRestore({ root, kept, steps, isPartial }) {
  const [original, ofKind] = [filesIn(root), classify(root)];
  const twin = `${root}-twin`;
  sh(".", `cp -a ${root} ${twin}`);
  const before = await snapshot(root);
  take(root, steps);
  const edited = filesIn(root);
  const ignored = [twin, root].flatMap((each) => [
    ...matchedIn(each, [...edited.keys()], `${twin}/.git`),
  ]);
  const [changes, diff] = [await before.changes(), await before.diff()];
  const uncovered = new Set([...ofKind("uncovered").values()].map(({ id }) => id));
  for (const [path, { bytes }] of ofKind("ignored"))
    assert(!diff.includes(bytes.trim()), `the diff shows ${path}`);

  const covered = [...ofKind("plain"), ...ofKind("ignored")];
  const paths = changes.map(({ path }) => path).filter((_path, n) => n % 2 === 0);
  const isChosen = (path) => !isPartial || paths.some((each) => `${path}/`.startsWith(`${each}/`));
  const restore = async () => (await before.restore(isPartial ? { paths } : {})).close();
  const isDone = await succeeds(root, restore);
  const now = filesIn(root);
  assertNothingLost(edited, [root, kept]);
  const ids = new Set([...now.values()].map(({ id }) => id));
  for (const [path, { id }] of edited)
    assert(!uncovered.has(id) || ids.has(id), `${path}, which is not covered, was removed`);
  if (!isDone) {
    const hasExcuse = ignored.length > 0 || [...ids].some((id) => uncovered.has(id));
    assert(isPartial || hasExcuse || steps.some(({ kind }) => kind === "move"), "it refused");
  }
  // Where case is ignored, a folder has one spelling, even if only some of its files go back.
  const at = (path) => now.get(path) ?? (isPartial && inAnySpelling(root, now, path));
  for (const [path, file] of isDone ? covered : [])
    if (isChosen(path)) assert.equal(looks(at(path)), looks(file), `${path} is not restored`);
  for (const { path } of changes.filter(({ path }) => !isChosen(path) && edited.has(path)))
    assert.equal(looks(at(path)), looks(edited.get(path)), `${path} was not chosen`);
  for (const [path, { id }] of isDone && !isPartial ? now : []) {
    const mayStay = original.has(path) || uncovered.has(id);
    const wasIgnored = ignored.some((each) => edited.get(each).id === id);
    assert(mayStay || wasIgnored, `${path} is left over`);
  }
  await before.close();
  return isDone;
}

async function checkCopy({ root, kept, steps, meanwhile, ending }) {
  const ofKind = classify(root);
  const untouched = allLooks(filesIn(root, { withGit: true }));
  const copy = await isolate(root, { onKept() {} });
  const start = filesIn(copy.path);
  assert.deepEqual(allLooks(start), allLooks(ofKind("plain")));
  const twin = `${root}-twin`;
  sh(".", `cp -a ${copy.path} ${twin}`);
  take(copy.path, steps);
  const work = filesIn(copy.path);
  assert.deepEqual(allLooks(filesIn(root, { withGit: true })), untouched);
  const ignored = [twin, copy.path].flatMap((each) => [
    ...matchedIn(each, [...work.keys()], `${twin}/.git`),
  ]);
  const changed = [...new Set([...start.keys(), ...work.keys()])].filter(
    (path) => looks(start.get(path)) !== looks(work.get(path)),
  );

  const inGit = sh(root, "for d in . sub; do git -C $d cat-file --batch --batch-all-objects; done");
  take(root, meanwhile);
  const mine = filesIn(root);
  const isApplied = ending === "apply" && (await succeeds(root, () => copy.apply()));
  await copy.close({ compact: ending === "compact" });
  const now = filesIn(root);
  assertNothingLost(mine, [root, kept], inGit);
  const written = [...work].filter(([path]) => changed.includes(path));
  assertNothingLost(written, [root, kept]);
  if (ending !== "apply") assert.deepEqual(allLooks(now), allLooks(mine));
  for (const path of isApplied && meanwhile.length === 0 ? changed : []) {
    if (!ignored.includes(path) || start.has(path))
      assert.equal(looks(now.get(path)), looks(work.get(path)), `${path} is not applied`);
  }
  for (const [path, file] of meanwhile.length === 0 ? mine : []) {
    if (!changed.includes(path)) assert.equal(looks(now.get(path)), looks(file), `${path} changed`);
  }
  await copy.close({ force: true });
  return isApplied || ending !== "apply";
}

const scenarios = fc.record({
  project: projects,
  steps: agentSteps,
  ending: fc.constantFrom(
    "restore",
    "restore",
    "restore some",
    "apply",
    "apply",
    "close",
    "compact",
  ),
  meanwhile: userSteps,
});

export async function checkModel(options) {
  let [count, refusals] = [0, 0];
  const property = fc.asyncProperty(scenarios, async ({ project, ...scenario }) => {
    const root = resolve(`project-${count++}`);
    process.env.XDG_STATE_HOME = `${root}-kept`;
    build(root, project);
    // Files that were only just written are read again, and older ones are known by their times.
    if (count % 2) await sleep(60);
    const [check, isPartial] = [
      scenario.ending.startsWith("restore") ? checkRestore : checkCopy,
      scenario.ending === "restore some",
    ];
    if (!(await check({ ...scenario, root, kept: `${root}-kept`, isPartial }))) refusals++;
  });
  await fc.assert(property, { ...options, includeErrorInReport: true });
  assert(refusals < count / 4, `${refusals} of ${count} jobs refused`);
}
