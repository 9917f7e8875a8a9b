import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { getBatch } from "@anyagent/temporal";
import { describe, expect, test } from "vitest";
import { collect, eventually, useFleet } from "./fleet.js";
import { releases } from "./stored.js";

const bytes = (base64) => Buffer.from(base64, "base64");

describe.each(releases)("a batch that $name stored", ({ history, records, results }) => {
  const fleet = useFleet();

  /** Puts the payloads on the server byte for byte, with none of today's code in between. */
  const restore = (type, workflowId, stored) =>
    fleet.client.workflowService.startWorkflowExecution({
      namespace: "default",
      requestId: randomUUID(),
      workflowId,
      workflowType: { name: type },
      taskQueue: { name: "anyagent" },
      input: {
        payloads: stored.map(({ metadata, data }) => ({
          metadata: { encoding: bytes(metadata.encoding) },
          data: bytes(data),
        })),
      },
    });

  test("gives its results, and today's worker runs the job that had none", async () => {
    const { input } = history.events[0].workflowExecutionStartedEventAttributes;
    for (const [id, payloads] of Object.entries(records)) {
      if (!id.endsWith("/result/0")) await restore("agentBatchRecord", id, payloads);
    }
    await restore("agentBatch", "stored", input.payloads);
    const batch = await getBatch(fleet.client, "stored");
    const stored = await Promise.all(results.map(({ index }) => batch.result(index)));
    expect(stored).toEqual([undefined, ...results.slice(1)]);

    const HOME = fleet.folder();
    const redirect = `[url "${fleet.repository()}"]\ninsteadOf = https://example.invalid/shop.git\n`;
    writeFileSync(join(HOME, ".gitconfig"), redirect);
    await fleet.worker({ mock: true }, { HOME });
    // The stored batch waits only a second for a worker, and so would results().
    await eventually(async () => expect(await batch.result(0)).toBeDefined());
    const [first, ...others] = await collect(batch.results());
    const { status, json, patch } = results[0];
    expect(first).toMatchObject({ status, json, patch });
    expect(others).toEqual(results.slice(1));
  });
});
