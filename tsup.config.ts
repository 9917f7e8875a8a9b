import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

// Runs in each package's folder. A package's entry points are whatever its manifest exposes.
const { exports, bin = {} } = JSON.parse(readFileSync("package.json", "utf8"));
const built = JSON.stringify([exports, bin]).matchAll(/\.\/dist\/([\w/-]+)\.js/g);
const entry = Object.fromEntries([...built].map(([, name]) => [name, `src/${name}.ts`]));

export default defineConfig({
  entry,
  format: "esm",
  target: "node18",
  clean: true,
  removeNodeProtocol: false,
});
