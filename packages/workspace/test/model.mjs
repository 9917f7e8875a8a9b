// What the manual promises, as checks on random projects. Git says which files are ignored.
// It runs in a process of its own, so that a stand-in for the disk can be loaded into it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { clearKept, compete, isolate, openSnapshot, snapshot } from "../dist/index.js";
import {
  agentSteps,
  build,
  filesIn,
  projects,
  setups,
  sh,
  statOf,
  take,
  userSteps,
} from "./random-project.mjs";

const records = (output) => output.split("\0").slice(0, -1);
/** A link into a project or its copy counts by the place in it, however it gets there. */
const placeOf = ({ bytes, isLink }) =>
  isLink ? bytes.replace(/^.*\/project-\d+(-alias)?(?=\/|$)/, "(root)") : bytes;
const looks = (file) => file && `${file.mode.toString(8)} ${placeOf(file)}`;
const allLooks = (files) => new Map([...files].map(([path, file]) => [path, looks(file)]));

const isWithin = (path, folder) => `${path}/`.startsWith(`${folder}/`);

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

/** The files that git would track. If the agent removed a repository, the twin's stands in. */
function trackable(root, twin) {
  const stage = `${twin}-stage`;
  const lacksOne = `[ -d ${stage}/$d ] && [ ! -L ${stage}/$d ] && [ ! -e ${stage}/$d/.git ]`;
  const mend = `${lacksOne} && cp -a ${twin}/$d/.git ${stage}/$d/`;
  sh(".", `rm -rf ${stage}; cp -a ${root} ${stage}; for d in . sub; do ${mend}; done`);
  return classify(stage)("plain");
}

