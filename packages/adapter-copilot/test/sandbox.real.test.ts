import { expect, test } from "vitest";
import { lacksSandbox, testBed } from "../../../test/real-cli.js";
import { expectKeyFromFile, rewrite } from "../../../test/sandboxed-key.js";
import { wiring } from "../src/testing.js";

const inSandbox = test.skipIf(lacksSandbox);

inSandbox("the command that prints a provider's key runs outside a sandbox", () =>
  expectKeyFromFile(wiring, () => ({
    env: {
      COPILOT_PROVIDER_API_KEY: undefined,
      COPILOT_PROVIDER_API_KEY_COMMAND: "cat ~/.secrets/key",
    },
  })),
);

inSandbox("a sign-in in config.json is hidden from commands", async () => {
  const bed = await testBed(wiring, [
    { shell: "cat ~/.copilot/config.json > seen" },
    { say: "Fine." },
  ]);
  const account = "https://github.com:heron";
  const saved = {
    copilotTokens: { [account]: "gho_planted" },
    authTokens: { [account]: { token: "gho_planted" } },
  };
  rewrite(bed, ".copilot/config.json", `// Managed automatically.\n${JSON.stringify(saved)}`);
  await bed.agent.run("Look around.", { sandbox: true });
  expect(bed.read("seen")).toContain(account);
  expect(bed.read("seen")).not.toContain("planted");
});
