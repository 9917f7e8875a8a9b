import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

// Runs in each package's folder. A package's entry points are whatever its manifest exposes.
const { name, exports, bin = {} } = JSON.parse(readFileSync("package.json", "utf8"));
const built = JSON.stringify([exports, bin]).matchAll(/\.\/dist\/([\w/-]+)\.js/g);
const entry = Object.fromEntries([...built].map(([, file]) => [file, `src/${file}.ts`]));

// Every program loads every adapter, and import time grows with the number of files. So an
// adapter's entry points import each other, in place of sharing a chunk.
const unsplit = { splitting: false, external: Object.keys(entry).map((file) => `./${file}.js`) };

export default defineConfig({
  entry,
  format: "esm",
  target: "node18",
  clean: true,
  removeNodeProtocol: false,
  ...(name.includes("/adapter-") && unsplit),
});
