// All that an adapter's author needs: the contract, and the kit that the built-in adapters use.
export { type KnownAgents, register } from "./agent/registry.js";
export {
  type Adapter,
  type AdapterDefinition,
  type AdapterMeta,
  type AuthStatus,
  defineAdapter,
  type ModelInfo,
  type SessionInfo,
  type UsageWindow,
  type Versions,
} from "./contract/adapter.js";
export { type Capabilities, type Capability, capabilityNames } from "./contract/capabilities.js";
export type * from "./contract/events.js";
export type * from "./contract/host.js";
export type { Env, JsonSchema, McpServer } from "./contract/options.js";
export type * from "./contract/rpc.js";
export type { Exposure, Footprint, SettingsFormats } from "./contract/sandbox.js";
export type * from "./contract/transport.js";
export type * from "./contract/wiring.js";
export { AnyAgentError } from "./errors/error.js";
export { reasonForFailure, reasonForStatus } from "./errors/reasons.js";
export { invalid, unsupported } from "./errors/refusals.js";
export {
  azureFootprint,
  bedrockFootprint,
  type CloudFootprint,
  vertexFootprint,
  vertexUrl,
} from "./kit/clouds.js";
export { defineFailures, type FailurePatterns, failedRequest, probeError } from "./kit/failures.js";
export { firstFileIn } from "./kit/files.js";
export { findFlag, flag } from "./kit/flags.js";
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
} from "./kit/footprint.js";
export { type HiddenFiles, hidingFiles } from "./kit/hidden-files.js";
export { outsideLinkWarnings, projectInstructions, withInstructions } from "./kit/instructions.js";
export {
  type PatchAction,
  parsePatch,
  patchChanges,
  patchEdits,
  patchingTools,
} from "./kit/patch.js";
export { messagePhase } from "./kit/phase.js";
export { planEvent } from "./kit/plan.js";
export { escapeMentions } from "./kit/prompt.js";
export {
  enterpriseUrls,
  isModelKey,
  knownProviders,
  type ProviderSetup,
  providerObjection,
  providersFootprint,
  providerUrls,
  providerVariables,
} from "./kit/providers.js";
export { askEach, type ChoiceQuestion } from "./kit/questions.js";
export { controlRpc, jsonRpc } from "./kit/rpc.js";
export { filesIn, lastBranch, sessionsInFiles } from "./kit/sessions.js";
export { mergeSettings, readSettings, tempJson } from "./kit/settings.js";
export { expiresSoon, signInsToRenew } from "./kit/sign-in.js";
export { defineTools, type ToolTable } from "./kit/tools.js";
export { addUsage, usageSince, withCacheInInput } from "./kit/usage.js";
export {
  contentText,
  fieldsOf,
  isRecord,
  jsonLines,
  mapValues,
  moduleUrl,
  parseJson,
  stringOf,
  valueAt,
  words,
} from "./kit/values.js";
export { loadLibrary } from "./process/load-library.js";
export { digest, fileUrl, withoutTerminalCodes } from "./process/node-modules.js";
export { isOlder } from "./process/version-number.js";
