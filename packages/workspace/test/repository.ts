import { execFileSync } from "node:child_process";
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { scratch } from "../../core/test/fake-cli.js";

export const identity = {
  GIT_AUTHOR_NAME: "test",
  GIT_COMMITTER_NAME: "test",
  EMAIL: "test@example.invalid",
};

export const sh = (cwd, script) =>
  execFileSync("sh", ["-ec", script], {
    cwd,
    env: { ...process.env, ...identity },
    encoding: "utf8",
    stdio: "pipe",
  });

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** Gives the test a temporary folder and a home of its own, to see what is left in the first. */
export function isolateMachine() {
  const [temp, home] = [scratch(), scratch()];
  const base = scratch();
  vi.stubEnv("TMPDIR", temp).stubEnv("HOME", home).stubEnv("XDG_CONFIG_HOME", "");
  vi.stubEnv("XDG_STATE_HOME", "");
  onTestFinished(() => void vi.unstubAllEnvs());
  return { temp, base };
}

/** A repository with these files committed. */
export function repository(files, before = "") {
  const { temp, base } = isolateMachine();
  const cwd = join(base, "my répo");
  write(cwd, files);
  sh(cwd, `git init -q; ${before} git add -A; git commit -qm first`);
  return { cwd, temp };
}

/** Makes the files look old to the code under test, so that it trusts git's index for them. */
export function letTimePass(cwd) {
  sh(
    cwd,
    "find . -name .git -prune -o -type f -exec touch -d '1 hour ago' {} +; git update-index -q --refresh || true",
  );
  // Git compares whole seconds, so one must really end.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1020 - (Date.now() % 1000));
  const now = Date.now;
  const spy = vi.spyOn(Date, "now").mockImplementation(() => now() + 5000);
  onTestFinished(() => spy.mockRestore());
  return () => spy.mockRestore();
}

/** Every file's mode and bytes. `.git` is left out, unless it is the root. */
export function state(root, folder = "") {
  const at = (path) => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]);
  const names = readdirSync(at(folder), "latin1").filter((name) => name !== ".git");
  return Object.assign(
    {},
    ...names.map((name) => {
      const path = folder + name;
      const stats = lstatSync(at(path));
      if (stats.isDirectory()) return state(root, `${path}/`);
      const bytes = stats.isSymbolicLink()
        ? readlinkSync(at(path), "latin1")
        : readFileSync(at(path), "latin1");
      return { [`/${path}`]: `${stats.mode.toString(8)} ${bytes}` };
    }),
  );
}

export const kinds = (changes) => changes.map(({ kind, path }) => `${kind} ${path}`);

/** The contents of each file in a folder of kept work, by path, without its label and record. */
export function keptFiles(folder) {
  const files = Object.entries(state(folder)).filter(
    ([path]) => !/^\/(kept\.json$|record\/)/.test(path),
  );
  return Object.fromEntries(files.map(([path, file]) => [path, file.replace(/^\d+ /, "")]));
}
