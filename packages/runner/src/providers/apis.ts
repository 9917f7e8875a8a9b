import { AnyAgentError } from "@anyagent/core";

/** A language model of the Vercel AI SDK, version 5, 6 or 7. */
export interface SdkModel {
  readonly specificationVersion: "v2" | "v3" | "v4";
  readonly modelId: string;
  doStream(options: never): unknown;
}

/** A provider of the Vercel AI SDK, version 5, 6 or 7. */
export interface SdkProvider {
  languageModel(id: string): SdkModel;
}

/** Makes a provider for each model call, from the Agent's `apiKey` and `baseUrl`. */
export type ProviderFactory = (access: {
  apiKey?: string;
  baseUrl?: string;
}) => SdkProvider | Promise<SdkProvider>;

function api(
  prefix: string,
  publicUrl: string,
  load: (settings: { apiKey: string; baseURL: string }) => Promise<SdkProvider>,
): ProviderFactory {
  return (access) => {
    const apiKey = (access.apiKey ?? process.env[`${prefix}_API_KEY`])?.trim();
    const baseUrl = access.baseUrl ?? (process.env[`${prefix}_BASE_URL`]?.trim() || publicUrl);
    if (apiKey) return load({ apiKey, baseURL: baseUrl.replace(/\/$/, "") });
    const message = `There is no API key. Set ${prefix}_API_KEY, or give the Agent "apiKey".`;
    throw new AnyAgentError("Invocation", message, { reason: "auth" });
  };
}

export const builtInApis: Record<string, ProviderFactory> = {
  openai: api("OPENAI", "https://api.openai.com/v1", async (settings) => {
    const { createOpenAI } = await import("@ai-sdk/openai");
    // Chat Completions is what the servers that stand in for OpenAI have in common.
    return { languageModel: createOpenAI(settings).chat };
  }),
  openrouter: api("OPENROUTER", "https://openrouter.ai/api/v1", async (settings) => {
    const { createOpenRouter } = await import("@openrouter/ai-sdk-provider");
    return { languageModel: createOpenRouter({ ...settings, compatibility: "strict" }).chat };
  }),
  anthropic: api("ANTHROPIC", "https://api.anthropic.com", async ({ apiKey, baseURL }) => {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // Anthropic's own tools read the variable without the version, and the AI SDK with it.
    return createAnthropic({ apiKey, baseURL: baseURL.replace(/(\/v1)?$/, "/v1") });
  }),
};
