// What clients, workflows and activities say to each other. Workflows import this file into
// Temporal's sandbox, so it imports only types.
import type { FleetJobError, FleetJobProgress } from "./job.js";

/** The version of every payload. A release that changes a shape raises it. */
export const format = 1;

export const unknownFormat = (found: unknown) =>
  `This batch has format ${found}, and this release of @anyagent/temporal reads format ${format}.`;

export const defaultFleet = "anyagent";

/** The task queue for one agent's jobs. The fleet's own name is the queue for the workflows. */
export const agentQueue = (fleet: string, agent: string) => `${fleet}.${agent}`;

/** All that an activity needs to know about its batch. */
export interface BatchInfo {
  format: typeof format;
  id: string;
  /** Starts the id of each record. An `id` can be used again, but a key is not. */
  key: string;
  fleet: string;
  jobsPerPage: number;
  concurrency: number;
  attempts: number;
  jobTimeoutMs: number;
  heartbeatTimeoutMs: number;
  workerWaitMs: number;
}

/** How many of a batch's jobs have ended, and how. */
export interface BatchCounts {
  format: 1;
  total: number;
  succeeded: number;
  failed: number;
}

export interface BatchInput {
  batch: BatchInfo;
  agents: string[];
  /** For each job not yet started, its agent's place in `agents`. */
  routes: number[];
  counts: BatchCounts;
}

export interface Ticket {
  batch: BatchInfo;
  index: number;
  agent: string;
}

export interface Heartbeat extends FleetJobProgress {
  format: typeof format;
  /** Earlier attempts that do not count: those that a rate limit or a shutdown ended. */
  excused: number;
}

export const mostExcusedAttempts = 50;

export interface RecordHeader {
  format: typeof format;
  batchId: string;
  /** How long to wait between two looks at whether the batch has closed. */
  waitMs: number;
  /** The ids of the records that hold the rest of the value. */
  rest: string[];
}

export type Verdict = "succeeded" | "failed";

/** The activities behind a batch. */
export interface AgentActivities {
  /** Clones, runs the agent and stores the result. */
  runAgentJob(ticket: Ticket): Promise<Verdict>;
  /** Stores a failure, unless the job has a result. */
  failAgentJob(ticket: Ticket, error: FleetJobError): Promise<Verdict>;
  /** The same for want of a worker. It gives `null` if one has come after all. */
  failUnservedAgentJob(ticket: Ticket): Promise<Verdict | null>;
  /** Returns once no worker has served the agent for the batch's `workerWaitMs`. */
  awaitAgentAbsence(batch: BatchInfo, agent: string): Promise<void>;
  isAgentBatchOpen(batchId: string): Promise<boolean>;
}
