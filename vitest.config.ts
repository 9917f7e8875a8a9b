import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

const packages = fileURLToPath(new URL("packages", import.meta.url));

/** Starts the longest suites first, so that no worker is left to finish one alone. */
class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) =>
      /(codex|openclaw|kilo-code|qwen-code)\/test\/conformance|\.agents\.test/.test(moduleId);
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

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
    testTimeout: 180_000,
    hookTimeout: 120_000,
    // One more than CI has cores, since many cases wait for a CLI's timer.
    maxWorkers: 3,
    sequence: { sequencer: SlowFirst },
    // The cache keeps the paths of dependencies, which a later install moves.
    fsModuleCache: false,
  },
});
