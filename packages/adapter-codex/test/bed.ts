import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { runToEnd } from "@anyagent/core/internal";
import { realCli, testedVersion } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";

export const isOldest = testedVersion(wiring) === wiring.adapter().versions.oldest;

const { faults } = wiring.conformance;
const [pinnedDefault, ...otherModels] = faults.otherModels;
/** The oldest release has an earlier default model, with the same tools. */
export const defaultModel = { ...pinnedDefault, ...(isOldest && { option: "gpt-6.1-sol" }) };
export const testedWiring = {
  ...wiring,
  conformance: {
    ...wiring.conformance,
    faults: { ...faults, otherModels: [defaultModel, ...otherModels] },
  },
};

export const configOf = ({ model }) => join(model.home, ".codex/config.toml");

/** Records each hook as reviewed, as Codex's own dialog does. */
export async function reviewHooks(bed) {
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { id: 2, method: "hooks/list", params: { cwds: [bed.cwd] } },
  ];
  const { stdout } = await runToEnd(realCli(wiring), ["app-server"], {
    ...bed.model.options,
    cwd: bed.cwd,
    input: requests.map((request) => `${JSON.stringify(request)}\n`).join(""),
    until: (output) => /"id":2,.*\n/.test(output),
  });
  const reply = stdout.split("\n").find((line) => line.includes('"id":2,'));
  for (const { key, currentHash } of JSON.parse(reply).result.data[0].hooks) {
    appendFileSync(
      configOf(bed),
      `hooks.state.${JSON.stringify(key)}.trusted_hash = "${currentHash}"\n`,
    );
  }
}
