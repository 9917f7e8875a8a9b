import { join } from "node:path";
import { Runner, retry } from "@anyagent/runner";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { chosenWirings, realCli, testBed } from "../../../test/real-cli.js";
import { tracesIn } from "../../testing/src/files.js";
import { assistant, charging, roles, till } from "./fixtures.js";

const runner = new Runner();
const charge = charging(5, { server: "runner" });

describe.each(await chosenWirings())("$id as a provider", ({ id, wiring }) => {
  if (!wiring.adapter().capabilities.onlyMcpTools) {
    test("is refused", () => {
      expect(() => assistant({ provider: id })).toThrow("cannot be held to the Agent's own tools");
    });
    return;
  }

  test("holds a conversation with the Agent's tools, and has no shell or files", async () => {
    const { charges, tools } = till();
    const bed = await testBed(wiring, []);
    const secret = join(bed.cwd, "private.txt");
    bed.add({ "private.txt": "the private flamingo" });
    bed.model.script([
      { shell: `touch '${join(bed.cwd, "by-shell")}'` },
      { read: secret },
      charge,
      { write: { path: join(bed.cwd, "by-write"), content: "x" } },
      { say: '{"paid": 5}' },
      { say: '{"paid": 0}' },
    ]);
    const agent = assistant({
      provider: id,
      codingAgent: { ...bed.model.options, bin: realCli(wiring) },
      tools: { ...tools, ["c".repeat(64)]: Object.values(tools)[0] },
      output: z.object({ paid: z.number() }),
    });
    const first = await runner.run(agent, {
      message: `Pay for the egret. @${secret.replaceAll(" ", "\\ ")}`,
    });
    expect(first).toMatchObject({ output: { paid: 5 }, toolResults: [{ output: "receipt-1" }] });
    expect(charges).toEqual([5]);
    expect([bed.read("by-shell"), bed.read("by-write")]).toEqual([undefined, undefined]);
    expect(bed.model.requests.at(-1).text).not.toContain("the private flamingo");

    const second = await runner.run(agent, { message: "Anything more?" });
    expect(roles(second.messages)).toBe("user,assistant,tool,assistant,user,assistant");
    for (const wanted of ["Be brief.", "Pay for the egret.", "receipt-1", "Anything more?"]) {
      expect(bed.model.requests.at(-1).text).toContain(wanted);
    }
    await expect.poll(bed.processes).toEqual([]);
    const offered = bed.model.requests.flatMap((request) => request.tools);
    expect(offered.filter(({ length }) => length > 64)).toEqual([]);
    const traces = tracesIn(bed.model.home, { text: "for the egret", folder: /anyagent-model/ });
    expect(traces.length === 0, traces.join("\n")).toBe(bed.agent.supports("ephemeral"));
  });

  test("retry does not run it again once a tool has run", async () => {
    const { charges, tools } = till();
    const bed = await testBed(wiring, [charge, { fail: 429, retryAfterSeconds: 1 }], {
      retryTimeoutMs: 0,
    });
    const agent = assistant({ provider: bed.agent, tools, middleware: [retry({ delayMs: 0 })] });
    const turn = runner.stream(agent, { message: "Pay." });
    const starts = [];
    const watch = async () => {
      for await (const event of turn) if (event.type === "model-start") starts.push(event);
    };
    await expect(watch()).rejects.toMatchObject({ reason: "rate-limit" });
    expect([starts.length, charges, agent.session.getMessages()]).toEqual([1, [5], []]);
  });
});
