import type { Env } from "@anyagent/core";

function parseHeaders(text: string) {
  const pairs = text.split(/\n|\\n/).map((line) => /^([^:]+):(.*)$/s.exec(line));
  return Object.fromEntries(
    pairs.flatMap((pair) => (pair ? [[pair[1]?.trim(), pair[2]?.trim()]] : [])),
  );
}

/** The user's own model provider. The server, unlike the CLI, does not read these variables. */
export function customProvider(env: Readonly<Env>) {
  const get = (name: string) => env[`COPILOT_PROVIDER_${name}`] || undefined;
  if (!get("BASE_URL")) return undefined;
  const apiVersion = get("AZURE_API_VERSION");
  return {
    type: get("TYPE"),
    baseUrl: get("BASE_URL"),
    apiKey: get("API_KEY"),
    apiKeyCommand: get("API_KEY_COMMAND"),
    bearerToken: get("BEARER_TOKEN"),
    wireApi: get("WIRE_API"),
    transport: get("TRANSPORT"),
    azure: apiVersion && { apiVersion },
    headers: parseHeaders(get("HEADERS") ?? ""),
    modelId: get("MODEL_ID"),
    wireModel: get("WIRE_MODEL"),
    maxPromptTokens: Number(get("MAX_PROMPT_TOKENS")) || undefined,
    maxOutputTokens: Number(get("MAX_OUTPUT_TOKENS")) || undefined,
  };
}
