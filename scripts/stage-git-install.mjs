// `npm install git+...` installs only the root package, so the root stands in for `anyagent`:
// it gets that package's `dist`, with the other packages in `dist/node_modules`.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pnpm, root, shippedPackages } from "./workspace.mjs";

// Not the user agent: npm keeps the one that it inherits, as when a pnpm script starts it.
if (process.env.npm_execpath?.endsWith("npm-cli.js")) {
  // Without CI, pnpm would ask before it replaces the node_modules that npm has just made.
  pnpm(["install", "--frozen-lockfile"], { env: { CI: "true" } });
  pnpm(["run", "build"]);
  const [meta, ...others] = shippedPackages();
  const dist = join(root, "dist");
  rmSync(dist, { recursive: true, force: true });
  cpSync(join(meta.folder, "dist"), dist, { recursive: true });
  for (const { folder, manifest } of others) {
    for (const name of ["package.json", ...manifest.files]) {
      cpSync(join(folder, name), join(dist, "node_modules", manifest.name, name), {
        recursive: true,
      });
    }
  }
}
