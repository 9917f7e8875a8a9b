// Random projects, and random things for a user or an agent to do in them.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import * as fc from "fast-check";

/** A command may fail, as an agent's may. */
export const sh = (cwd, script, input) =>
  spawnSync("sh", ["-c", script], { cwd, input, encoding: "utf8" }).stdout ?? "";

/** Every file and link below a folder, by path. `.git` is left out, unless it is asked for. */
export function filesIn(root, { withGit = false } = {}, folder = "") {
  const names = fs.existsSync(join(root, folder)) ? fs.readdirSync(join(root, folder)) : [];
  const entries = names.flatMap((name) => {
    if (name === ".git" && !withGit) return [];
    const [path, at] = [folder + name, join(root, folder, name)];
    const stats = fs.lstatSync(at);
    if (stats.isDirectory()) return [...filesIn(root, { withGit }, `${path}/`)];
    const isLink = stats.isSymbolicLink();
    const bytes = isLink ? fs.readlinkSync(at) : fs.readFileSync(at, "latin1");
    return [[path, { bytes, mode: stats.mode, isLink, id: `${stats.ino} ${stats.birthtimeMs}` }]];
  });
  return new Map(entries);
}

const folders = ["", "", "app/", "App/", "app/data/", "data/", "sub/", "sub/data/", "a.txt/"];
const names = ["a.txt", "A.txt", "é b.md", ".env", "x.log", "db.bin", "app"];
const path = fc
  .tuple(fc.constantFrom(...folders), fc.constantFrom(...names))
  .map((parts) => parts.join(""));
const rules = fc.shuffledSubarray(
  ".env *.log *.bin data/ /data/ /app/data/ data/* !app/x.log !*.bin !data/ !a.txt".split(" "),
  { maxLength: 6 },
);
/** Chooses among what exists when the step is taken. */
const pick = fc.nat(40);

const step = (kind, fields) => fc.record({ kind: fc.constant(kind), ...fields });
const form = fc.constantFrom(0o644, 0o644, 0o755, 0o600, "link", "crlf");
const write = step("write", { path, form });
const link = step("link", {
  path,
  to: fc.oneof(path, fc.constantFrom("", "app", "data", "sub")),
  way: fc.constantFrom("absolute", "through a linked parent", "out and back", "sibling"),
});
const ignore = step("ignore", { folder: fc.constantFrom("", "", "app/", "sub/"), rules });
const edit = fc.oneof(
  { arbitrary: write, weight: 3 },
  { arbitrary: ignore, weight: 2 },
  step("exclude", { rules }),
  link,
  step("follow", {}),
  step("append", { pick }),
  step("remove", { pick }),
  step("move", { pick, path }),
  step("move", { pick, path: fc.constantFrom("web", "app/old") }),
  step("recase", { pick }),
  step("chmod", { pick }),
);
const gitCommand = step("git", {
  folder: fc.constantFrom("", "", "", "sub"),
  command: fc.constantFrom(
    "git add -A",
    "git add -Af",
    "git add -A; git commit -qm agent",
    "git stash -u",
    "git stash; git stash pop",
    "git stash clear; git config user.name agent; git checkout -B main; git tag agent",
    "git reset --hard; git reflog expire --expire=now --all; git gc --prune=now",
    "git clean -fd",
    "rm -rf .git",
  ),
});

/** What a package manager or a build might do before the agent starts. */
export const setups = fc.subarray(
  [
    "mkdir -p app; [ -L app/a.txt ] || echo setup >> app/a.txt",
    "[ -L a.txt ] || echo setup >> a.txt",
    "[ -L .env ] || echo setup > .env",
    "mkdir -p data; [ -L data/db.bin ] || printf 'setup\\0' > data/db.bin",
    "rm -f app",
  ],
  { maxLength: 3 },
);
export const userSteps = fc.array(edit, { maxLength: 2 });
export const agentSteps = fc.array(fc.oneof({ arbitrary: edit, weight: 3 }, gitCommand), {
  minLength: 1,
  maxLength: 7,
  size: "max",
});
export const projects = fc.record({
  rules,
  committed: fc.array(fc.oneof({ arbitrary: write, weight: 4 }, link), {
    minLength: 2,
    maxLength: 8,
    size: "max",
  }),
  hasSubmodule: fc.boolean(),
  hasFilter: fc.boolean(),
  uncommitted: fc.array(fc.oneof(write, edit), { maxLength: 6, size: "max" }),
  afterwards: fc.constantFrom("", "git add -A", "git stash; git stash apply", "git gc -q"),
});

let written = 0;
/** No two writes are alike, so each can be looked for afterwards. */
const newText = () => `text-${written++}-`;

/** Makes the same steps write the same texts again. */
export function startOver() {
  written = 0;
}

export function statOf(path) {
  try {
    return fs.lstatSync(path);
  } catch {
    return undefined;
  }
}

