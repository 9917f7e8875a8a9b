import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { expectCommand, holdCommandsUntilRead, noteOutput } from "../src/in-cli/whole-output.js";

holdCommandsUntilRead();

const preview = (text) => (text.length > 30_000 ? `...\n\n${text.slice(-30_000)}` : text);

/** Runs a command as the CLI does on a busy machine, and gives what it has when the process closes. */
async function outputAtClose(command, { reports = true } = {}) {
  const callID = crypto.randomUUID();
  expectCommand(callID, command);
  const child = spawn("sh", ["-c", command]);
  await once(child, "spawn");
  let output = "";
  let taking = Promise.resolve();
  for (const pipe of [child.stdout, child.stderr])
    pipe.on("data", (chunk) => {
      taking = taking.then(async () => {
        await sleep(10);
        output += chunk;
        const state = { status: "running", metadata: { output: preview(output) } };
        if (reports) noteOutput({ callID, state });
      });
    });
  await once(child, "close");
  noteOutput({ callID, state: { status: "completed" } });
  return output;
}

test.each([
  ["true", /^$/],
  ["echo one", /^one\n$/],
  ["echo same; echo same >&2", /^same\nsame\n$/],
  ["seq 100000", /\n100000\n$/],
])("a slow reader has all the output of %j when it closes", async (command, whole) => {
  expect(await outputAtClose(command)).toMatch(whole);
});

test("a command still ends if its output is never reported", async () => {
  expect(await outputAtClose("echo one", { reports: false })).toBe("one\n");
});
