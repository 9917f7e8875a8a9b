// Jobs and results are kept on the Temporal server, the one place that every machine reaches.
// Each is the argument of a workflow of its own, so none counts against the batch's history.
import { randomUUID } from "node:crypto";
import { AnyAgentError } from "@anyagent/core";
import type { Client } from "@temporalio/client";
import type { FleetJob, FleetJobResult } from "./job.js";
import { type BatchInfo, format, type RecordHeader, unknownFormat } from "./protocol.js";
import { argumentsOf } from "./server.js";

/** Temporal warns about a payload of 256 KB, and refuses one of 2 MB. */
export const recordBytes = 240_000;

const workflowType = "agentBatchRecord";
const waitMs = 3_600_000;

/** Stores a value of any size. The first to write an id wins; a later one gets `false`. */
async function write(client: Client, batch: BatchInfo, id: string, value: unknown) {
  const bytes = Buffer.from(JSON.stringify(value));
  const start = (workflowId: string, offset: number, rest: string[]) => {
    const header: RecordHeader = { format, batchId: batch.id, waitMs, rest };
    return client.workflow
      .start(workflowType, {
        workflowId,
        taskQueue: batch.fleet,
        args: [header, new Uint8Array(bytes.subarray(offset, offset + recordBytes))],
        startDelay: waitMs,
        workflowIdReusePolicy: "REJECT_DUPLICATE",
      })
      .then(
        () => true,
        (error: Error) =>
          error.name === "WorkflowExecutionAlreadyStartedError" ? false : Promise.reject(error),
      );
  };
  // The first piece goes last, so that a writer that dies leaves no half of a value.
  const rest: string[] = [];
  for (let offset = recordBytes; offset < bytes.length; offset += recordBytes) {
    const piece = `${id}/${randomUUID()}`;
    await start(piece, offset, []);
    rest.push(piece);
  }
  return start(id, 0, rest);
}

const missing = (id: string) =>
  new AnyAgentError("Invocation", `The record ${id} is no longer on the Temporal server.`);

async function readBytes(client: Client, id: string): Promise<Buffer | undefined> {
  const stored = await argumentsOf(client, workflowType, id);
  if (!stored) return undefined;
  const [header, first] = stored as [RecordHeader, Uint8Array];
  if (header.format !== format) throw new AnyAgentError("Parse", unknownFormat(header.format));
  const pieces = [first];
  for (const piece of header.rest) {
    pieces.push((await readBytes(client, piece)) ?? (await Promise.reject(missing(piece))));
  }
  return Buffer.concat(pieces);
}

async function read<Value>(client: Client, id: string): Promise<Value | undefined> {
  const bytes = await readBytes(client, id);
  return bytes && JSON.parse(bytes.toString());
}

const pageId = ({ key, jobsPerPage }: BatchInfo, index: number) =>
  `${key}/jobs/${Math.floor(index / jobsPerPage)}`;
const resultId = ({ key }: BatchInfo, index: number) => `${key}/result/${index}`;

export async function writeJobs(client: Client, batch: BatchInfo, jobs: FleetJob[]) {
  for (let index = 0; index < jobs.length; index += batch.jobsPerPage) {
    await write(client, batch, pageId(batch, index), jobs.slice(index, index + batch.jobsPerPage));
  }
}

export async function readJob(client: Client, batch: BatchInfo, index: number): Promise<FleetJob> {
  const page = await read<FleetJob[]>(client, pageId(batch, index));
  return page?.[index % batch.jobsPerPage] ?? Promise.reject(missing(pageId(batch, index)));
}

export const readResult = (client: Client, batch: BatchInfo, index: number) =>
  read<FleetJobResult>(client, resultId(batch, index));

export const requireResult = async (client: Client, batch: BatchInfo, index: number) =>
  (await readResult(client, batch, index)) ?? Promise.reject(missing(resultId(batch, index)));

/** Gives the job's one result: this one, unless another attempt was first. */
export async function settleResult(client: Client, batch: BatchInfo, result: FleetJobResult) {
  const isFirst = await write(client, batch, resultId(batch, result.index), result);
  return isFirst ? result : requireResult(client, batch, result.index);
}
