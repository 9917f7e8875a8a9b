import { patchingTools, type SubscriptionWiring, type Wiring } from "@anyagent/core/adapter";

/** Models named `gpt-5` and later get `apply_patch` in place of `write` and `edit`. */
export const gptTools = patchingTools((patchText) => ({
  name: "apply_patch",
  input: { patchText },
}));

const model = { id: "gpt-5.5", name: "GPT-5.5", release_date: "2026-01-01", tool_call: true };
const limit = { context: 400_000, output: 8000 };

/** The CLI looks a signed-in provider up in its catalogue. */
const catalogue = {
  openai: {
    id: "openai",
    name: "OpenAI",
    env: [],
    npm: "@ai-sdk/openai",
    models: { [model.id]: { ...model, limit } },
  },
};

const config = {
  model: `openai/${model.id}`,
  enabled_providers: ["openai"],
  agent: { title: { disable: true } },
};

/** opencode, or a fork of it, on a ChatGPT plan. `usual` is its set-up for an API key. */
export const subscriptionOf = (name: string, usual: Wiring["setup"]): SubscriptionWiring => ({
  provider: "chatgpt",
  file: `.local/share/${name}/auth.json`,
  content: ({ access, refresh, expiresAt, accountId }) => ({
    openai: { type: "oauth", access, refresh, expires: expiresAt, accountId },
  }),
  refreshTokenAt: ["openai", "refresh"],
  setup({ home }) {
    const { env, files } = usual({ home, url: "", key: "" });
    return {
      // The sign-in is the work of a default plugin.
      env: { ...env, [`${name.toUpperCase()}_DISABLE_DEFAULT_PLUGINS`]: "0" },
      files: {
        ...files,
        "models.json": JSON.stringify(catalogue),
        [`.config/${name}/${name}.json`]: JSON.stringify(config),
      },
    };
  },
  tools: gptTools,
});
