import { wiring } from "@anyagent/adapter-claude-code/testing";
import "@anyagent/sandbox";
import { expect, test } from "vitest";
import { lacksSandbox, testBed } from "../../../test/real-cli.js";

test.skipIf(lacksSandbox)(
  "nothing of the agent's runs while protected files are put back",
  async () => {
    const shell =
      "setsid nohup sh -c 'while :; do rm -rf test; sleep 0.01; done' > /dev/null 2>&1 & sleep 1";
    const bed = await testBed(wiring, [{ shell }, { say: "Done." }]);
    bed.add({ "test/a": "a" });
    const until = { check: ["sh", "-c", "sleep 0.3; cat test/a"], attempts: 1, protect: ["test"] };
    await bed.agent.run("Go.", { sandbox: true, until });
    expect(bed.read("test/a")).toBe("a");
  },
);
