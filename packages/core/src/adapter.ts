// All that an adapter's author needs: the contract, and the kit that the built-in adapters use.

export type {
  Adapter,
  AdapterBody,
  AdapterCode,
  AdapterDefinition,
  AdapterManifest,
  AdapterMeta,
  Versions,
} from "./adapter/adapter.js";
export { reasonForFailure, reasonForStatus } from "./adapter/failures/reasons.js";
export { resetTimeIn } from "./adapter/failures/reset-time.js";
export type { Exposure, Footprint } from "./adapter/footprint.js";
export type * from "./adapter/host.js";
export {
  azureFootprint,
  bedrockFootprint,
  type CloudFootprint,
  vertexFootprint,
  vertexUrl,
} from "./adapter/kit/clouds.js";
export {
  type CodeMeaning,
  defineCodes,
  defineFailures,
  type FailurePatterns,
  failedRequest,
  probeError,
} from "./adapter/kit/failures.js";
export { firstFileIn, unreadable } from "./adapter/kit/files.js";
export { findFlag, flag } from "./adapter/kit/flags.js";
export {
  foldersAboveProject,
  guardFailure,
  holdsStandIn,
  hookCommands,
  instructionsAbove,
  isCrash,
  pathsIn,
  sharedEnvFiles,
  variablesIn,
  xdgFolder,
} from "./adapter/kit/footprint.js";
export {
  parseSettings,
  type SettingsFormat,
  settingsFormatOf,
  stringifySettings,
} from "./adapter/kit/formats.js";
export { type HiddenFiles, hidingFiles } from "./adapter/kit/hidden-files.js";
export {
  outsideLinkWarnings,
  projectInstructions,
  repositoryFolders,
} from "./adapter/kit/instructions.js";
export {
  type PatchAction,
  parsePatch,
  patchChanges,
  patchEdits,
  patchingTools,
} from "./adapter/kit/patch.js";
export { messagePhase } from "./adapter/kit/phase.js";
export { planEvent } from "./adapter/kit/plan.js";
export {
  escapeCommand,
  escapeMentions,
  retryNote,
  unescapeCommand,
  withInstructions,
} from "./adapter/kit/prompt.js";
export {
  enterpriseUrls,
  isModelKey,
  knownProviders,
  type ProviderSetup,
  providerObjection,
  providersFootprint,
  providerUrls,
  providerVariables,
} from "./adapter/kit/providers.js";
export { askEach, type ChoiceQuestion } from "./adapter/kit/questions.js";
export { supervisingOption } from "./adapter/kit/refusals.js";
export {
  keepingBom,
  type LineEnd,
  lineEnds,
  type ReplaceRules,
  replaceIn,
  withLineEnds,
} from "./adapter/kit/replace.js";
export { controlRpc, jsonRpc } from "./adapter/kit/rpc.js";
export {
  filesIn,
  findInFile,
  isSameFolder,
  lastBranch,
  rowsSince,
  sessionsInFiles,
} from "./adapter/kit/sessions.js";
export { mergeSettings, readSettings, tempJson } from "./adapter/kit/settings.js";
export { expiresSoon, signInsToRenew } from "./adapter/kit/sign-in.js";
export {
  defineTools,
  type EditRules,
  outputGap,
  plainDenial,
  type ToolTable,
} from "./adapter/kit/tools.js";
export { usageEvent } from "./adapter/kit/usage.js";
export type * from "./adapter/rpc.js";
export type * from "./adapter/settings-file.js";
export type * from "./adapter/transport.js";
export type * from "./adapter/wiring.js";
export { defineAdapter } from "./manifest/define.js";
export { type KnownAgents, register } from "./manifest/registry.js";
export { type Capabilities, type Capability, capabilityNames } from "./protocol/capabilities.js";
export { AnyAgentError } from "./protocol/error.js";
export type * from "./protocol/events.js";
export type { Env, JsonSchema, McpServer } from "./protocol/option-values.js";
export type { AuthStatus, ModelInfo, SessionInfo, UsageWindow } from "./protocol/queries.js";
export { invalid, unsupported } from "./protocol/refusals.js";
export { addUsage, usageSince, withCacheInInput } from "./protocol/usage.js";
export {
  contentText,
  fieldsOf,
  isRecord,
  jsonLines,
  mapValues,
  moduleUrl,
  orUndefined,
  parseJson,
  stringOf,
  valueAt,
  words,
} from "./protocol/values.js";
export { expandHome } from "./system/environment.js";
export { loadLibrary, loadNow } from "./system/load-library.js";
export { digest, fileUrl, withoutTerminalCodes } from "./system/node-modules.js";
export { isOlder } from "./system/version-number.js";
