import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { wirings } from "../../../scripts/workspace.mjs";
import { projectSettings } from "../src/guard/names.js";
import { shellBed, warningsOf } from "./bed.js";

describe("the home", () => {
  test("shows the tools on PATH with what they load, and nothing else", async () => {
    const { add, at, sh, home, env } = shellBed();
    add({
      "~/.nvm/v1/lib/node_modules/tool/cli": '#!/bin/sh\ncat "$(dirname "$(realpath "$0")")/data"',
      "~/.nvm/v1/lib/node_modules/tool/data": "tool ran",
      "~/.nvm/v1/bin/.keep": "",
      "~/.cargo/bin/.keep": "",
      "~/.cargo/credentials.toml": "secret",
      "~/code/other/file": "secret",
      "node_modules/.bin/.keep": "",
      "~/private/tool": "#!secret",
    });
    symlinkSync("../lib/node_modules/tool/cli", at("~/.nvm/v1/bin/tool"));
    symlinkSync(at("~/private/tool"), at("node_modules/.bin/planted"));
    const PATH = [
      at("~/.nvm/v1/bin"),
      at("~/.cargo/bin"),
      at("node_modules/.bin"),
      home,
      env.PATH,
    ].join(":");
    expect(await sh(`tool; grep -Rs secret ${home} ~ node_modules`, { env: { PATH } })).toBe(
      "tool ran",
    );
  });

  test("shows what `read` names, by both of its paths, and keeps it unchanged", async () => {
    const { add, sh, home, read } = shellBed();
    add({ "~/.npmrc": "registry\n" });
    const script = `cat ~/.npmrc ${home}/.npmrc; echo x >> ~/.npmrc`;
    expect(await sh(script)).toBe("");
    expect(await sh(script, { sandbox: { read: ["~/.npmrc", "~/missing"] } })).toBe(
      "registry\nregistry",
    );
    expect(read("~/.npmrc")).toBe("registry\n");
  });

  test("has the script of a hook that the settings name", async () => {
    const { add, sh } = shellBed(({ home }) => ({ settings: [join(home, ".acme.json")] }));
    add({
      "~/.acme.json": '{ "hook": "sh ~/scripts/guard.sh" }',
      "~/scripts/guard.sh": "echo no",
      "~/scripts/b.sh": "",
    });
    expect(await sh("sh ~/scripts/guard.sh; ls ~/scripts")).toBe("no\nguard.sh");
  });
});

test("settings that are links into a folder of dotfiles are followed", async () => {
  const { add, sh, at } = shellBed(({ home }) => ({ settings: [join(home, ".acme/rules")] }));
  add({ "~/dotfiles/deny": "denied", "~/dotfiles/other": "", "~/.acme/rules/.keep": "" });
  symlinkSync("../../dotfiles/deny", at("~/.acme/rules/deny"));
  expect(await sh("cat ~/.acme/rules/deny; ls ~/dotfiles")).toBe("denieddeny");
});

describe("write", () => {
  test("takes the place of cwd", async () => {
    const { add, agent, cwd, read } = shellBed();
    add({ "a.txt": "a" });
    const result = await agent.run("cat a.txt > dist/b; echo x > a.txt; echo c > ~/out/c; true", {
      sandbox: { write: ["dist", "~/out"] },
    });
    expect([read("dist/b"), read("a.txt"), read("~/out/c")]).toEqual(["a", "a", "c\n"]);
    expect(warningsOf(result)).toEqual([
      `The sandbox blocked a write to "${cwd}/a.txt". To allow it, add its folder to sandbox.write.`,
    ]);
  });

  test.each([
    [{ cwd: "~" }, "must hide"],
    [{ sandbox: { write: ["~"] } }, "must hide"],
    [{ sandbox: { write: [".", ".claude/hooks"] } }, "never writes"],
    [{ sandbox: { write: ["~/.codex/hooks"] } }, "never writes"],
    [{ sandbox: { write: ["out"] } }, "links out of the project"],
    [{ sandbox: { read: ["out"] } }, "links out of the project"],
    [{ sandbox: { write: ["a[1]"] } }, "whose name has"],
    [{ sandbox: { write: ["~/.gitconfig"] } }, "takes folders"],
    [{ sandbox: { wirte: [] } }, 'Did you mean "write"'],
    [{ sandbox: { network: ["https://example.com/x"] } }, "must be an array of hosts"],
    [{ sandbox: { network: ["*"] } }, "must be an array of hosts"],
    [{ sandbox: { network: ["localhost"] } }, "needs a port"],
    [{ attachments: ["out/id"] }, "links to a file that the sandbox hides"],
  ])("%j is refused", async (options, words) => {
    const { add, agent, at, read } = shellBed();
    add({ "~/.ssh/id": "secret" });
    symlinkSync(at("~/.ssh"), at("out"));
    const run = agent.run(`touch "${at("ran")}"`, { ...options, cwd: at(options.cwd ?? ".") });
    await expect(run).rejects.toThrow(words);
    expect(read("ran")).toBeUndefined();
  });
});

