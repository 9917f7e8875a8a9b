// Ordinary work, run with and without a sandbox, must end in the same state.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
} from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { serve, shellBed, warningsOf } from "./bed.js";

const packageOf = (name) => dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
const installed = fileURLToPath(new URL("../../../node_modules", import.meta.url));
const dates = {
  GIT_AUTHOR_DATE: "2020-01-01T00:00:00Z",
  GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z",
};

/** These hold times. */
const unsteady = /(^|\/)(\.git|\.modules\.yaml|\.pnpm-workspace-state[^/]*|\.vite)(\/|$)/;

function treeOf(root) {
  const describe = (path) => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return `link to ${readlinkSync(path)}`;
    return stats.isFile() ? `${stats.mode & 0o111} ${readFileSync(path, "latin1")}` : "folder";
  };
  const names = readdirSync(root, { recursive: true }).filter((name) => !unsteady.test(name));
  return Object.fromEntries(names.map((name) => [name, describe(join(root, name))]));
}

const gitState = `for ask in "status --porcelain=v2 --branch" for-each-ref "stash list" "ls-files --stage" \\
  "config --local --list" "submodule status" "fsck --no-dangling"; do git $ask; done 2>&1; ls .git/hooks 2>&1; true`;

/** Runs the steps both ways at one path, from one state. Every step must succeed, or the two would agree on nothing. */
async function compare({ setUp = () => {}, steps, sandbox = {}, env: more = {}, afterwards = "" }) {
  const bed = shellBed();
  const env = { ...bed.env, ...dates, ...more };
  const outside = async (script) =>
    (await bed.agent.run(`set -e\n${script}`, { env, sandbox: false })).text;
  await setUp({ ...bed, outside });
  const start = join(bed.root, "start");
  const exactly = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true };
  cpSync(bed.home, start, exactly);
  const ends = [];
  for (const rules of [false, sandbox]) {
    const script = steps.map((step) => `(${step}) </dev/null\necho "exit $?"`).join("\n");
    const result = await bed.agent.run(`exec 2>&1\n${script}`, { env, sandbox: rules });
    expect(result.text.match(/^exit \d+$/gm), result.text).toEqual(steps.map(() => "exit 0"));
    const home = treeOf(bed.home);
    const told = result.text.match(/^told: .*/gm);
    ends.push({
      told,
      tree: treeOf(bed.cwd),
      git: await outside(`set +e; ${gitState}`),
      warnings: warningsOf(result),
      later: await outside(afterwards),
      home,
    });
    if (rules) break;
    rmSync(bed.home, { recursive: true });
    cpSync(start, bed.home, exactly);
  }
  const [open, { home, ...confined }] = ends;
  expect(confined).toEqual({ ...open, home: undefined });
  // pnpm's store has a link to each project.
  const beside = (tree) =>
    Object.entries(tree).filter(([name]) => !/^code|\/projects\/\w+\//.test(name));
  expect(beside(home), "The home has changed").toEqual(beside(treeOf(start)));
}

/** A registry on loopback with three small packages, one of which generates a project. */
async function registry() {
  const { add, at, env } = shellBed();
  const generator = `#!/usr/bin/env node
    const fs = require("fs");
    if (fs.readdirSync(".").length > 0) throw new Error("The folder is not empty.");
    fs.mkdirSync("src"); fs.writeFileSync("src/main.js", "");
    require("child_process").execSync("git init -qb main && git add -A && git commit -qm Start");`;
  const packages = {};
  for (const name of ["one", "two", "create-app"]) {
    const manifest = {
      name,
      version: "1.0.0",
      ...(name === "create-app" && { bin: { [name]: "index.js" } }),
    };
    add({
      "package/package.json": JSON.stringify(manifest),
      "package/index.js": manifest.bin ? generator : `module.exports = "${name}";`,
    });
    packages[name] = {
      manifest,
      tarball: execFileSync("tar", ["-cz", "package"], { cwd: at("."), env }),
    };
  }
  const address = await serve(({ url }, response) => {
    const [, name, file] = url.split("/");
    const { manifest, tarball } = packages[name] ?? {};
    if (!manifest) response.statusCode = 404;
    if (!manifest || file) return tarball;
    const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
    const versions = {
      "1.0.0": { ...manifest, dist: { tarball: `http://${address}/${name}/a.tgz`, integrity } },
    };
    response.setHeader("content-type", "application/json");
    return JSON.stringify({
      name,
      "dist-tags": { latest: "1.0.0" },
      versions,
      time: { "1.0.0": dates.GIT_AUTHOR_DATE },
    });
  });
  const settings = {
    registry: `http://${address}/`,
    audit: "false",
    fund: "false",
    update_notifier: "false",
  };
  const variables = Object.entries(settings).flatMap(([name, value]) =>
    ["npm", "pnpm"].map((tool) => [`${tool}_config_${name}`, value]),
  );
  return { sandbox: { network: [address] }, env: Object.fromEntries(variables) };
}

