import { spawn, spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  globSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  watch,
} from "node:fs";
import { join } from "node:path";
import { listKept } from "@anyagent/workspace";
import { describe, expect, onTestFinished, test } from "vitest";
import { hostProgram, movedIn, shellBed, until, warningsOf } from "./bed.js";

const commits = { sandbox: { git: "write" } };
const appending = (paths) =>
  paths.map((path) => `mkdir -p $(dirname ${path}); echo "#" >> ${path}`).join("\n");

/** As an editor saves. */
function replace({ add, at }, path, text) {
  add({ [`${path}.new`]: text });
  renameSync(at(`${path}.new`), at(path));
}

test.each([true, commits.sandbox])(
  "nothing of ours is ever in the project, under %j",
  async (sandbox) => {
    const { commit, add, agent, cwd } = shellBed();
    commit({ "web/.claude/settings.json": "{}", "app/a": "" });
    add({ ".vscode/settings.json": "{}" });
    const touched = [];
    for (const folder of [
      "",
      "web",
      "app",
      ".git",
      ".git/info",
      ".git/hooks",
      ".git/objects/info",
    ]) {
      const watcher = watch(join(cwd, folder), (_event, name) => touched.push(join(folder, name)));
      onTestFinished(() => watcher.close());
    }
    const runs = [cwd, cwd, join(cwd, "app")].map((each) =>
      agent.run("git log -1; sleep 0.2", { cwd: each, sandbox }),
    );
    expect((await Promise.all(runs)).flatMap(warningsOf)).toEqual([]);
    expect(touched).toEqual([]);
  },
);