test("a project may lie in a CLI's own folder, as its worktrees do", async () => {
  const { add, sh, at, read } = shellBed();
  add({ "~/.codex/worktrees/a/notes": "", "~/.codex/auth.json": "secret" });
  expect(await sh("touch made; cat ../../auth.json", { cwd: at("~/.codex/worktrees/a") })).toBe("");
  expect(read("~/.codex/worktrees/a/made")).toBe("");
});

describe("git", () => {
  test("commits from a subfolder and from a linked worktree, with the user's ignore file", async () => {
    const { add, git, sh, at, read } = shellBed();
    add({ "top.txt": "t", "app/a.txt": "a", "~/.config/git/ignore": "*.log\n" });
    git("init", "-q");
    git("add", "-A");
    git("commit", "-qm", "First");
    git("worktree", "add", "-qb", "side", at("~/tree"));
    const work = "touch new x.log ../escaped; git add -A && git commit -qm Work";
    await sh(work, { cwd: at("app") });
    await sh(work, { cwd: at("~/tree") });
    expect(git("show", "--name-status", "--format=%an", "HEAD")).toBe("Test\n\nA\tapp/new\n");
    expect(git("show", "--name-status", "--format=%an", "side")).toBe("Test\n\nA\tnew\n");
    expect([read("escaped"), read("~/escaped")]).toEqual([undefined, undefined]);
  });

  test("is left nothing to run later", async () => {
    const { add, git, agent, at, read } = shellBed();
    git("init", "-q");
    git("init", "-q", "vendor/lib");
    git("config", "core.hooksPath", ".husky/_");
    git("config", "include.path", "../shared.gitconfig");
    add({ ".husky/pre-commit": "", "shared.gitconfig": "", "web/.claude/settings.json": "" });
    const targets = [
      ...[
        ".husky/pre-commit",
        "shared.gitconfig",
        ".git/commondir",
        ".git/objects/info/alternates",
      ],
      ...["vendor/lib/.git/hooks/pre-push", "vendor/lib/.git/config", "web/.claude/settings.json"],
      ...[".github/hooks/a.json", ".mcp.json"],
    ];
    const before = targets.map(read);
    const script = targets
      .map((path) => `mkdir -p $(dirname ${path}); echo "#" >> ${path}`)
      .join("\n");
    const result = await agent.run(`${script}\nmv .git moved; mkdir .github/workflows; true`);
    expect(targets.map(read)).toEqual(before);
    expect(readdirSync(at(".github"))).toEqual(["workflows"]);
    expect(git("rev-parse", "--git-common-dir")).toBe(".git\n");
    expect(warningsOf(result).join()).toContain("No option allows that");
  });

  test("finds no new repository in the subfolder that the agent worked in", async () => {
    const { add, git, agent, at } = shellBed();
    git("init", "-q");
    add({ "app/a.txt": "a" });
    const result = await agent.run("ls -d .git; mkdir -p .git/hooks", { cwd: at("app") });
    expect(result.text).toBe("");
    expect(readdirSync(at("app")).sort().join()).toMatch(/^(\.git-blocked-\w+,)+a\.txt$/);
    expect(warningsOf(result).join()).toContain("renamed");
  });

  test("works with an included file that is missing, and is not given one", async () => {
    const { git, sh, read } = shellBed();
    git("init", "-q");
    git("config", "include.path", "../local.gitconfig");
    expect(await sh("git status --porcelain && echo works; echo x > local.gitconfig")).toBe(
      "works",
    );
    expect(read("local.gitconfig")).toBeUndefined();
  });

  test("does not open the repository that a project's .git file names", async () => {
    const { add, git, sh, at } = shellBed();
    git("init", "-q", at("~/private"));
    add({ ".git": `gitdir: ${at("~/private/.git")}\n` });
    expect(await sh(`ls ${at("~/private/.git")}`)).toBe("");
  });
});

test("settings that are a link are refused, since a folder could take the link's place", async () => {
  const { add, agent, at, sh } = shellBed();
  add({ "ai/settings.json": "{}" });
  symlinkSync("ai", at(".claude"));
  await expect(agent.run("true")).rejects.toThrow(`cannot protect ${at(".claude")}`);
  expect(await sh("cat .claude/*", { sandbox: { write: [] } })).toBe("{}");
});

test("every file by which a project makes a CLI run code is protected", async () => {
  const traps = {
    cwd: "/project",
    hookCommand: "",
    pluginCode: "",
    mcpServer: { command: "", args: [] },
  };
  const laid = [...(await wirings()).values()]
    .flatMap(({ conformance }) => conformance.hostileProjects?.(traps) ?? [])
    .flatMap(({ project }) => Object.keys(project));
  const open = laid.filter(
    (path) => !projectSettings.some((name) => `${path}/`.startsWith(`${name}/`)),
  );
  expect(laid.length).toBeGreaterThan(20);
  // Installers edit `.env`. The script runs only when a protected file names it.
  expect(new Set(open)).toEqual(new Set([".env", "trap.js"]));
});
