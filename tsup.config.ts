import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "tsup";

// Runs in each package's folder. A package's entry points are whatever its manifest exposes.
const {
  name,
  exports,
  bin = {},
  devDependencies = {},
} = JSON.parse(readFileSync("package.json", "utf8"));
const built = JSON.stringify([exports, bin]).matchAll(/\.\/dist\/([\w/-]+)\.js/g);
const entry = Object.fromEntries([...built].map(([, file]) => [file, `src/${file}.ts`]));

// Every program loads every adapter, and import time grows with the number of files. So an
// adapter's entry points import each other, in place of sharing a chunk.
const unsplit = { splitting: false, external: Object.keys(entry).map((file) => `./${file}.js`) };

// For the same reason, a small library that is needed at once is a dev dependency, and so is bundled.
const licenceFiles = {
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

export default defineConfig({
  entry,
  format: "esm",
  target: "node18",
  clean: true,
  // Also merges the imports of one module, each of which Node would resolve again.
  treeshake: true,
  esbuildPlugins: [rawImports],
  removeNodeProtocol: false,
  ...(licences.length > 0 && {
    banner: { js: `/*!\nThis file includes:\n\n${licences.join("\n")}*/` },
  }),
  ...(name.includes("/adapter-") && unsplit),
});
