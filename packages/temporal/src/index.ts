export { type Batch, type BatchProgress, getBatch } from "./client/batch.js";
export { type BatchOptions, startBatch } from "./client/start.js";
export type {
  FleetJob,
  FleetJobError,
  FleetJobOptions,
  FleetJobProgress,
  FleetJobResult,
} from "./job.js";
export type { AgentActivities } from "./protocol.js";
export { agentActivities } from "./worker/activities.js";
export { createWorker, type FleetWorker, type FleetWorkerOptions } from "./worker/fleet-worker.js";
export type { AgentActivityOptions } from "./worker/site.js";