function makeRoom(root, path) {
  const parts = path.split("/");
  for (let depth = 1; depth < parts.length; depth++) {
    const folder = join(root, ...parts.slice(0, depth));
    if (statOf(folder)?.isDirectory()) continue;
    if (statOf(folder)) fs.unlinkSync(folder);
    fs.mkdirSync(folder);
  }
  fs.rmSync(join(root, path), { recursive: true, force: true });
}

const actions = {
  write(root, { path, form }) {
    makeRoom(root, path);
    const text = newText() + (path.endsWith(".bin") ? "\0" : form === "crlf" ? "\r\n" : "\n");
    if (form === "link") fs.symlinkSync(newText(), join(root, path));
    else fs.writeFileSync(join(root, path), text, { mode: form === "crlf" ? 0o644 : form });
  },
  append: (root, _step, file) => file && fs.appendFileSync(join(root, file), `${newText()}\n`),
  chmod: (root, _step, file) => file && fs.chmodSync(join(root, file), 0o750),
  remove: (root, _step, _file, any) => any && fs.rmSync(join(root, any), { recursive: true }),
  move(root, { path }, _file, any) {
    const [from, to] = [any, path].map((each) => `${each}/`.toLowerCase());
    if (!any || from.startsWith(to) || to.startsWith(from)) return;
    makeRoom(root, path);
    fs.renameSync(join(root, any), join(root, path));
  },
  recase(root, _step, _file, any) {
    if (!any || basename(any).startsWith(".")) return;
    const name = basename(any).replace(/[a-z]/i, (char) =>
      char < "a" ? char.toLowerCase() : char.toUpperCase(),
    );
    if (!fs.readdirSync(join(root, dirname(any))).includes(name))
      fs.renameSync(join(root, any), join(root, dirname(any), name));
  },
  ignore(root, { folder, rules }) {
    makeRoom(root, `${folder}.gitignore`);
    fs.writeFileSync(join(root, folder, ".gitignore"), `# ${newText()}\n${rules.join("\n")}\n`);
  },
  exclude(root, { rules }) {
    if (statOf(join(root, ".git/info")))
      fs.writeFileSync(join(root, ".git/info/exclude"), `${rules.join("\n")}\n`);
  },
  link(root, { path, to, way }) {
    makeRoom(root, path);
    const above = dirname(dirname(root));
    // Only the project has another name, and only its parent's name is the same every time.
    const ways = statOf(`${root}-alias`) && {
      "through a linked parent": join(`${root}-alias`, to),
      "out and back": join(relative(dirname(join(root, path)), above), relative(above, root), to),
    };
    const target = way === "sibling" ? basename(to) || "." : (ways?.[way] ?? join(root, to));
    fs.symlinkSync(target, join(root, path));
  },
  follow(root) {
    for (const [path, { isLink }] of filesIn(root)) {
      // The kernel would follow the link past the stand-in for a disk that ignores case.
      const script = `to=$(readlink -f '${path}') || exit; [ -d "$to" ] && to=$(readlink -f "$to/a.txt")`;
      if (isLink) sh(root, `${script}; echo ${newText()} >> "$to"`);
    }
  },
  git(root, { folder, command }) {
    if (statOf(join(root, folder))?.isDirectory()) sh(join(root, folder), command);
  },
};

export function take(root, steps) {
  for (const step of steps) {
    const files = [...filesIn(root)];
    const plain = files.filter(([, { isLink }]) => !isLink).map(([path]) => path);
    const all = [...new Set(files.flatMap(([path]) => [path, dirname(path)]))];
    const chosen = [plain, all.filter((path) => path !== ".")].map(
      (paths) => paths[step.pick % paths.length],
    );
    actions[step.kind](root, step, ...chosen);
  }
}

/** A filter that must run, and whose key is in `.git`. */
export const withKeyedFilter = `mkdir -p .git/vault; echo locked > .git/vault/key
  key='key=$(cat "$(git rev-parse --git-dir)/vault/key") &&'
  git config filter.vault.clean "$key"' sed "s/^/$key/"'
  git config filter.vault.smudge "$key"' sed "s/^$key//"'
  git config filter.vault.required true;`;

export function build(root, project) {
  const { rules, committed, hasSubmodule, hasFilter, uncommitted, afterwards } = project;
  fs.mkdirSync(root);
  fs.symlinkSync(root, `${root}-alias`);
  fs.writeFileSync(join(root, ".gitattributes"), "*.txt text\n*.md filter=vault\n");
  take(root, [{ kind: "ignore", folder: "", rules }, ...committed]);
  const commit = `git init -q -b main; ${hasFilter ? withKeyedFilter : ""} git add -A; git commit -qm first`;
  if (hasSubmodule) {
    take(root, [{ kind: "ignore", folder: "sub/", rules: ["*.log"] }]);
    sh(join(root, "sub"), commit);
  }
  sh(root, commit);
  take(root, uncommitted);
  sh(root, afterwards);
}
