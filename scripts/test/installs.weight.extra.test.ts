// Started by check-installs.mjs, which makes the installs. It prints the sizes in docs/install.md.
import { execFile } from "node:child_process";
import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { inRepository } from "../../test/program.js";
import { readJson, root } from "../workspace.mjs";

const exec = promisify(execFile);
const installed = (name) => join(process.env.INSTALLS, name);
const node20 = inRepository(".cache/node-20/node_modules/.bin/node");

/** What npm has really put there, which leaves out what is only for other platforms. */
function weigh(name) {
  const cwd = join(installed(name), "node_modules");
  const names = Object.keys(readJson(join(cwd, ".package-lock.json")).packages);
  const sizes = globSync("**", { cwd }).map((path) => statSync(join(cwd, path)));
  const bytes = sizes.reduce((sum, each) => sum + (each.isFile() ? each.size : 0), 0);
  console.log(`Installing ${name}: ${names.length} packages, ${(bytes / 1e6).toFixed(1)} MB`);
  return names;
}

/** The files in a minified bundle of all that `specifier` exports. */
async function bundle(specifier) {
  const { metafile, outputFiles } = await build({
    stdin: { contents: `export * from "${specifier}";`, resolveDir: installed("anyagent") },
    ...{
      bundle: true,
      minify: true,
      platform: "node",
      format: "esm",
      write: false,
      metafile: true,
    },
  });
  console.log(`Bundling ${specifier}: ${Math.round(outputFiles[0].contents.length / 1e3)} kB`);
  return Object.keys(metafile.inputs);
}

test("anyagent installs fewer than 90 packages, and no web framework", () => {
  const names = weigh("anyagent");
  expect(names).toContain("node_modules/anyagent");
  expect(names.length).toBeLessThan(90);
  expect(names.filter((name) => /\/(express|hono)$/.test(name))).toEqual([]);
  expect(weigh("codex").length).toBeLessThan(names.length);
});

test("that install has each name that the manual imports from anyagent", async () => {
  const pages = globSync(["README.md", "docs/*.md", "packages/*/README.md"], { cwd: root });
  const manual = pages.map((page) => readFileSync(join(root, page), "utf8")).join("\n");
  const imports = [...manual.matchAll(/^import \{([^}]+)\} from "(anyagent[^"]*)"/gm)].flatMap(
    ([, names, from]) => {
      const values = names.split(",").map((name) => name.trim().split(" ")[0]);
      return values.filter((name) => name && name !== "type").map((name) => [from, name]);
    },
  );
  expect(imports).toContainEqual(["anyagent/tools", "serveTools"]);
  const code = `for (const [from, name] of ${JSON.stringify(imports)})
    if (!(name in (await import(from)))) console.log(from, name);`;
  const options = { cwd: installed("anyagent") };
  expect((await exec(node20, ["--input-type=module", "-e", code], options)).stdout).toBe("");
});

test("a bundle that imports only anyagent holds no AI SDK, MCP or sandbox code", async () => {
  const heavy =
    /node_modules\/(ai|@ai-sdk|@openrouter|@modelcontextprotocol|@[\w-]+\/sandbox[\w-]*)\//;
  const heavyIn = async (specifier) =>
    new Set((await bundle(specifier)).flatMap((file) => heavy.exec(file)?.[1] ?? []));
  expect(await heavyIn("anyagent")).toEqual(new Set());
  expect(await heavyIn("anyagent/tools")).toEqual(new Set(["@modelcontextprotocol"]));
  expect(await heavyIn("anyagent/runner")).toContain("ai");
});
