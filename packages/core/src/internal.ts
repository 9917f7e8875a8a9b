// What AnyAgent's other packages need of the engine and the machine. It is not for programs.

export { adviceFor } from "./adapter/failures/reported-failure.js";
export { ancestorsOf } from "./adapter/kit/instructions.js";
export { endedNotice } from "./engine/connection/managed.js";
export { servedName } from "./engine/connection/tool-names.js";
export { KeptFolder, warnOfKept } from "./engine/kept/folder.js";
export { KeptHold, removeFolder } from "./engine/kept/hold.js";
export { type KeptWork, type Label, labelName } from "./engine/kept/label.js";
export { move } from "./engine/kept/move.js";
export { allKeptFolders, halfClearedFolders, keptRoots } from "./engine/kept/roots.js";
export { type HostToolCall, type PublishedRun, subscribe } from "./engine/observe/channels.js";
export { callerHeader, observingCall } from "./engine/observe/host-tools.js";
export { logProcesses } from "./engine/observe/log.js";
export { terminalControls, visible } from "./engine/observe/visible.js";
export { runToEnd } from "./engine/process/command.js";
export {
  type Confinement,
  forOwnCheckout,
  registerSandbox,
  rulesOf,
  type SandboxListener,
  type SandboxRequest,
} from "./engine/process/confinement.js";
export { type FileFollower, followFile } from "./engine/process/follow-file.js";
export { shellCommand } from "./engine/process/shell.js";
export { TempFiles, unlockFolder } from "./engine/process/temp-files.js";
export { type CompiledSchema, compileSchema } from "./engine/schema/compile.js";
export { redactor } from "./engine/secrets/secrets.js";
export { checkTimeoutMs, requireCheck, runCheck } from "./engine/until/check.js";
export { PathPatterns } from "./engine/until/patterns.js";
export { protectFiles } from "./engine/until/protect.js";
export { defaultAttempts } from "./engine/until/until.js";
export { LineSplitter } from "./engine/wire/lines.js";
export { wellFormed } from "./engine/wire/well-formed.js";
export { installCommand, upgradeCommand } from "./manifest/installation.js";
export { ephemeralIfAble } from "./manifest/support.js";
export { homeOf } from "./system/environment.js";
export { PidLock } from "./system/pid-lock.js";
export { executablesIn, pathFolders } from "./system/search-path.js";
export { decodeText, intactText, textEncodings } from "./system/text.js";
export { compareVersions } from "./system/version-number.js";
