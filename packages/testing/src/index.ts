export { type ConformanceCase, conformance } from "./conformance/index.js";
export { cliPath, type InstallOptions, installCli } from "./install-cli.js";
export { type ScriptedModel, type ScriptedModelOptions, scriptedModel } from "./scripted-model.js";
export type { Action, Step } from "./steps.js";
export { openTestBed, type TestBed } from "./test-bed.js";
