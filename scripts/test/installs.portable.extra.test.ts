// Started by check-installs.mjs, which makes the installs.
import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { wiring as goose } from "@anyagent/adapter-goose/testing";
import { build as esbuild } from "esbuild";
import { build as tsup } from "tsup";
import { beforeAll, describe, expect, test } from "vitest";
import { environmentWith, inRepository } from "../../test/program.js";
import { testBed } from "../../test/real-cli.js";

const exec = promisify(execFile);
const installed = join(process.env.INSTALLS, "tarballs");
const source = join(installed, "installer.js");
// With no node_modules above it, so a bundle has only itself.
const shipped = join(process.env.INSTALLS, "shipped");
const runtime = (name) => inRepository(`.cache/${name}/node_modules/.bin/${name.split("-")[0]}`);

beforeAll(async () => {
  copyFileSync(inRepository("scripts/test/fixtures/installer.js"), source);
  for (const [format, file] of [
    ["esm", "esbuild.mjs"],
    ["cjs", "esbuild.cjs"],
  ]) {
    const options = { entryPoints: [source], bundle: true, platform: "node", format };
    const { warnings } = await esbuild({ ...options, outfile: join(shipped, file) });
    expect(warnings).toEqual([]);
  }
  const own = { config: false, silent: true, noExternal: [/./] };
  await tsup({ ...own, entry: { tsup: source }, format: "esm", outDir: shipped });
  writeFileSync(join(shipped, "package.json"), '{ "type": "module" }');
});

describe.each([
  ["an esbuild ESM bundle", runtime("node-20"), join(shipped, "esbuild.mjs")],
  ["an esbuild CJS bundle", runtime("node-20"), join(shipped, "esbuild.cjs")],
  ["a tsup ESM bundle", runtime("node-20"), join(shipped, "tsup.js")],
  ["Bun", runtime("bun"), source],
  ["Deno", runtime("deno"), "run", "--allow-all", source],
])("an installer on %s", (_name, program, ...args) => {
  function start(bed, mode) {
    const quiet = { DENO_NO_UPDATE_CHECK: "1", BUN_RUNTIME_TRANSPILER_CACHE_PATH: "0" };
    const env = { ...environmentWith(bed, claude, goose), ...quiet };
    return exec(program, [...args, mode, bed.cwd], { cwd: shipped, env, timeout: 120_000 });
  }
  const resultOf = async (running) => {
    const { stdout, stderr } = await running;
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  };
  const expectNothingLeft = async (bed) => {
    const ours = () =>
      readdirSync(bed.model.options.env.TMPDIR).filter((name) =>
        /^anyagent-[\da-f-]{36}$/.test(name),
      );
    await expect.poll(() => [...bed.processes(), ...ours()], { timeout: 15_000 }).toEqual([]);
  };
  const longTask = [{ shell: "(setsid sleep 200 &); echo > started; sleep 200" }];

  test("runs a task with a host tool and a schema, and undoes it", async () => {
    const bed = await testBed(claude, [
      { tool: { server: "vendor", name: "licence", input: {} } },
      { shell: "echo changed > app.js; touch added" },
      { json: { key: "K-42" } },
      { say: "Goodbye.", times: 2 },
    ]);
    bed.add({ "app.js": "mine\n" });
    expect(await resultOf(start(bed, "task"))).toEqual({
      found: ["claude-code", "goose"],
      version: claude.pinned.version,
      auth: "authenticated",
      json: { key: "K-42" },
      changed: ["added", "app.js"],
      text: "Goodbye.",
    });
    expect(bed.model.requests[1].text).toContain("K-42");
    expect([readdirSync(bed.cwd), bed.read("app.js")]).toEqual([["app.js"], "mine\n"]);
    await expectNothingLeft(bed);
  });

  test("leaves nothing after an abort", async () => {
    const bed = await testBed(claude, longTask);
    expect(await resultOf(start(bed, "abort"))).toBe("Aborted");
    await expectNothingLeft(bed);
  });

  test("leaves nothing when it is killed", async () => {
    const bed = await testBed(claude, longTask);
    const running = start(bed, "hang");
    await expect.poll(() => bed.read("started"), { timeout: 60_000 }).toBeDefined();
    running.child.kill("SIGKILL");
    await expect(running).rejects.toMatchObject({ signal: "SIGKILL" });
    await expectNothingLeft(bed);
  });

  test("loads the libraries that it needs late", async () => {
    const bed = await testBed(claude, [{ say: "Hello." }]);
    const folder = join(bed.model.home, ".config/goose");
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "permission.yaml"), "user:\n  always_allow: [shell]\n");
    expect(await resultOf(start(bed, "libraries"))).toEqual({
      content: "Hello.",
      refusal: expect.stringContaining("lets shell run unasked"),
    });
  });
});
