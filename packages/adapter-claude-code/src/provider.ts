import {
  azureFootprint,
  bedrockFootprint,
  type Footprint,
  fieldsOf,
  type Host,
  stringOf,
  unsupported,
  vertexFootprint,
  vertexUrl,
} from "@anyagent/core/adapter";
import { signInFile } from "./private-sign-in.js";

type Settings = Record<string, unknown>;
type Get = (name: string) => string | undefined;

/** The cloud that a switch chooses. Behind a gateway that signs in by itself, it needs no credentials. */
function cloud(host: Host, get: Get, env: Settings): Footprint | undefined {
  const isOn = (name: string) =>
    /^(1|true|yes|on)$/i.test(get(`CLAUDE_CODE_${name}`)?.trim() ?? "");
  const unlessSkipped = (name: string, footprint: Footprint) =>
    isOn(`SKIP_${name}_AUTH`) ? { ...footprint, exposures: [] } : footprint;
  if (isOn("USE_BEDROCK"))
    return unlessSkipped("BEDROCK", bedrockFootprint(host, get, get("ANTHROPIC_BEDROCK_BASE_URL")));
  if (isOn("USE_FOUNDRY")) {
    const url =
      get("ANTHROPIC_FOUNDRY_BASE_URL") ??
      `https://${get("ANTHROPIC_FOUNDRY_RESOURCE")}.services.ai.azure.com`;
    const hasKey = get("ANTHROPIC_FOUNDRY_API_KEY") ?? get("ANTHROPIC_FOUNDRY_AUTH_TOKEN");
    return hasKey ? { providers: [url] } : unlessSkipped("FOUNDRY", azureFootprint(host, get, url));
  }
  if (isOn("USE_MANTLE"))
    return unlessSkipped(
      "MANTLE",
      bedrockFootprint(host, get, get("ANTHROPIC_BEDROCK_MANTLE_BASE_URL")),
    );
  if (isOn("USE_ANTHROPIC_AWS")) {
    const url =
      get("ANTHROPIC_AWS_BASE_URL") ??
      `https://aws-external-anthropic.${get("AWS_REGION")}.api.aws`;
    if (get("ANTHROPIC_AWS_API_KEY")) return { providers: [url], variables: ["AWS_REGION"] };
    return unlessSkipped("ANTHROPIC_AWS", bedrockFootprint(host, get, url));
  }
  if (!isOn("USE_VERTEX")) return undefined;
  const vertex = vertexFootprint(
    host,
    get,
    get("CLOUD_ML_REGION") ?? "us-east5",
    get("ANTHROPIC_VERTEX_BASE_URL"),
  );
  const byModel = Object.keys({ ...host.env, ...env }).filter((name) =>
    name.startsWith("VERTEX_REGION_"),
  );
  return unlessSkipped("VERTEX", {
    exposures: vertex.exposures,
    variables: [...vertex.variables, "CLOUD_ML_REGION", "VERTEX_REGION_*"],
    providers: [...vertex.providers, ...byModel.map((name) => vertexUrl(get(name)))],
  });
}

/** Who serves the model, and what pays for it. `state` is what `.claude.json` holds. */
export function provider(host: Host, settings: Settings, state: Settings): Footprint {
  const env = fieldsOf(settings.env);
  const get: Get = (name) => String(env[name] ?? host.env[name] ?? "") || undefined;
  const helper = stringOf(settings.apiKeyHelper);
  const keyHelpers = helper ? [helper] : [];
  if (get("CLAUDE_CODE_CLIENT_CERT")) {
    throw unsupported(
      "A sandbox cannot present the certificate in CLAUDE_CODE_CLIENT_CERT, since its proxy makes the connection. Run without a sandbox.",
    );
  }
  const inCloud = cloud(host, get, env);
  if (inCloud) return { ...inCloud, keyHelpers };

  const usual = {
    providers: [get("ANTHROPIC_BASE_URL") ?? "https://api.anthropic.com"],
    refreshUrls: ["https://platform.claude.com", "https://console.anthropic.com"],
    keyHelpers,
  };
  if (helper || get("ANTHROPIC_API_KEY") || get("ANTHROPIC_AUTH_TOKEN")) return usual;
  // A subscription's requests pass unopened, so nothing can be put into them on the way.
  const headers = {
    what: "the custom headers of a subscription's requests",
    env: ["ANTHROPIC_CUSTOM_HEADERS"],
  };
  const exposures = get("ANTHROPIC_CUSTOM_HEADERS") ? [headers] : [];
  if (get("CLAUDE_CODE_OAUTH_TOKEN")) {
    const token = {
      what: "a Claude subscription's token",
      env: ["CLAUDE_CODE_OAUTH_TOKEN"],
      otherwise: "Use an API key.",
    };
    return { ...usual, exposures: [token, ...exposures] };
  }
  // On macOS the sign-in is in the keychain.
  const isSignedIn =
    host.exists(signInFile(host)) || (host.platform === "darwin" && state.oauthAccount);
  if (state.primaryApiKey || !isSignedIn) return usual;
  if (get("CLAUDE_CODE_SHELL_PREFIX")) {
    throw unsupported(
      "A sandbox needs CLAUDE_CODE_SHELL_PREFIX to keep the subscription's sign-in from the agent's commands, and the user has set it. Use an API key.",
    );
  }
  // Claude asks there about the account, also with a base URL.
  return {
    ...usual,
    providers: [...usual.providers, "https://api.anthropic.com"],
    exposures,
    privateSignIn: signInFile(host),
  };
}
