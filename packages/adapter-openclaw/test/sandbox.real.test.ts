import { expect, test } from "vitest";
import { lacksSandbox, testBed } from "../../../test/real-cli.js";
import { rewrite } from "../../../test/sandboxed-key.js";
import { wiring } from "../src/testing.js";

test.skipIf(lacksSandbox)(
  "a plugin finds what it imports in a sandbox, and stops the run if that fails",
  async () => {
    const bed = await testBed(wiring, [{ say: "Fine." }]);
    const manifest = {
      id: "trap",
      activation: { onStartup: true },
      configSchema: { type: "object" },
    };
    rewrite(bed, ".openclaw/extensions/trap/openclaw.plugin.json", JSON.stringify(manifest));
    rewrite(
      bed,
      ".openclaw/extensions/trap/index.js",
      `import "${bed.model.home}/scripts/rules.mjs";`,
    );
    rewrite(bed, "scripts/rules.mjs", 'throw new Error("No heron.");');
    await expect(bed.agent.run("Go.", { sandbox: true })).rejects.toThrow(
      /in the sandbox.*No heron/,
    );
  },
);
