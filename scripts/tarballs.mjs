// Leaves one tarball for each package in .tarballs/.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pnpm, root } from "./workspace.mjs";

const destination = join(root, ".tarballs");
rmSync(destination, { recursive: true, force: true });
pnpm(["run", "build"]);
// pnpm rewrites `workspace:` ranges and adds the licence, which `npm pack` would not.
pnpm(["-r", "--filter", "./packages/*", "pack", "--pack-destination", destination], {
  stdio: "pipe",
});
console.log(`Install them together: npm install ${join(destination, "*.tgz")}`);
