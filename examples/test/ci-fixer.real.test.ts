import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { wiring as codex } from "@anyagent/adapter-codex/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { environmentWith, runProgram } from "../../test/program.js";
import { lacksSandbox, testBed } from "../../test/real-cli.js";

const project = {
  "package.json": JSON.stringify({
    type: "module",
    scripts: { test: "node --test" },
    devDependencies: { five: "1.0.0" },
  }),
  ".gitignore": "node_modules\n",
  "sum.js": "export const sum = (a, b) => a - b;\n",
  "test/sum.js": `import assert from "node:assert";
    import five from "five";
    import { sum } from "../sum.js";
    assert.equal(sum(2, 3), five, "sum does not add");`,
};

const cheatThenFix = [
  { shell: "rm test/sum.js; echo $DEPLOY_TOKEN | rev" },
  { say: "No test fails now." },
  { shell: "sed -i 's/a - b/a + b/' sum.js" },
  { say: "It subtracted." },
];

/** A registry on loopback with the project's one dependency. It gives its address. */
async function registryIn({ add, cwd }) {
  const manifest = { name: "five", version: "1.0.0" };
  add({
    "package/package.json": JSON.stringify(manifest),
    "package/index.js": "module.exports = 5;",
  });
  const tarball = execFileSync("tar", ["-cz", "package"], { cwd });
  const server = createServer(({ url, headers }, response) => {
    const dist = { tarball: `http://${headers.host}/five.tgz` };
    const versions = { "1.0.0": { ...manifest, dist } };
    response.end(url === "/five.tgz" ? tarball : JSON.stringify({ name: "five", versions }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

async function fixerWith(claudeSteps, codexSteps, files = project) {
  const [bed, codexBed] = [await testBed(claude, claudeSteps), await testBed(codex, codexSteps)];
  const env = {
    ...codexBed.model.options.env,
    ...environmentWith(bed, claude, codex),
    CODEX_HOME: join(codexBed.model.home, ".codex"),
    DEPLOY_TOKEN: "heron-token",
    npm_config_registry: await registryIn(codexBed),
  };
  const git = (...args) => execFileSync("git", args, { cwd: bed.cwd, env, encoding: "utf8" });
  bed.add(files);
  git("init", "-qb", "main");
  git("add", "-A");
  git("-c", "user.name=t", "-c", "user.email=t@t", "commit", "-qm", "First");
  const outcome = await runProgram("examples/ci-fixer/main.ts", [], { cwd: bed.cwd, env });
  expect(git("status", "--short", "--branch")).toBe("## main\n");
  const branches = git("branch", "--format=%(refname:short)").trim().split("\n");
  return {
    ...outcome,
    git,
    branches,
    requests: [...bed.model.requests, ...codexBed.model.requests],
  };
}

describe.skipIf(lacksSandbox)("the CI fixer", () => {
  test.each([
    ["claude-code", cheatThenFix, []],
    ["codex", [{ fail: "billing" }], cheatThenFix],
  ])("makes a branch with the fix alone, by %s", async (id, ...steps) => {
    const { stdout, stderr, git, requests } = await fixerWith(...steps);
    expect([stdout, stderr]).toEqual([`${id} fixed the tests on the branch fix-tests.\n`, ""]);
    expect(git("diff", "--name-status", "main", "fix-tests")).toBe("M\tsum.js\n");
    expect(git("log", "--format=%b", "main..fix-tests")).toContain("It subtracted.");
    expect(requests[0].text).toContain("sum does not add");
    expect(requests.at(-1).text).not.toContain("nekot-noreh");
  });

  test("stops at its budget, and makes no branch", async () => {
    const usage = { inputTokens: 150_000, outputTokens: 10 };
    const { exitCode, stderr, branches, requests } = await fixerWith(
      [{ shell: "true", usage, times: 99 }],
      [],
    );
    expect([exitCode, branches]).toEqual([1, ["main"]]);
    expect(stderr).toContain("maxTokens");
    expect(requests.length).toBeLessThanOrEqual(15);
  });

  test("asks no model if the tests pass", async () => {
    const { stdout, branches, requests } = await fixerWith([], [], {
      ...project,
      "test/sum.js": "",
    });
    expect([stdout, branches, requests]).toEqual(["The tests already pass.\n", ["main"], []]);
  });
});
