import type {
  Adapter,
  AdapterBody,
  AdapterCode,
  AdapterDefinition,
  AdapterManifest,
} from "../adapter/adapter.js";
import type { OneWayTransport, TwoWayTransport } from "../adapter/transport.js";
import { type Capabilities, capabilityNames } from "../protocol/capabilities.js";
import { loadNow } from "../system/load-library.js";
import { checkCode, checkEmulations } from "./claims.js";

/** What core gives every agent, unless its adapter says otherwise. */
const baseline: Partial<Capabilities> = {
  cwd: "native",
  systemPrompt: "emulated",
  structuredOutput: "emulated",
};

const bodyMembers = Object.keys({
  harmlessTools: true,
  outputCuts: true,
  valueFlags: true,
  nativeSchema: true,
  refuse: true,
  settingsFiles: true,
  footprint: true,
  renewSignIn: true,
  authStatus: true,
  models: true,
  sessions: true,
  history: true,
  usageWindows: true,
  transport: true,
} satisfies Record<keyof AdapterCode | "transport", true>) as (keyof AdapterCode | "transport")[];

function withCapabilities<Manifest extends AdapterManifest>(manifest: Manifest) {
  checkEmulations(manifest);
  const levels = capabilityNames.map((name) => [
    name,
    manifest.capabilities[name] ??
      (manifest.emulates?.includes(name) ? "emulated" : baseline[name]) ??
      false,
  ]);
  const capabilities = Object.freeze(Object.fromEntries(levels) as Capabilities);
  return { ...manifest, contract: 1 as const, capabilities };
}

function withTransport(manifest: AdapterManifest, body: AdapterBody) {
  checkCode(manifest, body);
  return { ...body, transport: "transport" in body ? body.transport : () => body };
}

/** Each member of the body loads it, so a copy that is made by spreading is whole. */
function withLateBody({ load, ...manifest }: AdapterManifest & { load(): AdapterBody }): Adapter {
  const adapter = withCapabilities(manifest);
  let body: ReturnType<typeof withTransport> | undefined;
  const loaded = () => {
    body ??= withTransport(adapter, loadNow(load));
    return body;
  };
  for (const name of bodyMembers) {
    if (name in manifest) continue;
    Object.defineProperty(adapter, name, {
      enumerable: true,
      configurable: true,
      get: () => loaded()[name],
      set: (value) => void Object.defineProperty(adapter, name, { value, writable: true }),
    });
  }
  return adapter as Adapter;
}

/**
 * Completes a definition: a capability that it does not name is refused, or core's to emulate. One
 * that it claims without the code is an error, which for a body that loads late comes on first use.
 */
export function defineAdapter(definition: AdapterManifest & AdapterCode & OneWayTransport): Adapter;
export function defineAdapter(definition: AdapterManifest & AdapterCode & TwoWayTransport): Adapter;
export function defineAdapter(definition: AdapterDefinition): Adapter;
// The overloads let TypeScript infer the parameters of `invocation`, which differ by transport.
export function defineAdapter(definition: AdapterDefinition): Adapter {
  if ("load" in definition) return withLateBody(definition);
  const adapter = withCapabilities(definition);
  return { ...adapter, transport: withTransport(adapter, definition).transport };
}
