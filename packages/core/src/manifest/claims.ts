import type { AdapterBody, AdapterCode, AdapterManifest } from "../adapter/adapter.js";
import { type Capability, capabilityNames } from "../protocol/capabilities.js";
import { invalid } from "../protocol/refusals.js";

const emulatedByCore: Capability[] = [
  "systemPrompt",
  "structuredOutput",
  "attachments",
  "maxTurns",
  "maxTokens",
  "maxCostUsd",
  "diffs",
  "sandbox",
];

/** The capabilities that are each one member of an adapter. */
const members: Partial<Record<Capability, keyof AdapterCode>> = {
  authStatus: "authStatus",
  models: "models",
  sessions: "sessions",
  history: "history",
  usageStatus: "usageWindows",
};

/** A CLI that only takes a prompt and prints can be neither asked nor answered while it works. */
const needTwoWays: Capability[] = ["approvals", "questions", "steer", "compact"];

const unkept = ({ meta }: AdapterManifest, capability: Capability, why: string) =>
  invalid(`The adapter ${meta.id} claims ${capability}, but ${why}`);

/** Refuses an emulation that is neither core's nor the adapter's. */
export function checkEmulations(manifest: AdapterManifest): void {
  for (const name of capabilityNames) {
    if (manifest.capabilities[name] !== "emulated" || manifest.emulates?.includes(name)) continue;
    if (emulatedByCore.includes(name) || name in members) continue;
    throw unkept(
      manifest,
      name,
      `core cannot emulate that. If the adapter's own code does, name it in "emulates".`,
    );
  }
}

/** Refuses a capability whose code is missing. */
export function checkCode(manifest: AdapterManifest, body: AdapterBody): void {
  const { capabilities } = manifest;
  for (const name of capabilityNames) {
    if (!capabilities[name]) continue;
    const isNativeSchema = name === "structuredOutput" && capabilities[name] === "native";
    const member = isNativeSchema ? "nativeSchema" : members[name];
    if (member && !body[member]) throw unkept(manifest, name, `it has no ${member}().`);
    if (needTwoWays.includes(name) && "parser" in body && !("transport" in body)) {
      throw unkept(manifest, name, "that needs a protocol(), and it has only a parser().");
    }
  }
}
