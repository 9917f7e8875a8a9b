import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";

const pidsOf = (bed) => bed.processes().map(({ pid }) => pid);
const toolsOf = ({ body }) => JSON.stringify(body.tools);

test("settings, features and a model reach the model, in a session that streams and stays warm", async () => {
  const long = "A long answer that the model sends in more than one piece. ".repeat(5).trim();
  const bed = await testBed(wiring, [{ say: "Plain." }, { say: long }, { say: "Two." }]);
  await bed.agent.run("Plain.");
  const extraArgs = [
    ...["-c", 'developer_instructions="Obey rule 7."', "--config=model_reasoning_effort=high"],
    ...["--disable", "shell_tool", "--enable", "goals", "-m", "theirs", "--color", "never"],
  ];
  const session = bed.session({ extraArgs, model: "ours", effort: "low", systemPrompt: "Rule 8." });
  const { events } = await session.run("One.");
  const pids = pidsOf(bed);
  await session.run("Two.", { model: "another" });

  expect(events.filter(({ type }) => type === "text-delta").length).toBeGreaterThan(1);
  expect(pids).not.toEqual([]);
  expect(pidsOf(bed)).toEqual(pids);
  const [plain, ...requests] = bed.model.requests;
  expect(requests.map(({ model }) => model)).toEqual(["theirs", "theirs"]);
  expect(requests[0].body.reasoning.effort).toBe("high");
  expect(requests[0].text).toMatch(/Obey rule 7\.\s+Rule 8\./);
  const offered = (request) =>
    ["exec_command", "create_goal"].map((name) => toolsOf(request).includes(`"name":"${name}"`));
  expect([offered(plain), offered(requests[0])]).toEqual([
    [true, false],
    [false, true],
  ]);
});

test("a sandbox mode holds on the app-server, also in a thread that had full access", async () => {
  const bed = await testBed(wiring, [{ say: "First." }]);
  const { sessionId: resume } = await bed.agent.run("Start.");
  // Not in the temporary folder, where `workspace-write` may write too.
  const outside = join(bed.model.home, ".codex", "outside");
  const tryWith = async (extraArgs, more) => {
    bed.model.script([{ shell: `touch inside; touch ${outside}` }, { say: "Tried." }]);
    const methods = [];
    const onMessage = ({ message }) => methods.push(message.method);
    await bed.agent.run("Write.", { extraArgs, onMessage, ...more });
    expect(methods).toContain("turn/start");
    return [bed.read("inside") !== undefined, existsSync(outside)];
  };
  expect(await tryWith(["-c", "sandbox_mode=read-only"], { resume })).toEqual([false, false]);
  expect(await tryWith(["-s", "workspace-write"])).toEqual([true, false]);
});

test("onPermission is asked beside a setting, and a bad flag fails in Codex's words", async () => {
  const { agent, read } = await testBed(wiring, [{ shell: "touch ran" }, { say: "Denied." }]);
  const extraArgs = ["-c", "model_verbosity=low"];
  const { denied } = await agent.run("Work.", { extraArgs, onPermission: () => "deny" });
  expect([denied.length, read("ran")]).toEqual([1, undefined]);
  await expect(agent.run("Work.", { extraArgs: ["--enable", "no_such_feature"] })).rejects.toThrow(
    /no_such_feature/,
  );
});
