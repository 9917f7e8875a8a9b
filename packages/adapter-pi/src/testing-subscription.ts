import type { SubscriptionWiring } from "@anyagent/core/adapter";

/** Pi on a ChatGPT plan. */
export const subscription: SubscriptionWiring = {
  provider: "chatgpt",
  file: ".pi/agent/auth.json",
  content: ({ access, refresh, expiresAt, accountId }) => ({
    "openai-codex": { type: "oauth", access, refresh, expires: expiresAt, accountId },
  }),
  refreshTokenAt: ["openai-codex", "refresh"],
  setup: () => ({
    env: { PI_OFFLINE: "1" },
    files: {
      ".pi/agent/settings.json": JSON.stringify({
        defaultProvider: "openai-codex",
        defaultModel: "gpt-5.5",
      }),
    },
  }),
};
