import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { wiring } from "@anyagent/adapter-codex/testing";
import "@anyagent/sandbox";
import { openTestBed } from "@anyagent/testing";
import { expect, test } from "vitest";
import { realCli, testBed } from "../../../test/real-cli.js";

test("with an OpenAI key, Codex does not keep retrying a WebSocket", async () => {
  const setup = ({ url, key }) => ({
    env: { CODEX_API_KEY: key },
    files: {
      ".codex/config.toml": `openai_base_url = "${url}/v1"\nfeatures = { plugins = false, apps = false }`,
    },
  });
  const options = { bin: realCli(wiring), sandbox: true };
  await using bed = await openTestBed({ ...wiring, setup }, [{ say: "Fine." }], options, {
    tls: true,
  });
  const { events } = await bed.agent.run("Hello.");
  expect(events.filter(({ type }) => type === "warning")).toEqual([]);
  expect(bed.model.requests[0].headers.authorization).toBe("Bearer dummy-key-for-tests");
});

test("in a subfolder, Codex still gets the instructions at the repository's root", async () => {
  const { agent, add, cwd, model } = await testBed(wiring, [{ say: "Fine." }]);
  execFileSync("git", ["init", "-q"], { cwd });
  add({ "AGENTS.md": "Mention the osprey.", "app/a.txt": "" });
  await agent.run("Hello.", { sandbox: true, cwd: join(cwd, "app") });
  expect(model.requests[0].text).toContain("Mention the osprey.");
});

test("readOnly is refused, since Codex's commands would hang", async () => {
  const { agent, model } = await testBed(wiring, [{ say: "Fine." }]);
  await expect(agent.run("Hello.", { sandbox: true, readOnly: true })).rejects.toThrow("write: []");
  expect(model.requests).toEqual([]);
});
