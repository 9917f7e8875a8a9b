export { getAdapter, listAdapters, registerAdapter } from "./adapters.js";
export type * from "./job.js";
export { redactEnvForLogs } from "./redact-env.js";
export { renderTemplate } from "./template.js";
