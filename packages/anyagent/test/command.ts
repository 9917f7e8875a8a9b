import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { environmentWith, runOnTerminal, runProgram } from "../../../test/program.js";
import { testBed } from "../../../test/real-cli.js";

const cli = "packages/anyagent/dist/cli.js";

export const patience = { timeout: 60_000 };

export const jsonLines = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** The built command, with these CLIs installed and the first of them on a scripted model. */
export async function setUp(steps, ...installed) {
  const wirings = installed.length > 0 ? installed : [claude];
  const bed = await testBed(wirings[0], steps);
  const options = { cwd: bed.cwd, env: environmentWith(bed, ...wirings) };
  return {
    ...bed,
    anyagent: (args, more = {}) =>
      runProgram(cli, args, { ...options, ...more, env: { ...options.env, ...more.env } }),
    onTerminal: (args) => runOnTerminal(cli, args, options),
  };
}
