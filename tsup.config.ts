import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

// Runs in each package's folder. A package's entry points are whatever its manifest exposes.
const {
  name,
  version,
  exports,
  bin = {},
  devDependencies = {},
} = JSON.parse(readFileSync("package.json", "utf8"));

function entriesOf(ending: "js" | "cjs") {
  const built = JSON.stringify([exports, bin]).matchAll(/\.\/dist\/([\w/-]+)\.(c?js)"/g);
  const files = [...built].filter((match) => match[2] === ending).map(([, file]) => file);
  return Object.fromEntries(files.map((file) => [file, `src/${file}.ts`]));
}

// Import time grows with the number of files. So a small library is a dev dependency, and is bundled.
const licenceFiles = {
  "@exodus/bytes": "LICENSE",
  diff: "LICENSE",
  json5: "LICENSE.md",
  leven: "license",
  marked: "LICENSE",
  "partial-json": "LICENSE",
  "strip-json-comments": "license",
};
const licences = Object.entries(licenceFiles)
  .filter(([library]) => library in devDependencies)
  .map(
    ([library, file]) => `${library}: ${readFileSync(`node_modules/${library}/${file}`, "utf8")}`,
  );

// `import text from "./file.js?raw"`, as in Vite, which runs the tests.
const rawImports = {
  name: "raw-imports",
  setup(build) {
    build.onResolve({ filter: /\?raw$/ }, ({ resolveDir, path }) => ({
      path: join(resolveDir, path.slice(0, -"?raw".length)),
      suffix: "?raw",
    }));
    build.onLoad({ filter: /\.js$/ }, ({ path, suffix }) =>
      suffix === "?raw" ? { contents: readFileSync(path), loader: "text" } : undefined,
    );
  },
};

/** Leaves what the filter matches to another file of the build. */
export const redirect = (filter: RegExp, path: string) => ({
  name: "redirect",
  setup(build) {
    build.onResolve({ filter }, ({ kind }) =>
      kind === "entry-point" ? undefined : { path, external: true },
    );
  },
});

/**
 * Writes `load.cjs`, with a function for each name that calls the `load` of its module. `require` is
 * the one way to load late that is synchronous on every Node, and that bundlers follow.
 */
export function writeLoader(modules: Record<string, string>): void {
  const lines = Object.entries(modules).map(
    ([name, module]) => `exports.${name} = () => require("${module}").load();\n`,
  );
  writeFileSync("dist/load.cjs", `"use strict";\n${lines.join("")}`);
}

// A package's builds run at once, so none of them may clean.
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
// The compiler writes declarations only for ES modules.
for (const file of Object.keys(entriesOf("cjs")))
  writeFileSync(`dist/${file}.d.cts`, `export * from "./${file}.js";\n`);
if (existsSync("src/body.ts")) writeLoader({ load: "./body.cjs" });

const banner =
  licences.length > 0 ? { js: `/*!\nThis file includes:\n\n${licences.join("\n")}*/` } : undefined;

const common = {
  target: "node18",
  // Also merges the imports of one module, each of which Node would resolve again.
  treeshake: true,
  removeNodeProtocol: false,
  banner,
};

/** The ES modules. In them, `src/body.ts` is loaded on the first call of its `load`. */
export const modules = {
  ...common,
  entry: entriesOf("js"),
  format: "esm",
  define: { "import.meta.release": JSON.stringify(`${name}@${version}`) },
  esbuildPlugins: [rawImports, redirect(/^\.\/body\.js$/, "./load.cjs")],
  // An adapter's entry points import each other, in place of sharing a chunk.
  ...(name.includes("/adapter-") && {
    splitting: false,
    external: Object.keys(entriesOf("js")).map((file) => `./${file}.js`),
  }),
};

/** Tree shaking passes through an ES module, in which esbuild hides `require` from a program's bundler. */
const plainRequire = {
  name: "plain-require",
  renderChunk: (code: string) => ({ code: code.replaceAll('__require("', 'require("') }),
};

/** What is loaded late, and what that needs of other packages. */
export const bodies = {
  ...common,
  entry: entriesOf("cjs"),
  format: "cjs",
  splitting: false,
  define: { "import.meta.url": "__filename" },
  esbuildPlugins: [rawImports],
  plugins: [plainRequire],
};

export default [modules, bodies].filter(({ entry }) => Object.keys(entry).length > 0);