const app = {
  "package.json": '{ "name": "app", "version": "1.0.0" }\n',
  ".gitignore": "node_modules\n",
  "index.js": "",
};

describe("with the git folder read-only", () => {
  test("npm installs, runs and packs", async () =>
    compare({
      ...(await registry()),
      setUp: ({ commit }) => commit({ ...app, ".vscode/settings.json": "{}" }),
      steps: ["npm install one", "npm ci", `node -p '"told: " + require("one")'`, "npm pack"],
    }));

  test("a generator runs in an empty folder", async () =>
    compare({ ...(await registry()), steps: ["npm exec --yes create-app"] }));

  test.each([true, false])(
    "pnpm adds a package, in a project that was installed outside: %s",
    async (isInstalled) =>
      compare({
        ...(await registry()),
        async setUp({ commit, outside }) {
          commit(app);
          if (isInstalled) await outside("pnpm add one");
        },
        steps: ["pnpm add two", `node -p '"told: " + require("two")'`],
        afterwards: "pnpm remove two >/dev/null; ls node_modules",
      }),
  );

  test("tsx, vitest and Python's multiprocessing run", () =>
    compare({
      setUp: ({ commit }) =>
        commit({
          ...app,
          "main.ts": 'const told: string = "told: tsx"; console.log(told);',
          "vitest.config.mjs": "export default { test: { globals: true } };",
          "a.test.js": 'test("adds", () => expect(1 + 1).toBe(2));',
          "node_modules/.keep": "",
          "pool.py":
            'import multiprocessing as m\nif __name__ == "__main__":\n  with m.Manager() as s, m.Pool(2) as p: print("told:", s.list(p.map(abs, [-1, -2])))',
        }),
      sandbox: { read: [realpathSync(installed)] },
      steps: [
        `node ${packageOf("tsx")}/dist/cli.mjs main.ts`,
        `node ${packageOf("vitest")}/vitest.mjs run`,
        "python3 pool.py",
      ],
    }));

  test("files are built, moved and linked, and history is read", () =>
    compare({
      setUp: ({ commit }) =>
        commit({
          "web/.claude/settings.json": "{}",
          "web/a.c": "int main() { return 0; }",
          "old/b": "b",
        }),
      steps: [
        "cc -o /tmp/anyagent-$$ web/a.c && /tmp/anyagent-$$ && rm /tmp/anyagent-$$",
        `node -e 'fs.renameSync("web/a.c", "old/a.c"); fs.linkSync("old/b", "web/hard")'`,
        "mv old new && ln -s new/b link && chmod +x new/b",
        "folder=$(mktemp -d) && tar -cf $folder/a.tar new && rm -r new && tar -xf $folder/a.tar && rm -r $folder",
        "git status --short | sed 's/^/told: /'; git log --format='told: %h %an'; git blame -s HEAD old/b | sed 's/^/told: /'",
      ],
    }));

  test("a server that the agent starts answers at the address that it prints", () =>
    compare({
      steps: [
        `python3 -m http.server 8123 >/dev/null 2>&1 & trap 'kill $!' EXIT
        for host in localhost 0.0.0.0; do curl -fso /dev/null --retry 9 --retry-connrefused $host:8123 || exit; done`,
      ],
    }));

  test("a diff of a file in LFS shows its pointer", () =>
    compare({
      async setUp({ commit, outside }) {
        await outside("git lfs install --skip-repo");
        commit({ ".gitattributes": "*.bin filter=lfs\n", "a.bin": "one" });
      },
      steps: [
        "echo two > a.bin",
        "git diff > /tmp/anyagent-$$ && sed 's/^/told: /' /tmp/anyagent-$$ && rm /tmp/anyagent-$$",
      ],
    }));
});

