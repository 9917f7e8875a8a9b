import assert from "node:assert/strict";
import { test } from "node:test";
import { wiring as withBash } from "@anyagent/adapter-pi/testing";
import { testApprovals, testReadOnly, testWork } from "./promises.mjs";
import { testBed, withSettings } from "./real-cli.mjs";

/** Pi as it is set up where there is no Git Bash. */
const wiring = withSettings(withBash, ".pi/agent/settings.json", {
  defaultTools: ["-bash", "+powershell"],
});

testWork(wiring);
testApprovals(wiring);
testReadOnly(wiring);

test("a session that was read-only gets PowerShell back", async (t) => {
  const { agent, model } = await testBed(t, wiring, [{ say: "Done.", times: 2 }]);
  const { sessionId } = await agent.run("Look.", { readOnly: true });
  await agent.run("Work.", { resume: sessionId });
  assert.ok(model.requests.at(-1).tools.includes("powershell"));
});
