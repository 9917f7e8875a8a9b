// What AnyAgent's other packages share with core. It is not for programs, and may change at any time.

export { defaultSandboxOf } from "./agent/default-sandbox.js";
export { onAbort, throwIfAborted, unlessAborted } from "./async/abort.js";
export { asyncDispose } from "./async/dispose.js";
export { createQueue, type Queue } from "./async/queue.js";
export { deferred } from "./async/timing.js";
export { capabilityNames } from "./contract/capabilities.js";
export { resultLimitHeader } from "./contract/limits.js";
export { reasonForFailure } from "./errors/reasons.js";
export { invalid, overLimit, suggestion, unsupported } from "./errors/refusals.js";
export { adviceFor } from "./errors/reported-failure.js";
export { asAnyAgentError, messageOf } from "./errors/wrap.js";
export { ancestorsOf } from "./kit/instructions.js";
export { addUsage } from "./kit/usage.js";
export { contentText, fieldsOf, isRecord, orUndefined, parseJson } from "./kit/values.js";
export { type PublishedRun, subscribe } from "./observe/channels.js";
export { logProcesses } from "./observe/log.js";
export { terminalControls, visible } from "./observe/visible.js";
export { refuseUnknownOptions } from "./options/check.js";
export { runOptionRows } from "./options/table.js";
export { callback, count, milliseconds, sandboxValue } from "./options/value-types.js";
export { type CommandOptions, runCommand, runSandboxed } from "./process/command.js";
export {
  type Confinement,
  forOwnCheckout,
  registerSandbox,
  rulesOf,
  type SandboxListener,
  type SandboxRequest,
} from "./process/confinement.js";
export { homeOf } from "./process/environment.js";
export { type FileFollower, followFile } from "./process/follow-file.js";
export { installCommand, upgradeCommand } from "./process/installation.js";
export { withoutTerminalCodes } from "./process/node-modules.js";
export { executablesIn, pathFolders } from "./process/search-path.js";
export { shellCommand } from "./process/shell.js";
export { TempFiles, unlockFolder } from "./process/temp-files.js";
export { compareVersions } from "./process/version-number.js";
export { publicError } from "./run/response.js";
export type { Checked } from "./schema/answer.js";
export { type CompiledSchema, compileSchema } from "./schema/compile.js";
export { isSecretName, redactor } from "./secrets/secrets.js";
export { LineSplitter } from "./wire/lines.js";
export { wellFormed } from "./wire/well-formed.js";
