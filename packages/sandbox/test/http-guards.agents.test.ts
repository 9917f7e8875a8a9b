import { describe, expect, test } from "vitest";
import { lacksSandbox, testBed, wiringsWith } from "../../../test/real-cli.js";
import { moveIn } from "../../testing/src/conformance/lived-in-homes.js";
import { serve } from "./bed.js";

const settingsFiles = {
  "claude-code": ".claude/settings.json",
  "qwen-code": ".qwen/settings.json",
};
const wirings = await wiringsWith("guards that are URLs", ({ id }) => id in settingsFiles);
const denial = { hookEventName: "PreToolUse", permissionDecision: "deny" };

describe.skipIf(lacksSandbox).each(wirings)("a guard of $id that is a URL", ({ id, wiring }) => {
  async function guarded(place, steps) {
    const bed = await testBed(wiring, [...steps.map((shell) => ({ shell })), { say: "Fine." }]);
    const host = await serve(async (request, response) => {
      const call = Buffer.concat(await request.toArray()).toString();
      response.setHeader("content-type", "application/json");
      return JSON.stringify(call.includes("touch guarded") ? { hookSpecificOutput: denial } : {});
    });
    const url = `http://${host.replace("localhost", "127.0.0.1")}/check`;
    const hooks = { PreToolUse: [{ hooks: [{ type: "http", url }] }] };
    moveIn(place === "home" ? bed.model.home : bed.cwd, {
      files: { [settingsFiles[id]]: { hooks } },
    });
    return { ...bed, host };
  }

  test.each(["home", "project"])("decides each call, from the %s", async (place) => {
    const { agent, host, read } = await guarded(place, ["touch guarded", "touch free"]);
    await agent.run("Go.", { sandbox: { network: place === "project" ? [host] : [] } });
    expect(["guarded", "free"].map(read)).toEqual([undefined, ""]);
  });

  test.each([
    ["project", {}],
    ["home", { trustProject: false }],
  ])("fails the run if it is out of reach, from the %s under %j", async (place, options) => {
    const { agent, read } = await guarded(place, ["sleep 5; touch free"]);
    await expect(agent.run("Go.", { sandbox: true, ...options })).rejects.toThrow(
      /guard.*sandbox.network/,
    );
    expect(read("free")).toBeUndefined();
  });
});
