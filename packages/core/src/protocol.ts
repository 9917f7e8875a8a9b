// What AnyAgent's other packages need of core without its engine. It loads no Node module, and is not for programs.

export { throwIfAborted, unlessAborted } from "./async/abort.js";
export { createQueue, type Queue } from "./async/queue.js";
export { capabilityNames } from "./protocol/capabilities.js";
export { refuseResponder, refuseUnknownOptions } from "./protocol/check-options.js";
export { resultLimitHeader } from "./protocol/limits.js";
export { runOptionRows } from "./protocol/options.js";
export { invalid, unsupported } from "./protocol/refusals.js";
export { isSecretName } from "./protocol/secret-names.js";
export { addUsage } from "./protocol/usage.js";
export {
  callback,
  command,
  count,
  milliseconds,
  patterns,
  sandboxValue,
} from "./protocol/value-types.js";
export { contentText, fieldsOf, isRecord, orUndefined, parseJson } from "./protocol/values.js";
export { asAnyAgentError, messageOf } from "./protocol/wrap.js";
