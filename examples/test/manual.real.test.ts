import { execFileSync } from "node:child_process";
import { globSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { wiring as codex } from "@anyagent/adapter-codex/testing";
import { expect, test } from "vitest";
import { environmentWith, inRepository, runProgram } from "../../test/program.js";
import { testBed } from "../../test/real-cli.js";

// The fleet's tests run its programs on a Temporal server, and the example adapter's run its own.
const testedElsewhere = ["docs/fleet.md", "docs/adapters.md"];

const blocks = globSync(["README.md", "docs/*.md"], { cwd: inRepository("") })
  .filter((page) => !testedElsewhere.includes(page))
  .flatMap((page) => {
    const found = readFileSync(inRepository(page), "utf8").matchAll(/^```ts\n(.*?)^```/gms);
    return [...found].map(([, code], index) => ({ page, number: index + 1, code }));
  });

/** What the manual leaves to the reader with `declare`. */
const supplied = {
  cwd: 'const cwd = "my-project";',
  id: 'const { sessionId: id } = await create("codex").run("Begin.");',
  lookUp: "const lookUp = async () => 4217;",
  agent: `const agent = new (await import("anyagent/runner")).Agent({
    name: "Guide", instructions: "Be brief.", provider: "claude-code" });`,
};

/** A project in which the packages are installed, beside a repository called `my-project`. */
function projectFor({ folder, model }) {
  const project = folder("reader");
  const links = {
    zod: "examples/node_modules/zod",
    anyagent: "packages/anyagent",
    ".cache/agents": ".cache/agents",
    ...Object.fromEntries(
      ["core", "testing", "adapter-codex"].map((name) => [`@anyagent/${name}`, `packages/${name}`]),
    ),
  };
  for (const [name, target] of Object.entries(links)) {
    const path = join(project, "node_modules", name);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(inRepository(target), path);
  }
  const cwd = folder("reader/my-project");
  const manifest = { name: "mine", scripts: { test: "node --version" } };
  writeFileSync(join(cwd, "package.json"), JSON.stringify(manifest));
  writeFileSync(join(cwd, "package-lock.json"), '{ "lockfileVersion": 3, "packages": {} }');
  const commit = "git init -q && git add -A && git -c user.name=t -c user.email=t@t commit -qm t";
  execFileSync("sh", ["-c", commit], { cwd, env: model.options.env });
  return project;
}

test.each(blocks)("code block $number of $page runs", async ({ code }) => {
  // It passes each of the manual's schemas.
  const json = { framework: "none", hasTests: true, available: true };
  const steps = [{ json, times: Infinity }];
  const [bed, codexBed] = [await testBed(claude, steps), await testBed(codex, steps)];
  const cwd = projectFor(bed);
  const program = code.replace(/^declare \w+ (\w+).*$/gm, (_line, name) => supplied[name]);
  writeFileSync(join(cwd, "main.mts"), program);
  const env = {
    ...codexBed.model.options.env,
    ...environmentWith(bed, claude, codex),
    CODEX_HOME: join(codexBed.model.home, ".codex"),
    OPENAI_BASE_URL: `${bed.model.url}/v1`,
    OPENAI_API_KEY: "dummy-key-for-tests",
  };
  const { exitCode, stderr } = await runProgram(join(cwd, "main.mts"), [], { cwd, env });
  expect(exitCode, stderr).toBe(0);

  // A page about testing brings a model of its own.
  if (code.includes("@anyagent/testing")) return;
  const told = [...bed.model.requests, ...codexBed.model.requests].map(({ text }) => text).join();
  for (const [, prompt] of code.matchAll(/(?:\.run\(|message: )"([^"]+)"/g)) {
    expect(told.includes(prompt), `The model got "${prompt}".`).toBe(true);
  }
});