describe("with commits allowed", () => {
  const sandbox = { git: "write" };
  function history({ commit, git, add }) {
    commit({ a: "a\n", "web/.vscode/settings.json": "{}", ".gitignore": "*.log\n" });
    git("switch", "-qc", "side");
    commit({ b: "b\n" });
    git("switch", "-q", "main");
    commit({ c: "c\n" });
    add({ a: "edited\n", untracked: "u", "x.log": "" });
  }

  test.each([
    ["stash", ["git stash -u", "test ! -e untracked", "git stash pop", "git stash"]],
    ["clean", ["git clean -fd", "git checkout .", "git clean -fdx"]],
    [
      "switch and merge",
      [
        "git switch -q side",
        "git commit -qam Edit",
        "git switch -q main",
        "git merge -q --no-edit side",
        "git tag v1",
      ],
    ],
    [
      "rebase",
      [
        "git stash -q",
        "git switch -q side",
        "git rebase -q main",
        "git reset -q --hard HEAD~",
        "git cherry-pick side@{1}",
      ],
    ],
    [
      "gc",
      [
        "git mv a web/a",
        "git commit -qam Move",
        "git gc -q --prune=now",
        "git commit-graph write --reachable",
      ],
    ],
    [
      "a worktree",
      [
        "git worktree add -q tree side",
        "git -C tree commit -q --allow-empty -m Tree",
        "git worktree remove tree",
      ],
    ],
  ])("%s", (_name, steps) => compare({ setUp: history, sandbox, steps }));

  test("stash and clean pass over the user's untracked settings", async () => {
    const bed = shellBed();
    history(bed);
    bed.add({ ".claude/settings.local.json": "{}" });
    const result = await bed.agent.run(
      "git stash -qu && ls && git stash pop -q && git clean -qfd",
      { sandbox },
    );
    expect([result.text, warningsOf(result)]).toEqual(["a\nc\nweb\nx.log\n", []]);
    expect(bed.git("status", "--porcelain")).toBe(" M a\n?? .claude/\n");
  });

  test("a branch that only the remote has can be switched to", async () => {
    const bed = shellBed();
    history(bed);
    bed.git("clone", "-q", ".", bed.at("~/clone"));
    expect(
      await bed.sh("git switch -q side && git branch --show-current", {
        sandbox,
        cwd: bed.at("~/clone"),
      }),
    ).toBe("side");
  });

  test("submodules", () =>
    compare({
      setUp(bed) {
        history(bed);
        bed.git("clone", "-q", ".", bed.at("~/origin"));
        bed.git(
          "-c",
          "protocol.file.allow=always",
          "submodule",
          "-q",
          "add",
          bed.at("~/origin"),
          "sub",
        );
        bed.git("commit", "-qm", "Sub");
      },
      sandbox,
      steps: [
        "cd sub && echo s > s && git add s && git commit -qm Inner",
        "git commit -qam Outer",
        "git checkout -q HEAD~ && git submodule update --init",
        "git submodule foreach -q 'git log -1 --format=told:\\ %s'",
      ],
    }));

  test("the user's global filters, hooks, aliases and attributes", () =>
    compare({
      setUp(bed) {
        bed.add({
          "~/tools/upper.sh": "#!/bin/sh\ntr a-z A-Z",
          "~/hooks/commit-msg": '#!/bin/sh\n. "$(dirname "$0")/words"\necho "$trailer" >> "$1"',
          "~/hooks/words": "trailer=Checked",
          "~/.config/git/attributes": "*.up filter=upper\n",
          "~/code.gitconfig": "[user]\nemail = work@example.com\n",
        });
        const settings = {
          "filter.upper.clean": "~/tools/upper.sh",
          "filter.upper.required": "true",
          "filter.upper.smudge": "cat",
          "core.hooksPath": "~/hooks",
          "alias.save": '!git add -A && git commit -qm "Saved"',
          "includeIf.gitdir:~/code/.path": "~/code.gitconfig",
        };
        for (const entry of Object.entries(settings)) bed.git("config", "--global", ...entry);
        history(bed);
      },
      sandbox,
      steps: [
        "echo quiet > a.up",
        "git save",
        "git show HEAD:a.up | grep QUIET",
        "git log -1 --format='%ae %B' | grep 'work@'",
        "git log -1 | grep Checked",
      ],
    }));

  test("LFS", () =>
    compare({
      async setUp({ commit, outside }) {
        await outside("git init -qb main; git lfs install");
        commit({ ".gitattributes": "*.bin filter=lfs\n", "a.bin": "one" });
      },
      sandbox,
      steps: [
        "echo two > b.bin && git add b.bin && git commit -qm Big",
        "git show HEAD:b.bin | grep sha256",
        "rm b.bin && git checkout -q . && git lfs fsck",
      ],
    }));
});
