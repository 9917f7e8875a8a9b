import { execFileSync } from "node:child_process";
import { cpSync, globSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { wiring as codex } from "@anyagent/adapter-codex/testing";
import { expect, test } from "vitest";
import { environmentWith, inRepository, runProgram } from "../../test/program.js";
import { lacksSandbox, testBed } from "../../test/real-cli.js";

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
  choose: "const choose = async (_question, options) => options[0];",
  run: 'const run = (await import("anyagent")).create("codex").run("Begin.");',
  lookUp: "const lookUp = async () => 4217;",
  agent: `const agent = new (await import("anyagent/runner")).Agent({
    name: "Guide", instructions: "Be brief.", provider: "claude-code" });`,
};

function requestTo(method) {
  const messages = [{ role: "user", parts: [{ type: "text", text: "Hello." }] }];
  const init = { method, body: method === "POST" ? JSON.stringify({ messages }) : undefined };
  const request = `new Request("http://localhost/", ${JSON.stringify(init)})`;
  return `console.log(await (await ${method}(${request})).text());`;
}

/** A project in which the packages are installed, beside a repository called `my-project`. */
function projectFor({ folder, model }) {
  const project = folder("reader");
  const links = {
    zod: "examples/node_modules/zod",
    ai: "packages/ai-sdk/node_modules/ai",
    anyagent: "packages/anyagent",
    ".cache/agents": ".cache/agents",
    ...Object.fromEntries(
      ["core", "testing", "adapter-codex", "ai-sdk", "otel"].map((name) => [
        `@anyagent/${name}`,
        `packages/${name}`,
      ]),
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
  cpSync(cwd, join(project, "pull-request"), { recursive: true });
  return project;
}

test.for(blocks)("code block $number of $page runs", async ({ code }, { skip }) => {
  skip(lacksSandbox && code.includes("anyagent/sandbox"));
  // It passes each of the manual's schemas.
  const json = { framework: "none", hasTests: true, available: true, findings: [] };
  const steps = [{ json, times: Infinity }];
  const [bed, codexBed] = [await testBed(claude, steps), await testBed(codex, steps)];
  const cwd = projectFor(bed);
  const program = code.replace(/^declare \w+ (\w+).*$/gm, (_line, name) => supplied[name]);
  // A route does nothing until a request comes, so one is made and its stream is read to the end.
  const route = /^export (?:async )?function (GET|POST)/m.exec(code)?.[1];
  writeFileSync(join(cwd, "main.mts"), route ? program + requestTo(route) : program);
  const env = {
    ...codexBed.model.options.env,
    ...environmentWith(bed, claude, codex),
    CODEX_HOME: join(codexBed.model.home, ".codex"),
    OPENAI_BASE_URL: `${bed.model.url}/v1`,
    OPENAI_API_KEY: "dummy-key-for-tests",
  };
  const { exitCode, stdout, stderr } = await runProgram(join(cwd, "main.mts"), [], { cwd, env });
  expect(exitCode, stderr).toBe(0);
  if (route) expect(stdout).toMatch(/"type":"(data-)?done"/);

  // A page about testing brings a model of its own.
  if (code.includes("@anyagent/testing")) return;
  const told = [...bed.model.requests, ...codexBed.model.requests].map(({ text }) => text).join();
  for (const [, prompt] of code.matchAll(/(?:\.run\(|message: |prompt: )"([^"]+)"/g)) {
    expect(told.includes(prompt), `The model got "${prompt}".`).toBe(true);
  }
});
