import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  resolve: {
    // Tests run the sources, so an edit needs no build. Tests that start a host use `dist`.
    alias: [
      { find: /^@anyagent\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@anyagent\/([\w-]+)\/([\w-]+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: {
    include: ["{packages/*,examples,scripts}/test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    // The cache keeps the paths of dependencies, which a later install moves.
    fsModuleCache: false,
  },
});