function mergedByGit(versions) {
  for (const [name, { bytes }] of Object.entries(versions)) fs.writeFileSync(name, bytes, "latin1");
  sh(".", "git merge-file mine base theirs");
  return fs.readFileSync("mine", "latin1");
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

/** Gives the job's result, or `conflicts`. It may refuse only by naming files and changing none. */
async function outcomeOf(root, job) {
  const before = allLooks(filesIn(root));
  try {
    return (await job()) ?? {};
  } catch (error) {
    if (!(error.raw?.conflicts?.length > 0)) throw error;
    assert.deepEqual(allLooks(filesIn(root)), before);
    return error.raw;
  }
}

/** A kept snapshot that builds on an earlier one, which is then cleared. */
async function reopened(root, earlier) {
  const taken = await snapshot(root, { keep: true });
  await taken.close();
  await earlier.close();
  await clearKept([earlier.id]);
  return openSnapshot(taken.id);
}

async function checkRestore({ root, kept, steps, isPartial, isKept, meanwhile }) {
  const earlier = isKept && (await snapshot(root, { keep: true }));
  if (earlier) take(root, meanwhile);
  const [original, ofKind] = [filesIn(root), classify(root)];
  const twin = `${root}-twin`;
  sh(".", `cp -a ${root} ${twin}`);
  const before = await (earlier ? reopened(root, earlier) : snapshot(root));
  take(root, steps);
  const edited = filesIn(root);
  const ignored = [twin, root].flatMap((each) => [
    ...matchedIn(each, [...edited.keys()], `${twin}/.git`),
  ]);
  const [changes, diff] = [await before.changes(), await before.diff()];
  const listed = changes.map(({ path }) => path);
  const uncovered = new Set([...ofKind("uncovered").values()].map(({ id }) => id));
  const isUsers = (path, { id }) => original.has(path) || uncovered.has(id);
  for (const path of trackable(root, twin).keys())
    assert(isUsers(path, edited.get(path)) || listed.includes(path), `${path} is not listed`);
  for (const [path, { bytes }] of ofKind("ignored"))
    assert(!diff.includes(bytes.trim()), `the diff shows ${path}`);

  const covered = [...ofKind("plain"), ...ofKind("ignored")];
  const paths = listed.filter((_path, n) => n % 2 === 0);
  const isChosen = (path) => !isPartial || paths.some((each) => isWithin(path, each));
  const restore = async () => (await before.restore(isPartial ? { paths } : {})).close();
  const isDone = !(await outcomeOf(root, restore)).conflicts;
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
  for (const path of isDone && !isPartial ? trackable(root, twin).keys() : [])
    assert(isUsers(path, now.get(path)), `${path} is left over`);
  await before.close();
  return isDone;
}

/** Lets `work` loose in a copy, and gives what can then be done with the copy. */
async function inCopy(root, { ending, setup }, work) {
  const options = {
    onKept() {},
    ...(setup.length > 0 && { setup: ["sh", "-c", `${setup.join(";")}; :`] }),
  };
  if (ending !== "compete") {
    const copy = await isolate(root, options);
    work(copy.path);
    return copy;
  }
  const run = (_prompt, { cwd }) => {
    work(cwd);
    return Object.assign(Promise.resolve({}), { async *[Symbol.asyncIterator]() {} });
  };
  const agent = { run, defaults: {}, adapter: { meta: { id: "random" } } };
  const [entry] = (await compete([agent], "Go.", { ...options, cwd: root })).entries;
  if (entry.error) throw entry.error;
  return { apply: entry.apply, close() {} };
}

/** After an apply, what git would track is the copy's, merged with the user's own edits. */
function assertApplied({ start, work, mine, now }, paths, { keptIgnored = [] }, plainNow) {
  for (const { path, keptAt } of keptIgnored) {
    assert(!plainNow.has(path), `${path} was left out, though git would track it`);
    assert.equal(looks(now.get(path)), looks(mine.get(path)), `${path} is not the user's`);
    assert.equal(looks(filesIn(dirname(keptAt)).get(basename(keptAt))), looks(work.get(path)));
  }
  for (const path of paths.filter((each) => !keptIgnored.some(({ path }) => path === each))) {
    const versions = { mine: mine.get(path), base: start.get(path), theirs: work.get(path) };
    const [ours, base, theirs] = Object.values(versions).map((file) => file && placeOf(file));
    if (looks(versions.mine) === looks(versions.base))
      assert.equal(looks(now.get(path)), looks(versions.theirs), `${path} is not applied`);
    else if (ours && base && theirs && new Set([ours, base, theirs]).size === 3)
      assert.equal(now.get(path).bytes, mergedByGit(versions), `${path} is not merged`);
  }
  for (const [path, { bytes, isLink }] of now)
    assert(!isLink || !bytes.includes("-kept/"), `${path} leads into the copy`);
}

async function checkCopy(scenario) {
  const { root, kept, steps, meanwhile, ending, setup } = scenario;
  const twin = `${root}-twin`;
  const [original, start] = [filesIn(root), classify(root)("plain")];
  const untouched = allLooks(filesIn(root, { withGit: true }));
  const status = (cwd) => sh(cwd, "git --no-optional-locks status >/dev/null; echo $?");
  let prepared, work, wasPlain, plain;
  const copy = await inCopy(root, scenario, (cwd) => {
    [prepared, wasPlain] = [filesIn(cwd), classify(cwd)("plain")];
    if (setup.length === 0) assert.deepEqual(allLooks(prepared), allLooks(start));
    assert.equal(status(cwd), status(root));
    sh(".", `cp -a ${cwd} ${twin}`);
    take(cwd, steps);
    [work, plain] = [filesIn(cwd), trackable(cwd, twin)];
  });
  assert.deepEqual(allLooks(filesIn(root, { withGit: true })), untouched);
  const differing = (a, b) =>
    [...new Set([...a.keys(), ...b.keys()])].filter(
      (path) => looks(a.get(path)) !== looks(b.get(path)),
    );
  const changed = differing(prepared, work);
  const exposed = [...plain.keys()].filter((path) => !wasPlain.has(path));

  const inGit = sh(root, "for d in . sub; do git -C $d cat-file --batch --batch-all-objects; done");
  take(root, meanwhile);
  const mine = filesIn(root);
  const outcome = /apply|compete/.test(ending) && (await outcomeOf(root, () => copy.apply()));
  await copy.close({ compact: ending === "compact" });
  const now = filesIn(root);
  assertNothingLost(mine, [root, kept], inGit);
  const written = [...work].filter(([path]) => changed.includes(path));
  assertNothingLost(written, [root, kept]);
  if (!outcome) assert.deepEqual(allLooks(now), allLooks(mine));
  // Only what the user has, and the copy did not get, such as a `.git`, is a reason to refuse.
  const usersOwn = differing(start, mine).map((path) => path.toLowerCase());
  for (const path of outcome.conflicts?.filter((each) => !/\/\.git(\/|$)/.test(each)) ?? [])
    assert(usersOwn.includes(path.toLowerCase()), `${path} has not changed on both sides`);
  if (outcome && !outcome.conflicts) {
    const paths = [...changed, ...exposed].filter((path) => plain.has(path) || start.has(path));
    assertApplied({ start, work, mine, now }, paths, outcome, classify(root)("plain"));
  }
  const touched = [...changed, ...exposed];
  const isInTheWay = (path) => touched.some((each) => isWithin(each, path) || isWithin(path, each));
  for (const path of differing(original, mine).length === 0 ? differing(mine, now) : [])
    assert(isInTheWay(path), `${path} changed`);
  await copy.close({ force: true });
  return !outcome.conflicts;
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
    "compete",
    "close",
    "compact",
  ),
  setup: fc.oneof(fc.constant([]), setups),
  meanwhile: userSteps,
  isKept: fc.boolean(),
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
