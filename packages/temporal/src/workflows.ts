export { agentBatch } from "./workflow/batch.js";
export { agentBatchRecord } from "./workflow/record.js";