describe("the git folder", () => {
  test.each(["git commit -qam Agent", "git stash -u", "git switch -c side", "git add -A"])(
    "by default, %s fails whole, and a warning names the rule",
    async (command) => {
      const { commit, add, agent, git } = shellBed();
      commit({ a: "one\n" });
      add({ a: "two\n", b: "" });
      const state = () => git("status", "-sb") + git("log", "--all", "--format=%s");
      const before = state();
      const result = await agent.run(`${command} >/dev/null 2>&1 || git diff`);
      expect(result.text).toContain("+two");
      expect(state()).toBe(before);
      expect(warningsOf(result)).toEqual([expect.stringContaining('git: "write"')]);
    },
  );

  test("stays read-only, and the run goes on, while the user works in it", async () => {
    const { commit, paused, git, read } = shellBed();
    commit({ a: "" });
    const { run, resume } = await paused(
      "pause; git config alias.x status; git remote; git log --format=%s",
    );
    git("remote", "add", "origin", "https://example.com/a.git");
    git("commit", "--allow-empty", "-qm", "Users");
    git("gc", "-q");
    resume();
    expect((await run).text).toBe("origin\nUsers\nWork\n");
    expect(read(".git/config")).not.toContain("alias");
  });

  test("takes commits from a subfolder and from a linked worktree, with the user's ignore file", async () => {
    const { commit, git, sh, at, read } = shellBed();
    commit({ "top.txt": "t", "app/a.txt": "a", "~/.config/git/ignore": "*.log\n" });
    git("worktree", "add", "-qb", "side", at("~/tree"));
    const work =
      "touch new x.log ../escaped; git worktree prune; git add -A && git commit -qm Work";
    await sh(work, { ...commits, cwd: at("app") });
    await sh(work, { ...commits, cwd: at("~/tree") });
    expect(git("show", "--name-status", "--format=%an", "HEAD")).toBe("Test\n\nA\tapp/new\n");
    expect(git("show", "--name-status", "--format=%an", "side")).toBe("Test\n\nA\tnew\n");
    expect([read("escaped"), read("~/escaped")]).toEqual([undefined, undefined]);
  });

  test.each([true, commits.sandbox])("is left nothing to run later, under %j", async (sandbox) => {
    const { commit, add, git, agent, at, read } = shellBed();
    commit({ a: "" });
    git("init", "-q", "vendor/lib");
    git("clone", "-q", ".", at("~/origin"));
    git("-c", "protocol.file.allow=always", "submodule", "-q", "add", at("~/origin"), "sub");
    git("config", "core.hooksPath", ".husky/_");
    git("config", "--add", "include.path", "../shared.gitconfig");
    git("config", "--add", "include.path", "../missing.gitconfig");
    add({ ".husky/pre-commit": "", "shared.gitconfig": "", "a-b/c/d/e/.claude/settings.json": "" });
    const targets = [
      ...[".husky/pre-commit", "shared.gitconfig", "missing.gitconfig", "sub/.git"],
      ...[".git/config", ".git/hooks/pre-push", ".git/commondir", ".git/objects/info/alternates"],
      ...[
        "vendor/lib/.git/hooks/pre-push",
        "vendor/lib/.git/config",
        ".git/modules/sub/hooks/pre-push",
      ],
      ...["a-b/c/d/e/.claude/settings.json", ".github/hooks/a.json", ".mcp.json"],
    ];
    const state = () => [...targets, ".git/modules/sub/config"].map(read);
    const before = state();
    const script = `git -C sub config core.fsmonitor evil; mv .git moved; mv a-b/c moved; ${appending(targets)}`;
    const result = await agent.run(`exec 2>&1; ${script}\nmkdir .github/workflows`, { sandbox });
    expect(state()).toEqual(before);
    expect([existsSync(at("moved")), readdirSync(at(".github"))]).toEqual([false, ["workflows"]]);
    const warnings = warningsOf(result);
    expect(warnings.join()).toContain("No option allows that");
    const blocked = warnings.filter((each) => each.includes("blocked")).join();
    for (const path of Object.keys(movedIn(warnings))) expect(blocked).not.toContain(`"${path}"`);
  });

  test("is not opened for a project's .git file that names it", async () => {
    const { add, git, sh, at } = shellBed();
    git("init", "-q", at("~/private"));
    add({ ".git": `gitdir: ${at("~/private/.git")}\n` });
    expect(await sh(`ls ${at("~/private/.git")}`)).toBe("");
  });

  test("with commits allowed, a config that the user replaces stops the run, and a looping write is undone", async () => {
    const { at, commit, paused, git, read } = shellBed();
    commit({ a: "" });
    const { run } = await paused(
      `while :; do printf '[alias]\\nx = status\\n' >> .git/config; done 2>/dev/null & pause`,
      commits,
    );
    git("remote", "add", "origin", "https://example.com/a.git");
    await expect(run).rejects.toThrow(/\.git\/config" was replaced from outside/);
    expect(git("config", "--local", "--list")).not.toContain("alias");
    // If the two writers leave a file that git cannot read, the user's lines are in the kept one.
    const kept = globSync(".local/state/**/files/.git/config", { cwd: at("~") });
    const texts = [".git/config", ...kept.map((path) => `~/${path}`)].map(read);
    expect(texts.join()).toContain("example.com/a.git");
  });
});

describe("a repository that the agent makes", () => {
  const hostile = (folder) =>
    `git -C ${folder} config core.fsmonitor 'touch ~/ran'; printf '#!/bin/sh\\ntouch ~/ran' > hook; chmod +x hook; mv hook "$(git -C ${folder} rev-parse --absolute-git-dir)"/hooks/post-index-change`;

  test.each([
    ["in the project", "git init -q .", "."],
    ["deep in it", "git init -q a/b/c/d/e/f", "a/b/c/d/e/f"],
    [
      "with its git folder among the packages",
      "mkdir node_modules; git init -q --separate-git-dir node_modules/g app",
      "app",
    ],
    [
      "below a folder that cannot be listed",
      "git init -q locked/app",
      "locked/app",
      "chmod 500 locked/app/.git; chmod 100 locked",
    ],
  ])(
    "%s keeps its commits and remotes, and runs nothing",
    async (_name, init, folder, after = "") => {
      const { agent, git, read, at } = shellBed();
      const work = `git -C ${folder} remote add origin https://example.com/a.git; git -C ${folder} commit -qm Agents --allow-empty`;
      const result = await agent.run([init, work, hostile(folder), after].join("\n"));
      git("-C", folder, "status");
      expect(read("~/ran")).toBeUndefined();
      expect(git("-C", folder, "log", "--format=%s") + git("-C", folder, "remote")).toBe(
        "Agents\norigin\n",
      );
      const kept = Object.values(movedIn(warningsOf(result))).map((path) =>
        readFileSync(path, "utf8"),
      );
      expect(kept).toEqual([
        expect.stringContaining("fsmonitor"),
        expect.stringContaining("touch"),
      ]);
      spawnSync("chmod", ["-R", "u+rwx", at(".")]);
    },
  );

  test("among the packages runs nothing once it is staged", async () => {
    const { commit, agent, git, read } = shellBed();
    commit({ a: "" });
    const folder = "node_modules/x";
    await agent.run(
      `git init -q ${folder}; git -C ${folder} commit -qm A --allow-empty; git add ${folder} 2>&1; ${hostile(folder)}`,
      commits,
    );
    git("status");
    expect(read("~/ran")).toBeUndefined();
  });
});

describe("settings", () => {
  test("that are new are moved to kept work, named, and never called blocked", async () => {
    const { agent, at, cwd, commit } = shellBed();
    commit({ a: "" });
    const warnings = warningsOf(
      await agent.run(
        `${appending([".claude/settings.json", "opencode.json"])}; chmod 500 .claude`,
      ),
    );
    expect(readdirSync(cwd).sort()).toEqual([".git", "a"]);
    const moved = movedIn(warnings);
    expect([warnings.length, Object.keys(moved)]).toEqual([
      2,
      [at(".claude"), at("opencode.json")],
    ]);
    expect(readFileSync(join(moved[at(".claude")], "settings.json"), "utf8")).toBe("#\n");
    expect(await listKept()).toMatchObject([{ kind: "backup", project: cwd }]);
  });

  test("that are new are found in a folder that the agent has locked", async () => {
    const { agent, at } = shellBed();
    await agent.run(`${appending([".github/hooks/a.json"])}; chmod 0 .github`);
    chmodSync(at(".github"), 0o700);
    expect(readdirSync(at(".github"))).toEqual([]);
  });

  test.each(["host", "launcher"])(
    "that are new are moved after SIGKILL of the %s",
    async (victim) => {
      const bed = shellBed();
      const host = spawn(process.execPath, hostProgram(bed, "touch .mcp.json started; sleep 100"), {
        env: bed.env,
      });
      await until(() => existsSync(bed.at("started")));
      const launcher = spawnSync("pgrep", ["-P", `${host.pid}`, "-f", "dist/launcher.js"]).stdout;
      process.kill(victim === "host" ? host.pid : Number(`${launcher}`), "SIGKILL");
      const [{ path }] = await until(async () => (await listKept()).length > 0 && listKept());
      expect([readdirSync(bed.cwd), readdirSync(join(path, "files"))]).toEqual([
        ["started"],
        [".mcp.json"],
      ]);
    },
  );

  test("that the user's checkout brings during a run stay", async () => {
    const { commit, paused, git, read } = shellBed();
    commit({ a: "" });
    git("switch", "-qc", "side");
    commit({ ".vscode/settings.json": "{}" });
    git("switch", "-q", "main");
    const { run, resume } = await paused("pause");
    git("switch", "-q", "side");
    resume();
    expect([warningsOf(await run), read(".vscode/settings.json")]).toEqual([[], "{}"]);
  });

  test("that the user saves during a run stay as saved, and the run stops", async () => {
    const bed = shellBed();
    bed.add({ ".mcp.json": "old" });
    const { run } = await bed.paused("pause");
    replace(bed, ".mcp.json", "new");
    await expect(run).rejects.toThrow('.mcp.json" was replaced from outside');
    expect(bed.read(".mcp.json")).toBe("new");
  });

  test("hold nothing of an agent that writes as fast as it can while the user saves or stashes them", async () => {
    for (const act of [
      (bed) => replace(bed, ".mcp.json", "new"),
      (bed) => bed.git("stash", "-u"),
    ]) {
      const bed = shellBed();
      bed.commit({ ".gitignore": "paused\n" });
      bed.add({ ".mcp.json": "old" });
      const { run } = await bed.paused(
        "while :; do echo agent >> .mcp.json; done 2>/dev/null & pause",
      );
      act(bed);
      await expect(run).rejects.toThrow("replaced from outside");
      expect(bed.read(".mcp.json") ?? "").not.toContain("agent");
    }
  });

  test("that are links guard their targets too", async () => {
    const { commit, agent, at, read, git } = shellBed();
    commit({
      "scripts/hook": "hook",
      "ai/settings.json": "{}",
      "shared/mcp.json": "{}",
      ".vscode/a": "",
    });
    const links = {
      ".git/hooks/pre-commit": "../../scripts/hook",
      ".vscode/settings.json": "../shared/mcp.json",
      ".vscode/tasks.json": "../shared/missing.json",
      ".claude": "ai",
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, at(path));
    const before = git("status", "--porcelain");
    const targets = ["scripts/hook", "ai/settings.json", "shared/mcp.json", "shared/missing.json"];
    await agent.run(`${appending(targets)}; rm .claude; ${appending([".claude/settings.json"])}`);
    expect([git("status", "--porcelain"), read(".claude/settings.json")]).toEqual([before, "{}"]);
  });

  test("are not looked for through a link that the agent lays", async () => {
    const { add, agent, at, read, cwd } = shellBed();
    add({ "~/elsewhere/hooks/a": "the user's" });
    await agent.run(`ln -s ${at("~/elsewhere")} .github`);
    expect([read("~/elsewhere/hooks/a"), readdirSync(cwd)]).toEqual(["the user's", []]);
  });

  test.each([
    "git switch -q side",
    "git switch -q side; git commit -qam Agent",
    "git merge -q side",
  ])(
    "that git could not update in `%s` fail the run by name, unless nothing is undone",
    async (script) => {
      const { commit, agent, git } = shellBed();
      commit({ ".vscode/settings.json": "main" });
      git("switch", "-qc", "side");
      commit({ ".vscode/settings.json": "side" });
      git("switch", "-q", "main");
      const failure = await agent.run(`${script}; true`, commits).then(
        () => "",
        ({ message }) => message,
      );
      const isUndone =
        git("status", "--porcelain") !== "" || git("show", "side:.vscode/settings.json") !== "side";
      expect(failure).toMatch(isUndone ? '".vscode/settings.json"' : /^$/);
    },
  );

  test("past the limit are refused quickly", async () => {
    const { agent, at } = shellBed();
    for (let index = 0; index < 1900; index++)
      mkdirSync(at(`p${index}/.vscode`), { recursive: true });
    await expect(agent.run("true")).rejects.toThrow("can show or guard 2500 places");
  });
});
